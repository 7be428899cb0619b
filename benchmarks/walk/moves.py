"""What a person might do next, found by looking at the window. Nothing here knows one tab from another."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6 import QtWidgets as W
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QContextMenuEvent, QDropEvent, QKeyEvent, QWheelEvent
from PySide6.QtTest import QTest

from benchmarks.driving import Step
from benchmarks.walk.sandbox import Sandbox
from benchmarks.walk.widgets import on_screen, overrides
from nlpstudio.model.tabs import TABS
from nlpstudio.ui.window import MainWindow

_WORDS = "the|cat|the cat|king|The dog sees the cat.|teh cta|man woman king|not good|NN|0|1|2|0.5|7|a|b".split("|")
_SIGNS = r"-1 1e999 nan 99999999999 * c*t|d?g ( [a- \ $x^$ <b>&amp; <s> %s{} ' 猫が好き 😀 İß שלום".split()
_ODD = [*_SIGNS, "", " ", "\u00a0", "e\u0301", "a\tb", "one\ntwo\n", "S -> S", "x" * 300, "the cat " * 30]
_KEYS = "Up Down Left Right Home End PageUp PageDown Return Space Tab Backtab Backspace Delete 1 2 3 Plus Minus".split()
_LEFT, _PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
_TEXT = W.QLineEdit | W.QPlainTextEdit | W.QTextEdit
_CONTROLS = W.QAbstractButton | W.QComboBox | W.QAbstractSlider | W.QAbstractSpinBox | W.QTabBar | _TEXT


def name_of(widget: W.QWidget) -> str:
    text = widget.accessibleName() or (widget.text() if isinstance(widget, W.QAbstractButton) else "")
    return f"{type(widget).__name__} {text[:40]!r}"


class Moves:
    def __init__(self, window: MainWindow, sandbox: Sandbox, rng: random.Random) -> None:
        self._window, self._sandbox, self._rng = window, sandbox, rng

    def choose(self) -> Step:
        """Its name begins with its kind."""
        window, rng = self._window, self._rng
        if popup := W.QApplication.activePopupWidget():
            return self._answer_popup(popup)
        if isinstance(dialog := W.QApplication.activeModalWidget(), W.QFileDialog):
            return self._answer_files(dialog)
        if dialog:
            return ("dismiss the dialog", dialog.close) if rng.random() < 0.15 else self._use_part_of(dialog)
        page = window.frame.page
        if page and page.job_bar.busy and rng.random() < 0.08:
            return "cancel", page.job_bar.cancel_button.click if page.job_bar.isVisible() else window.escape
        if page and page.out_of_date.isVisible() and rng.random() < 0.15:
            return "run again", page.out_of_date.button.click
        if rng.random() < 0.06:
            return self._step_back()
        rare: list[Callable[[], Step]] = [self._command] * 4 + [self._change_tab] * 3 + [self._drop, self._rearrange]
        if rng.random() < (0.25 if window.frame.showing.busy else 0.1):  # more often while a page is on its way
            return rng.choice(rare)()
        window.frame.showing.finish()  # a user cannot click on it before that
        return self._use_part_of(window)

    def _step_back(self) -> Step:
        can_redo = self._window.describe_step("Redo") is not None
        verb = "Redo" if can_redo and self._rng.random() < 0.6 else "Undo"
        return f"{verb.lower()} {self._window.describe_step(verb)}", partial(self._window.step_back, verb)

    def _answer_popup(self, popup: W.QWidget) -> Step:
        rng = self._rng
        if isinstance(popup, W.QMenu) and (actions := _commands(popup)) and rng.random() < 0.85:
            action = rng.choice(actions)
            return f"pick {action.text()!r}", partial(_pick, popup, action)
        if isinstance(popup, W.QAbstractItemView) and rng.random() < 0.7:  # completions
            key = rng.choice([Qt.Key.Key_Down, Qt.Key.Key_Return])
            return f"key {key.name} on the completions", partial(QTest.keyClick, popup, key)
        return "dismiss the menu", popup.close

    def _answer_files(self, dialog: W.QFileDialog) -> Step:
        if dialog.acceptMode() == W.QFileDialog.AcceptMode.AcceptSave:
            endings = [each.rpartition("*.")[2].rstrip(")") for each in dialog.nameFilters() if "*." in each]
            path = self._sandbox.to_save(self._rng.choice(endings or [dialog.defaultSuffix()]), self._rng)
        else:
            path = self._sandbox.to_open(dialog.windowTitle(), self._rng)
            if dialog.fileMode() == W.QFileDialog.FileMode.Directory:
                path = self._rng.choice([each for each in self._sandbox.corpora if each.is_dir()])

        return f"file {path.name!r} for {dialog.windowTitle()!r}", partial(choose_file, dialog, path)

    def _command(self) -> Step:
        action = self._rng.choice([each for each in _commands(self._window.menuBar()) if each.text() != "&Quit"])
        return f"command {action.text()!r}", action.trigger

    def _change_tab(self) -> Step:
        key = self._rng.choice(TABS).key
        return f"tab {key}", partial(self._window.visit, key)

    def _drop(self) -> Step:
        path = self._sandbox.to_open(self._rng.choice(["files"] * 5 + ["workspace"]), self._rng)

        def drop() -> None:
            (data := QMimeData()).setUrls([QUrl.fromLocalFile(path)])
            self._window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, _LEFT, _PLAIN))

        return f"drop {path.name!r}", drop

    def _rearrange(self) -> Step:
        if self._rng.random() < 0.3:
            return "command 'Save workspace'", lambda: self._window.on_keeper(lambda keeper: keeper.saver.save_as())
        size = self._rng.choice([(1280, 720), (1280, 720), (900, 500), (1600, 900)])
        return f"resize {size}", partial(self._window.resize, *size)

    def _use_part_of(self, top: W.QWidget) -> Step:
        parts = [(each, weight) for each in on_screen(top) if each.isEnabled() and (weight := self._weight(each))]
        (widget,) = self._rng.choices([each for each, _ in parts], [weight for _, weight in parts])
        kind, *how, action = self._use(widget)
        return " ".join([str(kind), *map(repr, how), "on", name_of(widget)]), action

    def _weight(self, widget: W.QWidget) -> float:
        if widget is self._window.tabs.tabBar() or isinstance(widget.parent(), W.QAbstractSpinBox | W.QMenuBar):
            return 0
        if isinstance(widget, W.QScrollBar | W.QSplitterHandle):
            return 0.2
        if isinstance(widget, W.QTabBar):
            return 3
        is_painted = overrides(widget, "mousePressEvent") or overrides(widget, "mouseMoveEvent")
        if isinstance(widget, W.QHeaderView):
            return 0.5
        return 2.5 if is_painted or isinstance(widget, W.QAbstractItemView | _TEXT) else isinstance(widget, _CONTROLS)

    def _use(self, widget: W.QWidget) -> tuple[str, object, Callable[[], object]]:
        rng, luck = self._rng, self._rng.random()
        surface = widget.viewport() if isinstance(widget, W.QAbstractScrollArea) else widget
        here, there = (
            QPoint(round(rng.random() * surface.width()), round(rng.random() ** 1.5 * surface.height())) for _ in "ab"
        )
        if isinstance(widget, W.QComboBox) and widget.count():
            place = rng.randrange(widget.count())
            return "choose", widget.itemText(place), partial(_choose, widget, place)
        if isinstance(widget, W.QAbstractButton):
            return "click", "", partial(_click, widget, QPoint(min(8, widget.width() // 2), widget.height() // 2))
        if isinstance(widget, W.QTabBar):
            place = rng.randrange(widget.count())
            return "view", widget.tabText(place), partial(widget.setCurrentIndex, place)
        if isinstance(widget, _TEXT | W.QAbstractSpinBox) and luck < 0.65:
            text = rng.choice(_ODD if rng.random() < 0.35 else _WORDS)
            if isinstance(widget, W.QAbstractSpinBox):
                text = rng.choice(["0", "1", "2", "3", "5", "12", "50", "0.5", "999999"])
            return "type", text[:30], partial(_type, widget, text, rng.random() < 0.55, rng.random() < 0.5)
        key, notches = rng.choice(_KEYS), rng.choice([-9, -1, 1, 1, 9])
        held = rng.choice([_PLAIN] * 4 + [Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier])
        uses: list[tuple[str, object, Callable[[], object]]] = [
            *[("click", here.toTuple(), partial(_click, surface, here))] * 4,
            *[("key", key, partial(_press, widget, Qt.Key[f"Key_{key}"]))] * 3,
            ("double-click", here.toTuple(), partial(_click, surface, here, twice=True)),
            ("drag", (here.toTuple(), there.toTuple()), partial(_drag, surface, here, there)),
            ("hover", here.toTuple(), partial(QTest.mouseMove, surface, here)),
            ("scroll", (notches, held.name), partial(_scroll, surface, here, notches, held)),
            ("menu", here.toTuple(), partial(_ask_for_menu, surface, here)),
        ]
        return rng.choice(uses)


def choose_file(dialog: W.QFileDialog, path: Path) -> None:
    """The dialog's signals are sent for it, so that it is never browsed."""
    dialog.filesSelected.emit([str(path)])
    dialog.fileSelected.emit(str(path))
    dialog.reject()


def _commands(menu: W.QMenu | W.QMenuBar) -> list[QAction]:
    found = [each for each in menu.actions() if each.isEnabled() and each.isVisible() and not each.isSeparator()]
    for submenu in menu.findChildren(W.QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if submenu.menuAction() in found:
            found.remove(submenu.menuAction())
            submenu.aboutToShow.emit()
            found += _commands(submenu)
    return found


def _pick(menu: W.QMenu, action: QAction) -> None:
    menu.close()
    action.trigger()


def _choose(box: W.QComboBox, place: int) -> None:
    if box.model().flags(box.model().index(place, 0)) & Qt.ItemFlag.ItemIsEnabled:
        box.setCurrentIndex(place)
        box.activated.emit(place)


def _click(widget: W.QWidget, place: QPoint, *, twice: bool = False) -> None:
    QTest.mouseClick(widget, _LEFT, _PLAIN, place)
    if twice and widget.isVisible():
        QTest.mouseDClick(widget, _LEFT, _PLAIN, place)
        QTest.mouseRelease(widget, _LEFT, _PLAIN, place)


def _drag(widget: W.QWidget, start: QPoint, end: QPoint) -> None:
    QTest.mousePress(widget, _LEFT, _PLAIN, start)
    QTest.mouseMove(widget, end)
    QTest.mouseRelease(widget, _LEFT, _PLAIN, end)


def _press(widget: W.QWidget, key: Qt.Key) -> None:
    widget.setFocus()
    QTest.keyClick(widget, key)


def _type(widget: _TEXT | W.QAbstractSpinBox, text: str, replacing: bool, entering: bool) -> None:
    widget.setFocus()
    if replacing or isinstance(widget, W.QAbstractSpinBox):
        widget.selectAll()
        QTest.keyClick(widget, Qt.Key.Key_Delete)
    if len(text) > 12 or "\n" in text:
        W.QApplication.clipboard().setText(text)
        QTest.keyClick(widget, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    else:
        for character in text:  # QTest types only ASCII
            W.QApplication.sendEvent(widget, QKeyEvent(QEvent.Type.KeyPress, 0, _PLAIN, character))
    if entering:
        QTest.keyClick(widget, Qt.Key.Key_Return)


def _scroll(widget: W.QWidget, place: QPoint, notches: int, held: Qt.KeyboardModifier) -> None:
    places, turn = (QPointF(place), QPointF(widget.mapToGlobal(place))), (QPoint(), QPoint(0, 120 * notches))
    event = QWheelEvent(*places, *turn, Qt.MouseButton.NoButton, held, Qt.ScrollPhase.NoScrollPhase, False)
    W.QApplication.sendEvent(widget, event)


def _ask_for_menu(widget: W.QWidget, place: QPoint) -> None:
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, widget.mapToGlobal(place))
    W.QApplication.sendEvent(widget, event)
