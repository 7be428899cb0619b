"""A lecturer marks a folder of hand-ins."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from nlpstudio.core.exercises.endings import MARK_SCHEME
from nlpstudio.core.progress import Progress
from nlpstudio.model.exercises.marks import Marks, mark
from nlpstudio.model.exercises.stored import last_marking_file, remember_marking_file
from nlpstudio.ui.exercises.host import Host
from nlpstudio.ui.exercises.passage import Card
from nlpstudio.ui.widgets.basics import ElidedLabel, button, column, row, split
from nlpstudio.ui.widgets.opening import Mode, ask_to_open
from nlpstudio.ui.widgets.table import Table

_HOW = (
    "Drop the folder of hand-ins here, or choose it above. Folders inside it are searched too.",
    f"The marking file says whose each hand-in is, and what the answers are. It is marking{MARK_SCHEME}, in the "
    "homework's folder “lecturer”.",
)


class MarkPage(QWidget):
    """A marking file is never taken from among the hand-ins, since a student could have put it there."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._task = host.new_task()
        self._marking_file: Path | None = None
        self._paths: Sequence[Path] = ()
        self.marks: Marks | None = None

        self.marking_label = ElidedLabel("note")
        self.marking_button = button("Marking file…", self._choose_marking_file)
        self.folder_button = button("Folder of hand-ins…", self._choose_folder)
        self.table = Table("marks", host, lambda menu, row: None)
        self.details = Card("Details")
        self.summary = ElidedLabel()
        self.unmarked_button = button("Show those files", lambda: self._explain(None))
        self.save_button = button("Save the marks…", self.table.save, "primary")
        top = row(self.folder_button, self.marking_button, self.marking_label)
        bottom = row(self.summary, self.unmarked_button, self.save_button)
        self.setLayout(column(top, split(self.table, self.details, (2, 1)), bottom))
        self.table.chosen.connect(self._explain)
        self._show(None)

    def showEvent(self, _: QShowEvent) -> None:
        if not self._paths:  # homework may have been written since
            self._use(last_marking_file())

    def open_paths(self, paths: Sequence[Path]) -> None:
        """Hand-ins or their folders; or a marking file alone."""
        if len(paths) == 1 and paths[0].suffix.lower() == MARK_SCHEME:
            self._use(paths[0])
        else:
            self._paths = paths
        self._mark()

    def _use(self, marking_file: Path | None) -> None:
        self._marking_file = marking_file
        name = str(Path(*marking_file.parts[-3:])) if marking_file else "No marking file is chosen."
        self.marking_label.setText(name)

    def _choose_marking_file(self) -> None:
        def use(paths: Sequence[Path]) -> None:
            self._use(paths[0])
            self._mark()

        ask_to_open(self, "Open the homework's marking file", use, kinds=f"Marking files (*{MARK_SCHEME})")

    def _choose_folder(self) -> None:
        ask_to_open(self, "Choose the folder of hand-ins", self.open_paths, Mode.Directory)

    def _mark(self) -> None:
        self._host.banner.hide()
        self._show(None)
        marking_file, paths = self._marking_file, self._paths
        if marking_file is None:
            remedy = "Choose it…", self._choose_marking_file
            self._host.banner.show_message("Marking needs the homework's marking file.", "warning", remedy)
            return

        def job(progress: Progress) -> Marks:
            marks = mark(marking_file, paths, progress)
            remember_marking_file(marking_file)
            return marks

        self._task.start(job, self._show)

    def _show(self, marks: Marks | None) -> None:
        self.marks = marks
        self.table.set_columns(marks.columns if marks else ())
        self.summary.setText(marks.summary() if marks else "")
        self.unmarked_button.setVisible(bool(marks and marks.unmarked))
        self.save_button.setEnabled(marks is not None)
        self._explain(None)

    def _explain(self, row: int | None) -> None:
        self.table.select(row)
        if self.marks is None or not self._paths:
            self.details.show_passage(_HOW)
        elif row is None:
            self.details.show_passage(self.marks.working or ["Choose a student to see each reply beside its answer."])
        else:
            self.details.show_passage(self.marks.working_for(row))
