"""The Embeddings tab: sets of vectors, trained here or opened, and the views of them."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from nlpstudio.model.embeddings.settings import Settings
from nlpstudio.ui.embeddings.files import VectorFiles
from nlpstudio.ui.embeddings.set_list import SetList
from nlpstudio.ui.embeddings.training.live import ProgressView
from nlpstudio.ui.embeddings.training.neural import NeuralView
from nlpstudio.ui.embeddings.training.panel import TrainingPanel
from nlpstudio.ui.embeddings.training.stepper import StepView
from nlpstudio.ui.embeddings.views.analogies import AnalogiesView
from nlpstudio.ui.embeddings.views.compare import CompareView
from nlpstudio.ui.embeddings.views.maps import MapView
from nlpstudio.ui.embeddings.views.neighbours import NeighboursView
from nlpstudio.ui.embeddings.views.scores import ScoresView
from nlpstudio.ui.embeddings.views.senses import SensesView
from nlpstudio.ui.embeddings.views.similarity import SimilarityView
from nlpstudio.ui.widgets.banner import Remedy, Tone
from nlpstudio.ui.widgets.controls import heading
from nlpstudio.ui.widgets.lazy_tabs import LazyTabs
from nlpstudio.ui.widgets.output import Status
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.workspace import Workspace

_VIEWS: dict[str, Callable[[Page[Settings]], QWidget]] = {
    "Neighbours": NeighboursView,
    "Map": MapView,
    "Analogies": AnalogiesView,
    "Similarity": SimilarityView,
    "Compare": CompareView,
    "Senses": SensesView,
    "Scores": ScoresView,
    "Neural models": NeuralView,
    "Step through": StepView,
}
_OWN_TITLES = {  # of the views that do not show the chosen vectors
    "Compare": "Two sets of vectors side by side",
    "Neural models": "Neural language models, and why word2vec was invented",
    "Step through": "One step at a time",
}


class EmbeddingsPage(Page[Settings]):
    """Step through has controls of its own, so the column is hidden beside it."""

    key = "embeddings"
    file_commands = Page.file_commands[0], "&Open vectors…", Page.file_commands[2]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._are_controls_wanted = True
        self.set_list = SetList(self.form)
        self.methods.add(self.set_list.picker)
        self.files = VectorFiles(self)
        self.training_text = self.form.text_picker("train_on")
        self.panel = TrainingPanel(self)
        self.views = self.form.views("Views of the vectors", self._make_view)
        controls = heading("Vectors"), self.set_list, self.files, heading("Train on"), self.training_text, self.panel
        self.lay_out(list(controls), [self.views])
        self.setFocusProxy(self.views.current())
        self.form.follow(self._fit_controls)

    @property
    def training_views(self) -> LazyTabs:
        """The row of views under Training."""
        views: LazyTabs = self.views.view("Training")
        return views

    def heading(self) -> str:
        chosen = self.settings.on_show(self.form.shared)
        return _OWN_TITLES.get(self._view_title()) or (chosen.title if chosen else "Word vectors")

    def sources(self) -> list[str]:
        settings = self.settings
        if self._view_title() == "Compare" and settings.on_show(self.form.shared):
            shown = list(settings.compare.pair(settings, self.form.shared))
        elif isinstance(self.view, StepView) and self.view.result:
            return [f"Step {self.view.player.position:,} of {self.view.result.count:,}"]
        elif self._view_title() in _OWN_TITLES:
            return super().sources()
        else:
            shown = [settings.on_show(self.form.shared)]
        return [f"Vectors: {each.title}. {each.about}" for each in shown if each]

    def remark(self) -> tuple[str, Tone, Remedy | None] | None:
        if isinstance(self.view, NeuralView | CompareView) and (own := self.view.remark()):
            return own
        if self.panel.unasked.status is Status.FAILED:
            return self.panel.unasked.message, "error", None
        return None

    def open(self) -> None:
        self.files.ask()

    def show_controls(self, shown: bool) -> None:
        self._are_controls_wanted = shown
        has_own_controls = self._view_title() == "Step through"
        self.dividers["controls"].setEnabled(not has_own_controls)
        self.set_list.picker.setEnabled(not has_own_controls)
        super().show_controls(shown and not has_own_controls)

    def show_words(self, *words: str) -> None:
        self.views.visit("Neighbours").walk_to(words[0])

    def show_training(self, title: str) -> Any:
        """Go to one of the views under Training, and return it."""
        self.form.amend(view="Training", training_view=title)
        return self.view

    def _make_view(self, title: str) -> QWidget:
        if title == "Training":
            return self.form.views("Views of training", self._make_view, "training_view")
        return ProgressView(self, self.panel) if title == "Progress" else _VIEWS[title](self)

    def _view_title(self) -> str:
        return self.settings.training_view if self.settings.view == "Training" else self.settings.view

    def _fit_controls(self) -> None:
        self.show_controls(self._are_controls_wanted)


PAGE = EmbeddingsPage
