"""A lecturer chooses questions and students, and writes the files."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from nlpstudio.core.caching import Call
from nlpstudio.core.errors import StudioError
from nlpstudio.core.exercises.class_list import MOST_STUDENTS, read_class_list
from nlpstudio.core.exercises.question import AnswerLine, Exercise, letter
from nlpstudio.core.progress import Progress
from nlpstudio.core.wording import counted
from nlpstudio.model.exercises.catalogue import TOPICS
from nlpstudio.model.exercises.homework import (
    Homework,
    file_name,
    first_variant,
    new_seed,
    numbered_students,
    write_homework,
    write_question_bank,
)
from nlpstudio.model.exercises.stored import remember_marking_file
from nlpstudio.model.exercises.views import exercise_of_view
from nlpstudio.ui.exercises.host import Host
from nlpstudio.ui.exercises.passage import Card
from nlpstudio.ui.widgets.basics import ElidedLabel, button, card, column, row, split, text_field
from nlpstudio.ui.widgets.controls import beside, heading, spin_box
from nlpstudio.ui.widgets.opening import Mode, ask_to_open
from nlpstudio.ui.widgets.saving import save_dialog

_LISTS = "Class lists (*.txt *.csv *.tsv *.xlsx *.xls *.ods)"


class SetPage(QWidget):
    """The ticked questions make the homework. The current one is shown as the first student gets it."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._adding = host.new_task()
        self._reading = host.new_task()
        self._writing = host.new_task()
        self._offered: list[str | Exercise] = []  # by row
        self._class_list: Sequence[str] = ()

        self.questions = QListWidget()
        self.questions.setAccessibleName("Questions")
        self.questions.setSpacing(2)
        for key, topic in TOPICS.items():
            self._offer(key, topic.title)
        self.preview = Card("Preview")
        self.title = text_field("Title", "Homework 1", style="")
        self.seed = text_field("Seed", new_seed(), style="")
        self.seed.setToolTip("The same seed gives the same questions and keys, so keep it to yourself.")
        self.variants = spin_box((1, MOST_STUDENTS), 30)
        self.list_button = button("Class list…", self._choose_students)
        self.summary = ElidedLabel("note")
        self.view_button = button("Add the current view", self.add_view)
        self.bank_button = button("Save for Moodle…", self._choose_bank)
        self.write_button = button("Write sheets and keys…", self._choose_folder, "primary")

        top = row(
            beside("Title", self.title),
            beside("Students", self.variants),
            self.list_button,
            beside("Seed", self.seed),
            spacing=12,
        )
        top.setStretch(0, 2)
        top.setStretch(3, 1)
        choice = card(heading("Tick the questions"), self.questions, self.view_button)
        bottom = row(self.summary, self.bank_button, self.write_button)
        self.setLayout(column(top, split(choice, self.preview, (2, 5)), bottom))

        self.output = host.new_output(self.preview, self._preview_call, self._show_preview)
        self.questions.currentRowChanged.connect(self.output.update)
        self.seed.textChanged.connect(self.output.update)
        self.questions.itemChanged.connect(self._summarize)
        self.variants.valueChanged.connect(self._summarize)
        self._writing.busy_changed.connect(self._summarize)
        self.questions.setCurrentRow(0)
        self._summarize()

    def homework(self) -> Homework:
        """As the controls have it."""
        students = self._class_list or numbered_students(self.variants.value())
        return Homework(self.title.text().strip() or "Homework", self._ticked(), students, self.seed.text().strip())

    def add_view(self) -> None:
        """Make a question of the view that the main window shows."""
        frame = self._host.frame
        if frame.page_set and frame.page:
            studio = frame.page_set.workspace.settings
            path = frame.page.view.form.path
            self._host.banner.hide()
            self._adding.start(lambda progress: exercise_of_view(studio, path, progress), self._add)

    def read_students(self, path: Path) -> None:
        """Use a class list in place of a number."""

        def use(names: Sequence[str]) -> None:
            self._use_list(names)
            shown = "; ".join(names if len(names) < 6 else [*names[:3], "…", names[-1]])
            self._host.banner.show_message(f"{path.name} has {counted(len(names), 'student')}: {shown}", "note")

        self._reading.start(lambda progress: read_class_list(path), use)

    def _use_list(self, names: Sequence[str]) -> None:
        self._class_list = names
        self.variants.setValue(len(names) or self.variants.value())
        self.variants.setEnabled(not names)
        self.list_button.setText("Drop the list" if names else "Class list…")
        self._summarize()

    def _offer(self, question: str | Exercise, text: str) -> QListWidgetItem:
        self._offered.append(question)
        item = QListWidgetItem(text)
        item.setCheckState(Qt.CheckState.Unchecked)
        self.questions.addItem(item)
        return item

    def _add(self, exercise: Exercise) -> None:
        item = self._offer(exercise, f"{exercise.title}, from a view")
        item.setCheckState(Qt.CheckState.Checked)
        self.questions.setCurrentItem(item)

    def _ticked(self) -> list[str | Exercise]:
        states = (self.questions.item(place).checkState() for place in range(len(self._offered)))
        return [each for each, state in zip(self._offered, states, strict=True) if state == Qt.CheckState.Checked]

    def _summarize(self) -> None:
        ticked = len(self._ticked())
        size = f"{counted(ticked, 'question')} for each of {counted(self.variants.value(), 'student')}"
        self.summary.setText(size if ticked else "Tick at least one question.")
        for each in (self.bank_button, self.write_button):
            each.setEnabled(ticked > 0 and not self._writing.busy)

    def _preview_call(self) -> Call[Exercise]:
        return Call(first_variant, self._offered[self.questions.currentRow()], self.seed.text().strip()).in_series()

    def _show_preview(self, exercise: Exercise) -> None:
        is_topic = isinstance(self._offered[self.questions.currentRow()], str)
        about = "Each student gets different numbers." if is_topic else "Every student gets this one."
        prompts = [f"{letter(place)} {part.prompt}" for place, part in enumerate(exercise.parts)]
        key = [AnswerLine("Key"), *exercise.key()]
        self.preview.show_passage([*exercise.statement, *prompts, *key], f"{exercise.title}. {about}")

    def _choose_students(self) -> None:
        if self._class_list:
            self._use_list(())
        else:
            ask_to_open(self, "Open a class list", lambda paths: self.read_students(paths[0]), kinds=_LISTS)

    def _choose_folder(self) -> None:
        ask_to_open(self, "Choose where to put the homework's folder", self._write, Mode.Directory)

    def _write(self, paths: Sequence[Path]) -> None:
        homework = self._checked_homework()
        if homework is None:
            return

        def job(progress: Progress) -> Path:
            name = file_name(homework.title)
            folders = (paths[0] / (name if number == 1 else f"{name} ({number})") for number in count(1))
            folder = next(each for each in folders if not each.exists())
            remember_marking_file(write_homework(homework, folder, progress))
            return folder

        def announce(folder: Path) -> None:
            advice = "Give each student their own two files from “students”, and keep “lecturer” to yourself."
            self._host.banner.show_message(f"Wrote {folder}. {advice}", "note")

        self._writing.start(job, announce)

    def _choose_bank(self) -> None:
        dialog = save_dialog(self, "a Moodle question bank", f"{file_name(self.title.text())}.xml", "xml")
        dialog.fileSelected.connect(lambda name: self._write_bank(Path(name)))
        dialog.open()

    def _write_bank(self, path: Path) -> None:
        message = f"Saved {path}. Import it into Moodle's question bank, as Moodle XML."
        if homework := self._checked_homework():
            self._writing.start(
                lambda progress: write_question_bank(homework, path, progress),
                lambda _: self._host.banner.show_message(message, "note"),
            )

    def _checked_homework(self) -> Homework | None:
        self._host.banner.hide()
        if not self.seed.text().strip():
            self.seed.setText(new_seed())
        try:
            return self.homework()
        except StudioError as error:
            self._host.banner.show_message(str(error))
            return None
