import gc
import shutil
import threading

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from benchmarks.driving import is_settled
from nlpstudio.core.files import user_file
from nlpstudio.model.tabs import TABS
from nlpstudio.ui.window import MainWindow
from tests.texts import two_topics

# A test cannot type into the system's own file dialog, which Windows would show.
QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)


class User:
    """Works the window as a person does, and waits for what follows."""

    def __init__(self, qtbot):
        self.qtbot, self.window, self.bugs = qtbot, None, []

    def start(self, *paths, remembering=False):
        """With `remembering`, the last state comes back, as it does for people."""
        self.quit()
        if not remembering:
            shutil.rmtree(user_file("last-state"), ignore_errors=True)
        self.window = MainWindow(paths)
        self.window.runner.bug_found.connect(self.bugs.append)
        self.window.setWindowState(Qt.WindowState.WindowNoState)  # the offscreen screen is smaller than this
        self.window.resize(1280, 720)
        with self.qtbot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()
        self.wait()
        return self.window.desk.page("corpus")

    def quit(self):
        if self.window:
            if not self.window.close():  # it closes itself once a slow disk has the last state
                self.qtbot.waitUntil(self.window.isHidden, timeout=20_000)
            self.qtbot.waitUntil(self.window.runner.join, timeout=120_000)  # a job cannot stop while it compiles
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.window = None

    def wait(self):
        self.qtbot.waitUntil(lambda: is_settled(self.window), timeout=120_000)
        QApplication.processEvents()

    def visit(self, key):
        bar = self.window.tabs.tabBar()
        self.click(bar, bar.tabRect([tab.key for tab in TABS].index(key)).center())
        return self.window.pages[key]

    def click(self, widget, place=None, *, double=False):
        where = {"pos": place} if place is not None else {}
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, **where)
        if double:
            self.qtbot.mouseDClick(widget, Qt.MouseButton.LeftButton, **where)
        self.wait()

    def hover(self, widget, place):
        """Given a widget, Qt would move the system's own pointer, and hear of it only later."""
        window = widget.window()
        self.qtbot.mouseMove(window.windowHandle(), widget.mapTo(window, place))

    def tick(self, box):
        self.click(box, QPoint(8, box.height() // 2))

    def click_row(self, table, row, *, double=False):
        self.click(table.view.viewport(), table.view.visualRect(table.model.index(row, 0)).center(), double=double)

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        self.qtbot.keyClick(field, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(field, text)
        self.wait()

    def press(self, keys):
        self.qtbot.keySequence(QApplication.focusWidget() or self.window, keys)
        self.wait()

    def choose_file(self, path):
        dialog = next(each for each in self.window.findChildren(QFileDialog) if each.isVisible())
        dialog.findChild(QLineEdit).setText(str(path))
        dialog.accept()
        self.activate()

    def activate(self):
        """After a dialog, as a window manager would."""
        with self.qtbot.waitActive(self.window):
            self.window.activateWindow()
        self.wait()

    def pick(self, text):
        """Choose from the menu that is open."""
        menu = QApplication.activePopupWidget()
        self.click(menu, menu.actionGeometry(next(a for a in menu.actions() if a.text() == text)).center())


@pytest.fixture
def user(qtbot):
    """Fails the test if it leaves a thread or a window behind, or if a job met a bug."""
    threads = threading.active_count()
    gc.disable()  # as in the application, only the GUI thread collects
    yield (user := User(qtbot))
    user.quit()
    gc.enable()
    assert user.bugs == []
    assert threading.active_count() == threads
    assert [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()] == []


@pytest.fixture
def corpus_page(user, write):
    """The Corpus tab of a window that was started on a small text."""
    return user.start(write("farm.txt", two_topics()))
