"""Each corrector and language model on the same errors."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker

from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.experiment import Experiment
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.plans import Offer, PlannedModel
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.spelling.contest import contest, standard_models
from nlpstudio.core.spelling.errors import parse_errors
from nlpstudio.core.spelling.evaluation import inject_typos
from nlpstudio.core.text.rows import read_list
from nlpstudio.core.workspaces.checks import exactly, record
from nlpstudio.ui.spelling.contest_chart import show_contest
from nlpstudio.ui.spelling.jobs import Settings
from nlpstudio.ui.widgets.basics import button
from nlpstudio.ui.widgets.controls import Picker, beside, spin_box
from nlpstudio.ui.widgets.fields import Field, Fields
from nlpstudio.ui.widgets.opening import ask_to_open
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.view import Explainer, Shown, View

_INJECTED, _FILE = "injected", "file"
_SHARE_SET_ASIDE = 0.1  # to test on, and again of the rest to tune on


@dataclass(frozen=True)
class Stakes:
    settings: Settings
    text: Portion
    offers: Mapping[str, Offer]


class EvaluationView(View[Stakes, Explainer]):
    def __init__(self, page: Page) -> None:
        super().__init__(page, "scores", filterable=False)
        self._reader = page.new_task()
        self._file: dict[str, str] | None = None
        self.source = Picker("Errors", {_INJECTED: "Typos put into held-out text"}, _INJECTED)
        self.count, self.seed = spin_box((20, 20_000), 400), spin_box((0, 9999), 0)
        self.count.setSingleStep(100)
        for box in (self.count, self.seed):
            box.setKeyboardTracking(False)
            box.setMinimumWidth(0)
            box.valueChanged.connect(self.start_afresh)
        self.open_button = button("Open errors…", partial(ask_to_open, self, "Open a file of errors", self._open))
        self.open_button.setToolTip("Columns typed and meant, and perhaps left and right for the sentence")
        self.lay_out(
            [self.source, beside("Typos", self.count), beside("Seed", self.seed), self.open_button],
            (55, 45),
            stacked=True,
        )
        self.layout().itemAt(0).layout().setStretch(0, 1)  # type: ignore[union-attr]
        self.source.currentIndexChanged.connect(self.start_afresh)

    def fields(self) -> Fields:
        file = Field(lambda: self._file, self._adopt)
        return {"file": file, "errors": self.source, "typos": self.count, "seed": self.seed, **super().fields()}

    def job(self, inputs: Stakes) -> Callable[[Progress], Shown[Explainer]]:
        file = self._file if self.source.currentData() == _FILE else None
        for box in (self.count, self.seed):
            box.setEnabled(file is None)
        return partial(_evaluate, inputs, file, self.count.value(), self.seed.value())

    def _open(self, paths: list[Path]) -> None:
        def read(stakes: Stakes, _: Progress) -> dict[str, str]:
            parse_errors(paths[0].name, text := read_list(paths[0]), stakes.settings.suggester().lexicon)
            return {"name": paths[0].name, "text": text}

        if self.inputs:
            self._reader.start(partial(read, self.inputs), self._adopt)

    def _adopt(self, file: Any) -> None:
        self._file = file and {key: exactly(record(file, ("name", "text"))[key], str) for key in ("name", "text")}
        with QSignalBlocker(self.source):
            self.source.removeItem(1)
            if self._file:
                self.source.addItem(self._file["name"], _FILE)
                self.source.pick(_FILE)
        self.start_afresh()


def _evaluate(
    stakes: Stakes, file: dict[str, str] | None, count: int, seed: int, progress: Progress
) -> Shown[Explainer]:
    corpus = stakes.text.corpus()
    suggester = replace(stakes.settings.suggester(progress=part(progress, 0, 0)), personal=())  # the same for a class
    rest, test = corpus.sentences.split(_SHARE_SET_ASIDE, seed=0)
    experiment = Experiment(*rest.split(_SHARE_SET_ASIDE, seed=0), test, corpus)
    if file:
        errors = parse_errors(file["name"], file["text"], suggester.lexicon)
    else:
        errors = inject_typos(experiment.test, suggester, count, seed)
    lent = _lent_models(stakes.offers, experiment, part(progress, 0, 0.1))  # first, as they may count the furthest
    models = standard_models(experiment, part(progress, 0.1, 0.2)) | lent
    entrants = contest(errors, suggester, models, experiment, part(progress, 0.2, 1))
    return show_contest(entrants, errors, injected=file is None)


def _lent_models(offers: Mapping[str, Offer], experiment: Experiment, progress: Progress) -> dict[str, LanguageModel]:
    """Trained on this split, so that none has seen the test text."""
    models = {}
    for name, offer in offers.items():
        with suppress(StudioError):  # such as classes from the tags of a text that has none
            models[name] = offer.model_within(experiment, progress) if isinstance(offer, PlannedModel) else offer
    return models
