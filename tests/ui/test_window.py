import ctypes
import subprocess
import sys
import threading

import numpy as np
import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QMenu, QScrollArea

from nlpstudio.core.tables import Column
from nlpstudio.core.wording import number
from nlpstudio.model.tabs import TABS
from nlpstudio.ui import system_check, theme
from nlpstudio.ui.about import show_about
from nlpstudio.ui.preferences import Preferences
from nlpstudio.ui.widgets.table_model import ArrayModel
from nlpstudio.ui.widgets.table_view import TableView


def command(user, text):
    next(action for action in user.window.findChildren(QAction) if action.text() == text).trigger()
    user.wait()


def test_the_theme_reaches_the_plot_and_is_remembered(user, corpus_page):
    command(user, "&Dark")
    user.wait()
    assert corpus_page.picture.grab().toImage().pixelColor(2, 2).name() == theme.DARK.surface
    user.press("Ctrl+=")
    assert Preferences.load() == Preferences("dark", 110)


def test_hidden_tabs_and_dialogs_take_up_a_new_look_when_shown(user, corpus_page):
    page = user.visit("alignment")
    usual, least = theme.em(page.title), user.window.minimumSizeHint()
    user.window.appearance.set_zoom(200)
    user.visit("corpus")
    user.window.appearance.set_zoom(100)
    user.window.appearance.set_theme("dark")
    user.wait()
    assert user.window.minimumSizeHint().width() < 1.5 * least.width()
    user.visit("alignment")
    assert theme.em(page.title) == usual
    assert page.working.grab().toImage().pixelColor(4, 40).name() == theme.DARK.surface
    show_about(user.window)
    (box := QApplication.activeModalWidget()).close()
    assert theme.DARK.accent in box.styleSheet()


def test_a_hidden_view_is_restyled_only_when_shown_and_a_page_s_menu_has_the_theme(user, corpus_page):
    documents = corpus_page.views.visit("Documents")
    corpus_page.views.visit("Zipf")
    usual = theme.em(documents.table)
    user.window.appearance.set_zoom(150)
    user.window.appearance.set_theme("dark")
    user.wait()
    assert theme.em(documents.table) == usual < theme.em(corpus_page.view.table) == theme.em(corpus_page)
    corpus_page.views.visit("Documents")
    assert theme.em(documents.table) == theme.em(corpus_page)
    user.window.resize(1500, 800)
    assert theme.DARK.accent_soft in corpus_page.views.tabBar().styleSheet()
    menu = QMenu(corpus_page)
    menu.ensurePolished()
    assert theme.DARK.accent_soft in menu.styleSheet()


def test_keys_typed_at_once_reach_a_tab_that_is_still_on_its_way_to_the_screen(user, corpus_page):
    corpus_page.table.filter.setFocus()
    user.window.visit("spelling")
    page = user.window.frame.page
    assert page.isHidden()
    user.qtbot.keyClicks(QApplication.focusWidget(), "zebra")
    user.wait()
    assert page.isVisible()
    assert "zebra" in QApplication.focusWidget().toPlainText()


def test_painting_a_table_does_not_read_the_selected_rows_that_are_out_of_sight(qtbot):
    asked = set()

    class Watched(ArrayModel):
        def flags(self, index):
            asked.add(index.row())
            return super().flags(index)

    model = Watched(None)
    model.set_rows([Column(name, np.arange(1000)) for name in "abc"], range(1000))
    view = TableView(model, copy=print)
    qtbot.addWidget(view)
    view.selectAll()
    view.grab()
    assert 0 in asked
    assert 500 not in asked


@pytest.mark.parametrize("content", [b"", b"\xff\x00{", b"[1]", b'{"theme": "plaid", "zoom": [3]}'])
def test_garbled_settings_give_the_defaults(write, content):
    write("home/settings.json", content)
    assert Preferences.load() == Preferences()


@pytest.mark.parametrize(("size", "zoom"), [((1280, 720), 100), ((1920, 1080), 150)])
def test_every_tab_fits_explains_itself_and_names_its_controls(user, corpus_page, size, zoom):
    user.window.appearance.set_zoom(zoom)
    user.window.resize(*size)
    for place, tab in enumerate(TABS, 1):
        user.press(f"Ctrl+{place}")
        page = user.window.pages[tab.key]
        assert page.isVisible()
        assert "=" in page.working.text()
        assert user.window.size().toTuple() == size
        for area in page.findChildren(QScrollArea):
            assert area.widget().width() == area.viewport().width()
            if not page.working.isAncestorOf(area):  # a working with all its numbers put in can be long
                assert area.widget().height() == area.viewport().height()
        for kind in (QAbstractSpinBox, QComboBox, QLineEdit):
            for control in page.findChildren(kind):
                assert control.accessibleName() or control.parent().accessibleName()
        assert all(each.text() for each in page.findChildren(QAbstractButton) if each.isVisible())


def test_saves_do_not_supersede_each_other_and_closing_waits_to_be_asked_twice(user, corpus_page, tmp_path):
    release = threading.Event()
    for name in "ab":
        corpus_page.saver.save(tmp_path / name, lambda stream, _: release.wait() and stream.write(b"whole"))
    assert not user.window.close()
    assert "still being saved" in corpus_page.banner.message
    release.set()
    user.wait()
    assert [(tmp_path / name).read_bytes() for name in "ab"] == [b"whole"] * 2


def test_the_working_pane_can_be_hidden(user, corpus_page):
    user.press("Ctrl+I")
    assert not corpus_page.working.isVisible()
    assert not user.visit("alignment").working.isVisible()


def test_an_unexpected_exception_is_shown_and_logged_and_closing_in_mid_job_is_clean(home, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "nonsense")  # matplotlib cannot be imported unless the start ignores this
    program = """
import sys
import threading
from PySide6.QtCore import QTimer
from benchmarks.driving import perform
from nlpstudio.ui import app

application, window = app.start()
perform(window)
perform(window, lambda: 1 / 0)
view = window.pages["corpus"].table.view
view._share_room = [].pop  # an exception from C in an event handler, under a call from Python
perform(window, lambda: view.resize(200, 200))
del view._share_room
print(window.banner.message)
window.visit("lm", lambda page: page.restore({"order": 6, "method": "class-based"}))
QTimer.singleShot(300, window.close)
sys.stdout.flush()
sys.exit(app.run(application, window))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120, check=False)
    assert done.returncode == 0
    assert b"IndexError" in done.stdout
    assert "ZeroDivisionError" in (home / "nlpstudio.log").read_text(encoding="utf-8")


def test_a_missing_system_library_is_named_with_its_command(monkeypatch):
    def load(name):
        if "icccm" in name:
            raise OSError

    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(ctypes, "CDLL", load)
    monkeypatch.setattr(system_check.shutil, "which", lambda _: "apt-get")
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert system_check.why_no_window() is None
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    assert "apt-get install -y libxcb-icccm4\n" in system_check.why_no_window()


@pytest.mark.parametrize(
    ("value", "text"),
    [(1234567, "1,234,567"), (145.5788, "145.6"), (9999.96, "10,000"), (-0.25, "−0.25"), (2.347e-7, "2.347×10⁻⁷")],
)
def test_numbers_for_people(value, text):
    assert number(value) == text


def test_undo_shows_the_same_chart_without_drawing_it_again(user, corpus_page, monkeypatch):
    plot = corpus_page.picture
    before = plot.grab().toImage(), plot.position(3)
    corpus_page.restore({"Zipf": {"level": "bigrams"}})
    user.wait()
    assert plot.grab().toImage() != before[0]
    monkeypatch.setattr("nlpstudio.ui.widgets.plot.blank_axes", None)
    user.press("Ctrl+Z")
    assert (plot.grab().toImage(), plot.position(3)) == before
