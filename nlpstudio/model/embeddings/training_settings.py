"""The settings of the three views under Training."""

from dataclasses import dataclass
from typing import Any

from nlpstudio.core.caching import Call
from nlpstudio.core.embeddings.neural.bench import NEURAL_LIMITS, NeuralSettings
from nlpstudio.core.embeddings.settings import MODELS, NEGATIVE, OBJECTIVES, SKIPGRAM, TrainingSettings
from nlpstudio.core.errors import StudioError
from nlpstudio.model.board.settings import speed_choice
from nlpstudio.model.embeddings.curve import FIGURES, LossCurve, loss_curve
from nlpstudio.model.embeddings.neural import Costs, Networks, costs_of, survey_costs
from nlpstudio.model.embeddings.steps import Steps, train_by_steps
from nlpstudio.model.kinds import Choice, Flag, Maybe, Packed, Text, Whole
from nlpstudio.model.settings import Record, Role, TableSettings, figure_choice, setting
from nlpstudio.model.shared import Shared

_WIDEST_TOY_WINDOW = 3


def _network_setting(name: str, label: str = "") -> int:
    default: int = getattr(NeuralSettings, name)
    return setting(default, Whole(*NEURAL_LIMITS[name]), label)


@dataclass(frozen=True)
class ProgressSettings(Record):
    """The last run of training."""

    word: str = setting("", Text(), "Watched word")  # of the next run
    moment: int | None = setting(None, Maybe(Whole()), role=Role.POINTER)
    figure: str | None = figure_choice(FIGURES)

    def call(self, tab: Any, shared: Shared) -> Call[LossCurve]:
        if not tab.run:
            raise StudioError("Press Train to see the loss fall.")
        return Call(loss_curve, tab.run, self.moment)


@dataclass(frozen=True)
class NeuralModelsSettings(TableSettings):
    """A quick survey of costs, until the networks are trained. Those stay until they are replaced or removed."""

    tokens: int = _network_setting("tokens")
    words: int = _network_setting("words", "Vocabulary")
    epochs: int = _network_setting("epochs")
    context: int = _network_setting("context")
    dimensions: int = _network_setting("dimensions")
    hidden: int = _network_setting("hidden", "Hidden units")
    seed: int = _network_setting("seed")
    more: bool = setting(False, Flag(), role=Role.DISPLAY)
    chart: str = setting("time", Choice({"time": "Time per word", "perplexity": "Perplexity"}))
    result: Networks | None = setting(None, Maybe(Packed(Networks, Networks.from_plain, Networks.as_plain)), "Networks")

    @property
    def network_settings(self) -> NeuralSettings:
        """As the engine takes them."""
        return NeuralSettings(**{name: getattr(self, name) for name in NEURAL_LIMITS})

    def call(self, tab: Any, shared: Shared) -> Call[Costs]:
        if self.result:
            return Call(costs_of, self.result.contest)
        return Call(survey_costs, shared.text(tab.train_on), self.network_settings)


@dataclass(frozen=True)
class StepSettings(Record):
    """Training on a toy sentence. `skips` is 0 for all."""

    sentence: str = setting("the cat sat down and the dog sat down", Text(), "Toy sentence")
    model: str = setting(SKIPGRAM, Choice(MODELS))
    objective: str = setting(NEGATIVE, Choice(OBJECTIVES))
    window: int = setting(2, Whole(1, _WIDEST_TOY_WINDOW))
    skips: int = setting(0, Whole(0, 2 * _WIDEST_TOY_WINDOW))
    negatives: int = setting(2, Whole(1, 5))
    epochs: int = setting(10, Whole(1, 30))
    seed: int = setting(1, Whole(0, 99))
    step: int | None = setting(0, Maybe(Whole()), role=Role.POINTER)
    speed: str = speed_choice()

    def call(self, tab: Any, shared: Shared) -> Call[Steps]:
        settings = TrainingSettings(
            model=self.model,
            objective=self.objective,
            window=self.window,
            num_skips=self.skips or None,
            negatives=self.negatives,
            epochs=self.epochs,
            seed=self.seed,
        )
        return Call(train_by_steps, self.sentence, settings)
