"""The File menu's workspace commands, and what happens to the work at the start and at the end."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMenu

from nlpstudio.core.files import saving
from nlpstudio.core.progress import Progress
from nlpstudio.core.workspaces.file import ENDING, is_workspace, read_workspace, write_workspace
from nlpstudio.core.workspaces.values import State, resolved
from nlpstudio.ui.keeping.autosave import Autosave
from nlpstudio.ui.keeping.desk import Desk
from nlpstudio.ui.keeping.loader import Loader, Request
from nlpstudio.ui.runner import Task
from nlpstudio.ui.widgets.job_bar import JobBar
from nlpstudio.ui.widgets.opening import ask_to_open
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.saving import save_dialog
from nlpstudio.ui.wording import menu_text

if TYPE_CHECKING:
    from nlpstudio.ui.window import MainWindow

_KINDS = f"NLP Studio workspace (*.{ENDING})"
_MOST_ATTEMPTS = 2  # at restoring the last state, in case that is what ends the process
_EARLIER = "File > Earlier work"


class Keeper(QObject):
    def __init__(self, window: "MainWindow", classes: Mapping[str, type[Page]]) -> None:
        super().__init__(window)
        self.path: Path | None = None  # where Save writes: only ever a file that the user chose in this run
        self._window, self._classes, self._say = window, classes, window.banner.show_message
        self._elsewhere = "Save workspace as…", self.save_as
        self._closing = False  # the user has been told what closing would lose
        self._wants_to_close = False  # as soon as the work is stored
        self.autosave = Autosave(window.runner, self._last_state)
        self.loader = Loader(window.runner, classes, lambda: not (window.desk and window.desk.is_saving))
        self._saver, self.job_bar = Task(window.runner), JobBar(window.runner)
        for task in (self._saver, self.loader.task):
            self.job_bar.watch(task)
        self._saver.failed.connect(lambda why: self._say(f"{why}. Your work is still here.", "error", self._elsewhere))
        self.autosave.failed.connect(self._warn_of_loss)
        self.autosave.ended.connect(self._go_on_closing)
        self._catching_up = QTimer(self, interval=10)
        self._catching_up.timeout.connect(self._catch_up)
        window.runner.closed.connect(self._catching_up.stop)

    @property
    def busy(self) -> bool:
        return self.loader.busy or self._catching_up.isActive()

    def start(self, paths: Sequence[Path]) -> None:
        """Open a workspace if one is named; else the last state, with any other files as its corpus."""
        if path := next(filter(is_workspace, paths), None):
            self.open(path)
        else:
            self._resume(paths)

    def open_paths(self, paths: Sequence[Path]) -> None:
        if path := next(filter(is_workspace, paths), None):
            self.open(path)
        else:
            self._window.visit("corpus", lambda page: page.opener.open_paths(paths))

    def choose_file(self) -> None:
        ask_to_open(self._window, "Open a workspace", lambda paths: self.open(paths[0]), kinds=_KINDS)

    def open(self, path: Path) -> None:
        self._replace_with(path.name, partial(read_workspace, path), path)

    def start_afresh(self) -> None:
        self._replace_with("a new workspace", lambda _: {"tabs": {}}, None)

    def list_earlier(self, menu: QMenu) -> None:
        menu.clear()
        for title, read in self._earlier():
            menu.addAction(menu_text(title, 80), partial(self._return_to, read))
        if menu.isEmpty():
            menu.addAction("No work has been set aside").setEnabled(False)

    def save(self) -> None:
        if self.path:
            self.save_to(self.path)
        else:
            self.save_as()

    def save_as(self) -> None:
        dialog = save_dialog(self._window, "workspace", str(self.path or f"workspace.{ENDING}"), ENDING)
        dialog.setNameFilter(_KINDS)
        dialog.fileSelected.connect(lambda name: self.save_to(Path(name)))
        dialog.open()

    def save_to(self, path: Path) -> None:
        desk, state = self._window.desk, self._state()

        def job(progress: Progress) -> None:
            with saving(path) as stream:
                write_workspace(state, stream, progress)

        def saved(_: None) -> None:
            if desk and desk is self._window.desk:
                desk.mark_saved(state["tabs"])
                self.path = path
                self._window.describe()
            self._window.banner.hide()
            self._window.statusBar().showMessage(f"Saved {path}", 5000)

        if self._saver.busy and path != self.path:  # else the other file would be given up without a word
            self._say("A workspace is still being saved. Save this one when that is done.", "note")
        else:
            self._saver.start(job, saved)

    def may_close(self) -> bool:
        """The first attempt fails if work would be lost."""
        self.autosave.last.forget_attempts()
        if not (desk := self._window.desk):
            return True
        is_safe = self.autosave.store_before_exit() or not (desk.is_unsaved(desk.states()) or self.autosave.unstored)
        if self._closing or (is_safe and not self._saver.busy):
            return True
        self._closing, self._wants_to_close = True, not is_safe and not self._saver.busy
        self._say("Your work is still being saved. Wait for it, or close again to give it up.", "warning")
        return False

    def _go_on_closing(self) -> None:
        if self._closing and self.autosave.problem:
            self._warn_of_loss(self.autosave.problem)
        elif self._closing:
            self._closing = False
            if self._wants_to_close:
                self._window.close()

    def _warn_of_loss(self, reason: str) -> None:
        self._wants_to_close = False
        remedy = "Save it as a workspace" + ", or close again to give it up" * self._closing
        self._say(f"Your work cannot be kept for the next start. {reason}. {remedy}.", "warning", self._elsewhere)

    def _state(self) -> State:
        window, corpus = self._window, self._window.workspace.corpus
        assert window.desk
        title = self.path.name if self.path else corpus.source.name if corpus else "No corpus"
        return {"title": title, "tab": window.current_key, "tabs": window.desk.states()}

    def _last_state(self) -> State:
        assert self._window.desk
        return {**(state := self._state()), "unsaved": self._window.desk.is_unsaved(state["tabs"])}

    def _resume(self, paths: Sequence[Path] = (), complaint: str = "") -> None:
        last = self.autosave.last

        def begin(desk: Desk, state: State) -> None:
            self._show(desk, {**state, "tab": "corpus"} if paths else state, None)
            if paths or not desk.workspace.corpus:
                self._window.visit("corpus", lambda page: page.opener.open_paths(paths))
            if paths and state:
                self.autosave.do_first(last.keep_replaced)
            self._window.proceed()

        def give_up(why: str) -> None:
            self.autosave.do_first(last.set_aside)
            begin(Desk(self._window.runner, self._classes), {})
            self.autosave.store()
            self._say(
                f"{complaint} Your last work was not brought back; it is under {_EARLIER}. {why}".strip(), "warning"
            )

        if complaint:
            self._say(complaint)
        if not last.exists():
            begin(Desk(self._window.runner, self._classes), {})
        elif last.count_attempt() > _MOST_ATTEMPTS:
            give_up("NLP Studio has ended twice while opening it.")
        else:
            self._window.show_waiting("Bringing back your last work…")
            self.loader.load(Request("It", last.read, begin, give_up, is_own=True, without_corpus=bool(paths)))

    def _earlier(self) -> list[tuple[str, Callable[[Progress], State]]]:
        """Newest first."""
        found: list[tuple[str, Callable[[Progress], State]]] = [
            (state["title"], partial(_recall, state)) for state in reversed(list(self.autosave.unstored))
        ]
        for aside in self.autosave.last.asides():
            when = time.strftime("%d %b, %H:%M", time.localtime(aside.seconds))
            found.append((f"{aside.title}  ·  {when}", partial(self.autosave.last.read, manifest=aside.manifest)))
        return found

    def _return_to(self, read: Callable[[Progress], State]) -> None:
        self._replace_with("the earlier work", read, None, is_own=True)

    def _replace_with(
        self, name: str, read: Callable[[Progress], State], path: Path | None, *, is_own: bool = False
    ) -> None:
        """Unsaved work is set aside, not lost."""

        def ready(desk: Desk, state: State) -> None:
            before = self._last_state() if self._window.desk else None
            self._window.banner.hide()
            self._show(desk, {**state, "unsaved": is_own}, path)
            if is_kept := bool(before and before["unsaved"]):
                assert before
                self.autosave.set_aside(before)
            elif is_kept := not before and self.autosave.last.is_unsaved():
                self.autosave.do_first(self.autosave.last.set_aside)
                self.autosave.store()
            if is_kept:
                message = f"Opened {name}. The work that you had not saved is kept under {_EARLIER}."
                self._say(message, "note", ("Go back to it", self._go_back))
            self._window.proceed()

        def refused(why: str) -> None:
            why = why and f"{why.rstrip('.')}."
            if not self._window.desk:
                self._resume(complaint=why)
            elif why:
                self._say(f"{why} Nothing was changed.")

        self.loader.load(Request(name[0].upper() + name[1:] if not path else name, read, ready, refused, is_own))

    def _go_back(self) -> None:
        if earlier := self._earlier():
            self._return_to(earlier[0][1])

    def _show(self, desk: Desk, state: State, path: Path | None) -> None:
        self.path = path
        if state.get("unsaved"):
            desk.mark_saved(None)
        desk.refused.connect(self._start_tab_afresh)
        self._window.show_desk(desk, state.get("tab", "corpus"))
        self.autosave.start()
        if desk.prepared:
            self._catching_up.start()

    def _catch_up(self) -> None:
        """Build the stored tabs that are not on show, since the others may use their models."""
        if not (desk := self._window.desk) or not desk.prepared:
            self._catching_up.stop()
        elif self._window.runner.idle:
            desk.build_further(next(iter(desk.prepared)))

    def _start_tab_afresh(self, key: str, stored: State, why: str) -> None:
        self.autosave.set_aside({**(state := self._state()), "tabs": {**state["tabs"], key: stored}})
        self._say(f"One tab could not be brought back, and starts afresh. {why}", "warning")


def _recall(state: State, _: Progress) -> State:
    recalled: State = resolved(state)
    return recalled
