"""The methods on offer, and a model's settings."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.class_sources import ClassSource, Induced
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.queries import Text
from nlpstudio.core.lm.smoothing.additive import AddAlpha
from nlpstudio.core.lm.smoothing.discounting import AbsoluteDiscounting
from nlpstudio.core.lm.smoothing.good_turing import GoodTuring
from nlpstudio.core.lm.smoothing.interpolation import Interpolation
from nlpstudio.core.lm.smoothing.katz import Katz
from nlpstudio.core.lm.smoothing.kneser_ney import KneserNey, ModifiedKneserNey
from nlpstudio.core.lm.smoothing.maximum_likelihood import MaximumLikelihood
from nlpstudio.core.lm.smoothing.smoother import Smoother
from nlpstudio.core.lm.smoothing.witten_bell import WittenBell
from nlpstudio.core.lm.tuning import best_alpha, interpolation_weights


@dataclass(frozen=True)
class Parameter:
    """Something that the user may set on a smoother, or leave to be chosen."""

    name: Literal["alpha", "discount", "weights"]  # a field of `Recipe`, and a keyword of the smoother
    automatic_label: str  # of the check box that leaves it to be chosen
    tune: Callable[[NgramCounts, int, Text], Any] | None = None  # its best value for an order, on held-out text


@dataclass(frozen=True)
class Method:
    """All that the window, the command and the experiments know of a smoother."""

    title: str
    smoother: Callable[..., Smoother]  # given the parameters that are set, by keyword
    parameters: tuple[Parameter, ...] = ()
    summary: str = ""

    def has(self, name: str) -> bool:
        """Whether it has a parameter of this name."""
        return any(parameter.name == name for parameter in self.parameters)


ALPHA = Parameter("alpha", "Tune on held-out text", best_alpha)
WEIGHTS = Parameter("weights", "Tune by EM", interpolation_weights)
DISCOUNT = Parameter("discount", "Estimate from the counts")

DEFAULT_METHOD = "modified-kneser-ney"
CLASS_BASED = "class-based"
METHODS = {
    "mle": Method(
        "Maximum likelihood",
        MaximumLikelihood,
        summary="Relative counts. A word never seen after its context is impossible.",
    ),
    "add-one": Method(
        "Add-one",
        partial(AddAlpha, alpha=1),
        summary="Pretends that every word was seen once more in every context.",
    ),
    "add-alpha": Method("Add-alpha", AddAlpha, (ALPHA,)),
    "good-turing": Method(
        "Good-Turing",
        GoodTuring,
        summary="Re-estimates each count from how many n-grams were seen once more often.",
    ),
    "simple-good-turing": Method(
        "Simple Good-Turing",
        partial(GoodTuring, simple=True),
        summary="Good-Turing, with a fitted line where the counts of counts have holes.",
    ),
    "interpolation": Method("Interpolation", Interpolation, (WEIGHTS,)),
    "katz": Method(
        "Katz back-off",
        Katz,
        summary="Discounts small counts, and asks the order below only about unseen words.",
    ),
    "witten-bell": Method(
        "Witten-Bell",
        WittenBell,
        summary="Trusts a context less, the more different words follow it.",
    ),
    "absolute-discounting": Method("Absolute discounting", AbsoluteDiscounting, (DISCOUNT,)),
    "kneser-ney": Method("Kneser-Ney", KneserNey, (DISCOUNT,)),
    DEFAULT_METHOD: Method(
        "Modified Kneser-Ney",
        ModifiedKneserNey,
        summary="Takes a little from each count, and gives most to words seen in many contexts.",
    ),
    CLASS_BASED: Method("Class-based", ModifiedKneserNey),  # which smooths the n-grams of classes
}


def method_titles() -> dict[str, str]:
    """Each method's title, by its key."""
    return {key: method.title for key, method in METHODS.items()}


def methods_with(parameter: str) -> list[str]:
    """The keys of the methods that have a parameter of this name."""
    return [key for key, method in METHODS.items() if method.has(parameter)]


@dataclass(frozen=True)
class Recipe:
    """A model's settings. A parameter that is None is tuned on held-out text, or estimated from the counts."""

    method: str = DEFAULT_METHOD
    order: int = 3
    alpha: float | None = None
    discount: float | None = None
    weights: tuple[float, ...] | None = None  # for interpolation: of 1/V, then of each order from 1 up
    classes: ClassSource = field(default_factory=Induced)
    second: "Recipe | None" = None  # to mix with
    second_weight: float | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise StudioError(f"There is no method called {self.method!r}. Choose from {', '.join(METHODS)}.")

    @property
    def parameters(self) -> dict[str, Any]:
        """The parameters of its method that are set, by name."""
        values = {parameter.name: getattr(self, parameter.name) for parameter in METHODS[self.method].parameters}
        return {name: value for name, value in values.items() if value is not None}

    @property
    def needs_tuning(self) -> bool:
        """Whether anything is left to be chosen on held-out text."""
        if self.second is not None and (self.second_weight is None or self.second.needs_tuning):
            return True
        return any(each.tune and each.name not in self.parameters for each in METHODS[self.method].parameters)

    def tuned(self, counts: NgramCounts, held_out: Text) -> "Recipe":
        """With the parameters of its own method that were left to be tuned filled in."""
        best: dict[str, Any] = {}
        for parameter in METHODS[self.method].parameters:
            if parameter.tune and parameter.name not in self.parameters:
                best[parameter.name] = parameter.tune(counts, self.order, held_out)
        return replace(self, **best)

    def smoother(self) -> Smoother:
        """For the class-based model, that of its classes. Parameters that are not set take its defaults."""
        return METHODS[self.method].smoother(**self.parameters)
