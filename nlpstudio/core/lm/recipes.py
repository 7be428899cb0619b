"""The methods on offer, and a model's settings."""

from dataclasses import dataclass, field

from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.class_sources import ClassSource, Induced
from nlpstudio.core.lm.smoothing.additive import AddAlpha, MaximumLikelihood
from nlpstudio.core.lm.smoothing.discounting import AbsoluteDiscounting, KneserNey, ModifiedKneserNey
from nlpstudio.core.lm.smoothing.good_turing import GoodTuring
from nlpstudio.core.lm.smoothing.interpolated import Interpolation, WittenBell
from nlpstudio.core.lm.smoothing.katz import Katz
from nlpstudio.core.lm.smoothing.terms import Smoother

DEFAULT_METHOD, CLASS_BASED = "modified-kneser-ney", "class-based"
METHODS = {
    "mle": "Maximum likelihood",
    "add-one": "Add-one",
    "add-alpha": "Add-alpha",
    "good-turing": "Good-Turing",
    "simple-good-turing": "Simple Good-Turing",
    "interpolation": "Interpolation",
    "katz": "Katz back-off",
    "witten-bell": "Witten-Bell",
    "absolute-discounting": "Absolute discounting",
    "kneser-ney": "Kneser-Ney",
    DEFAULT_METHOD: "Modified Kneser-Ney",
    CLASS_BASED: "Class-based",
}
_UNTUNED_ALPHA = 0.01


@dataclass(frozen=True)
class Recipe:
    """A parameter that is None is tuned on held-out text or, for the discount, estimated from the counts."""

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
    def needs_tuning(self) -> bool:
        mixing = self.second is not None and (self.second_weight is None or self.second.needs_tuning)
        return mixing or {"add-alpha": self.alpha, "interpolation": self.weights}.get(self.method, ()) is None

    def smoother(self) -> Smoother:
        """For the class-based model, that of its classes. Parameters still to be tuned take plain defaults."""
        match self.method:
            case "mle":
                return MaximumLikelihood()
            case "add-one" | "add-alpha":
                return AddAlpha(1 if self.method == "add-one" else _UNTUNED_ALPHA if self.alpha is None else self.alpha)
            case "good-turing" | "simple-good-turing":
                return GoodTuring(simple=self.method != "good-turing")
            case "interpolation":
                return Interpolation(self.weights or (1.0,) * (self.order + 1))
            case "katz":
                return Katz()
            case "witten-bell":
                return WittenBell()
            case "absolute-discounting":
                return AbsoluteDiscounting(self.discount)
            case "kneser-ney":
                return KneserNey(self.discount)
        return ModifiedKneserNey()
