"""What the Tagging and Parsing pages share: a sentence, a model to work on it, and views of the result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from nlpstudio.core.corpus.annotations import annotations_in, annotations_of
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.text.documents import Annotation
from nlpstudio.core.text.readers import read_paths, summarize
from nlpstudio.ui.syntax.examples import Example, ExampleTexts
from nlpstudio.ui.widgets.basics import column, label, text_field
from nlpstudio.ui.widgets.board import Board, Sheet
from nlpstudio.ui.widgets.fields import Fields
from nlpstudio.ui.widgets.lazy_tabs import LazyTabs
from nlpstudio.ui.widgets.opening import Mode, ask_to_open
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.view import View
from nlpstudio.ui.widgets.working import Working
from nlpstudio.ui.wording import menu_text, shortened

Learner = Callable[[Sequence[Annotation], str, Progress], Any]  # takes a text's annotations and its name


@dataclass(frozen=True, eq=False)
class Outcome:
    """As far as the work got: a model that cannot take the sentence still has its tables."""

    title: str
    sheet: Sheet | str
    result: str = ""  # in a line
    inputs: Any = None  # for the other views
    error: StudioError | None = None  # in the model's text
    notes: Sequence[str] = ()


class Topic(QWidget):
    explained = Signal(object)
    titled = Signal(str)

    def __init__(
        self,
        page: Page,
        name: str,
        examples: Mapping[str, Example],
        board: str,
        views: Mapping[str, Callable[[Page], View[Any, Any]]],
    ) -> None:
        """`name` is what an example is, and `board` the title of the first view."""
        super().__init__()
        self.page, self.controls, self.title = page, QWidget(), ""
        self.outcome: Outcome | None = None
        self.task, self.loader = page.new_task(), page.new_task()
        self.sentence, self.result = text_field("Sentence", placeholder="Type a sentence"), label()
        self.result.setMinimumWidth(1)
        self.examples, self.board = (
            ExampleTexts(name, examples, self.sentence),
            Board(board.lower(), page.saver, self.task),
        )
        self._makers = views
        self.views = LazyTabs(f"Views of the {name.lower()}", [board, *views], self._make_view)
        self.views.current()
        self.setLayout(column(self.sentence, self.result, self.views, spacing=6))
        self.setFocusProxy(self.sentence)
        for signal in (self.sentence.textChanged, self.examples.changed):
            signal.connect(self.refresh)
        for signal in (self.views.visited, self.board.explained):
            signal.connect(self._follow)
        self.task.stopped.connect(lambda: self._show(Outcome(self.title, "Stopped. Change anything to start again.")))

    def job(self) -> Callable[[Progress], Outcome]:
        raise NotImplementedError

    @property
    def working(self) -> Working:
        working: Working = self.views.current().working
        return working

    @property
    def picture(self) -> Any:
        view = self.views.current()
        return view.picture if hasattr(view, "picture") else view.plot

    @property
    def table(self) -> Any:
        return view if (view := self.views.current()) is self.board else view.table

    def own_fields(self) -> Fields:
        return self.examples.fields()

    def fields(self) -> Fields:
        return {**self.own_fields(), "sentence": self.sentence, "view": self.views}

    def refresh(self) -> None:
        self.task.start(self.job(), self._show)

    def source_menu(self, text: str, learn: Learner, use: Callable[[Any], object]) -> QPushButton:
        """A button that offers the corpus, its subsets and files as a source of tags or trees."""

        def from_files(paths: list[Path], progress: Progress) -> tuple[Any, str]:
            reading = read_paths(paths, part(progress, 0, 0.7))
            skipped = summarize(reading.skipped) if reading.skipped else ""
            return learn(annotations_in(reading), reading.name, part(progress, 0.7, 1)), skipped

        def from_portion(portion: Portion, progress: Progress) -> tuple[Any, str]:
            return learn(list(annotations_of(portion.corpus()).values()), portion.name, progress), ""

        def done(found: tuple[Any, str]) -> None:
            use(found[0])
            if found[1]:
                self.page.banner.show_message(found[1], "warning")

        def start(job: Callable[[Any, Progress], tuple[Any, str]], source: object) -> None:
            self.page.banner.hide()
            self.loader.start(partial(job, source), done)

        def fill() -> None:
            menu.clear()
            for portion in self.page.workspace.portions:
                title = f"{'Subset' if portion.subset else 'Corpus'}: {menu_text(portion.name)}"
                menu.addAction(title, partial(start, from_portion, portion))
            for title, mode in (("Files…", Mode.ExistingFiles), ("A folder…", Mode.Directory)):
                menu.addAction(title, partial(ask_to_open, self, text, partial(start, from_files), mode))

        made = QPushButton(text)
        made.setMenu(menu := QMenu(made))
        menu.aboutToShow.connect(fill)
        self.page.workspace.portions_changed.connect(fill)
        fill()
        return made

    def _make_view(self, title: str) -> QWidget:
        if title not in self._makers:
            return self.board
        view = self._makers[title](self.page)
        view.explained.connect(self._follow)
        if self.outcome:
            self._feed(view, self.outcome)
        return view

    def _show(self, outcome: Outcome) -> None:
        self.outcome, self.title = outcome, outcome.title
        self.examples.remark(outcome.error, outcome.notes)
        self.board.set_sheet(outcome.sheet)
        for view in self.views.made.values():
            if view is not self.board:
                self._feed(view, outcome)
        self.titled.emit(self.title)

    def _feed(self, view: View[Any, Any], outcome: Outcome) -> None:
        view.set_inputs(outcome.inputs)
        if outcome.inputs is None:
            view.show_result(str(outcome.sheet))

    def _follow(self) -> None:
        hidden = self.views.current() is self.board and not self.board.finished
        result = self.outcome.result if self.outcome else ""
        self.result.setText("The result shows when the table is full." if hidden else shortened(result, 400) or " ")
        self.explained.emit(self.working)
