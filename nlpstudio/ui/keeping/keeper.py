"""Which workspace the window shows: the last state at the start, then any that the user opens."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QMenu

from nlpstudio.core.progress import Progress
from nlpstudio.core.workspaces.file import is_workspace, read_workspace
from nlpstudio.core.workspaces.values import State, resolved
from nlpstudio.ui.keeping.desk import Desk
from nlpstudio.ui.keeping.loader import Loader, Request
from nlpstudio.ui.keeping.saver import KINDS, WorkSaver
from nlpstudio.ui.widgets.job_bar import JobBar
from nlpstudio.ui.widgets.opening import ask_to_open
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.wording import menu_text

if TYPE_CHECKING:
    from nlpstudio.ui.window import MainWindow

_MOST_ATTEMPTS = 2  # at restoring the last state, in case that is what ends the process
_EARLIER = "File > Earlier work"
KEPT_FROM_LESSON = f"What you made in the lesson's example is kept under {_EARLIER}."


class Keeper(QObject):
    replacing = Signal()  # the user's workspace, which a lesson must first put back

    def __init__(self, window: "MainWindow", classes: Mapping[str, type[Page]]) -> None:
        super().__init__(window)
        self._window, self.classes, self._say = window, classes, window.banner.show_message
        self.saver = WorkSaver(window)
        self.autosave = self.saver.autosave
        self.loader = Loader(window.runner, classes, self._may_replace)
        self.loader.first_page_laid.connect(window.presenter.arrange)  # both now, so that showing the desk is quick
        self.loader.page_laid.connect(window.tabs.admit)
        self.job_bar = JobBar(window.runner)
        for task in (self.saver.task, self.loader.task):
            self.job_bar.watch(task)
        self._catching_up = QTimer(self, interval=10)
        self._catching_up.timeout.connect(self._catch_up)
        window.runner.closed.connect(self._catching_up.stop)

    @property
    def busy(self) -> bool:
        return self.loader.busy or self._catching_up.isActive()

    def start(self, paths: Sequence[Path]) -> None:
        """Open a workspace, or else the last state with these files as its corpus."""
        self._sort_out(paths, self._resume)

    def open_paths(self, paths: Sequence[Path]) -> None:
        self._sort_out(paths, lambda texts: self._window.visit("corpus", lambda page: page.opener.open_paths(texts)))

    def choose_file(self) -> None:
        ask_to_open(self._window, "Open a workspace", lambda paths: self.open(paths[0]), kinds=KINDS)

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

    def keep_from_lesson(self, state: State) -> None:
        self.autosave.set_aside({**state, "lesson": True})
        self._say(KEPT_FROM_LESSON, "note", ("Go back to it", self._go_back))

    def _may_replace(self) -> bool:
        """A page must outlive its saving, its dialog and its menu, which Qt may keep on the stack."""
        is_asking = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        return not (desk := self._window.desk) or not (desk.is_saving or is_asking)

    def _sort_out(self, paths: Sequence[Path], open_texts: Callable[[Sequence[Path]], object]) -> None:
        if len(paths) == 1 and is_workspace(paths[0]):
            self.open(paths[0])
        else:
            open_texts(paths)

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
            begin(Desk(self._window.runner, self.classes), {})
            self.autosave.store()
            self._say(
                f"{complaint} Your last work was not brought back; it is under {_EARLIER}. {why}".strip(), "warning"
            )

        if complaint:
            self._say(complaint)
        if not last.exists():
            begin(Desk(self._window.runner, self.classes), {})
        elif last.count_attempt() > _MOST_ATTEMPTS:
            give_up("NLP Studio has ended twice while opening it.")
        else:
            self._window.tabs.show_waiting("Bringing back your last work…")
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
            self.replacing.emit()
            before = self.saver.last_state() if self._window.desk else None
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
        self.saver.path = path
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
        self.autosave.set_aside({**(state := self.saver.state()), "tabs": {**state["tabs"], key: stored}})
        self._say(f"One tab could not be brought back, and starts afresh. {why}", "warning")


def _recall(state: State, _: Progress) -> State:
    recalled: State = resolved(state)
    return recalled
