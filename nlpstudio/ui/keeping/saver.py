"""Saving the window's work as a file, and seeing that closing loses none of it."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from nlpstudio.core.files import saving
from nlpstudio.core.progress import Progress
from nlpstudio.core.workspaces.file import ENDING, write_workspace
from nlpstudio.core.workspaces.values import State
from nlpstudio.ui.keeping.autosave import Autosave
from nlpstudio.ui.runner import Task
from nlpstudio.ui.widgets.saving import save_dialog

if TYPE_CHECKING:
    from nlpstudio.ui.window import MainWindow

KINDS = f"NLP Studio workspace (*.{ENDING})"


class WorkSaver(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.path: Path | None = None  # where Save writes: only ever a file that the user chose in this run
        self.parked: State | None = None  # the user's last state, while a lesson shows its examples
        self.task, self.autosave = Task(window.runner), Autosave(window.runner, self.last_state)
        self._window, self._say = window, window.banner.show_message
        self._elsewhere = "Save workspace as…", self.save_as
        self._writing: Path | None = None
        self._warned = False  # of what closing would lose
        self._closing = False  # as soon as the last state is stored
        self.task.failed.connect(self._failed)
        self.autosave.failed.connect(self._warn_of_loss)
        self.autosave.ended.connect(self._go_on_closing)

    def state(self) -> State:
        window, corpus = self._window, self._window.workspace.corpus
        assert window.desk
        title = self.path.name if self.path else corpus.source.name if corpus else "No corpus"
        return {"title": title, "tab": window.current_key, "tabs": window.desk.states()}

    def last_state(self) -> State:
        if self.parked:
            return self.parked
        assert self._window.desk
        return {**(state := self.state()), "unsaved": self._window.desk.is_unsaved(state["tabs"])}

    def save(self) -> None:
        if self.path:
            self.save_to(self.path)
        else:
            self.save_as()

    def save_as(self) -> None:
        dialog = save_dialog(self._window, "workspace", str(self.path or f"workspace.{ENDING}"), ENDING)
        dialog.setNameFilter(KINDS)
        dialog.fileSelected.connect(lambda name: self.save_to(Path(name)))
        dialog.open()

    def save_to(self, path: Path) -> None:
        if self.task.busy and path != self._writing:  # else that file would be given up without a word
            self._say(f"{path.name} was not saved, since another workspace is still being saved.", "warning")
            return
        self._writing, desk, state = path, self._window.desk, {**self.state(), "title": path.name}

        def job(progress: Progress) -> None:
            with saving(path) as stream:
                write_workspace(state, stream, progress)

        def saved(_: None) -> None:
            if desk and desk is self._window.desk:
                desk.mark_saved(state["tabs"])
                self.path = path
                self._window.describe()
            self._warned = False
            self._window.banner.hide()
            self._window.statusBar().showMessage(f"Saved {path}", 5000)

        self.task.start(job, saved)

    def may_close(self) -> bool:
        """The first attempt fails if work would be lost."""
        self.autosave.last.forget_attempts()
        if not (desk := self._window.desk):
            return True
        is_safe = self.autosave.store_before_exit() or not (desk.is_unsaved(desk.states()) or self.autosave.unstored)
        if self._warned or (is_safe and not self.task.busy):
            return True
        self._warned, self._closing = True, not self.task.busy
        self._say("Your work is still being saved. Wait for it, or close again to give it up.", "warning")
        return False

    def _go_on_closing(self) -> None:
        if self._closing and self.autosave.problem:
            self._warn_of_loss(self.autosave.problem)
        elif self._closing:
            self._warned = self._closing = False
            self._window.close()

    def _warn_of_loss(self, reason: str) -> None:
        remedy = "Save it as a workspace" + ", or close again to give it up" * self._closing
        self._warned, self._closing = self._closing, False
        work = "Your work" + ", with the latest under File > Earlier work," * bool(self.autosave.unstored)
        self._say(f"{work} cannot be kept for the next start. {reason}. {remedy}.", "warning", self._elsewhere)

    def _failed(self, reason: str) -> None:
        self._warned = False
        self._say(f"{reason.rstrip('.')}. Your work is still here.", "error", self._elsewhere)
