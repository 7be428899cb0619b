from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from nlpstudio.core.files import user_file
from nlpstudio.model.tabs import TABS
from nlpstudio.ui import theme
from nlpstudio.ui.preferences import Preferences


def test_one_key_enlarges_plots_and_tables_and_hides_the_controls(user, corpus_page):
    def sizes():
        return theme.em(corpus_page.picture), corpus_page.table.view.rowHeight(0)

    user.window.resize(1280, 720)
    usual = sizes()
    user.press("F5")
    assert sizes()[0] / usual[0] > 1.3
    assert sizes()[1] / usual[1] > 1.2  # with a tall font, Qt's least height makes the usual rows higher
    assert not corpus_page.opener.isVisible()
    assert not user.window.menuBar().isVisible()
    user.press("Ctrl+=")
    user.press("Ctrl+-")
    user.press("Ctrl+2")
    assert not user.window.pages["lm"].panel.isVisible()
    assert user.window.size().toTuple() == (1280, 720)
    user.click(user.window.presenter.leave_button)
    user.press("Ctrl+1")
    assert (sizes(), corpus_page.opener.isVisible(), Preferences.load().zoom) == (usual, True, 100)
    user.press("F5")
    user.press("Esc")
    assert not user.window.presenter.active


def test_the_controls_can_take_the_place_of_the_working(user, corpus_page):
    page = user.visit("syntax")
    editor = page.views.visit("Parsing").examples.editor
    user.window.resize(1280, 720)
    user.press("F5")
    assert not editor.isVisible()
    user.tick(user.window.presenter.controls_box)
    assert (editor.isVisible(), page.working.isVisible(), user.window.size().toTuple()) == (True, False, (1280, 720))
    user.press("F5")
    assert editor.isVisible()
    assert page.working.isVisible()


def test_any_figure_can_be_copied(user, corpus_page):
    clipboard = QApplication.clipboard()
    for tab in TABS:
        if user.visit(tab.key).picture:
            clipboard.clear()
            user.press("Ctrl+Shift+C")
            assert clipboard.image().width() > 100, tab.key
    clipboard.clear()
    plot = user.visit("corpus").picture
    QApplication.sendEvent(plot, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(2, 2), QPoint(2, 2)))
    user.pick("Copy figure")
    assert clipboard.image().width() >= 3 * plot.width()
    assert clipboard.image().pixelColor(1, 1).name() == theme.current().surface


def drag(user, divider, pixels):
    start = divider.mapToGlobal(QPoint(5, 40))
    user.qtbot.mousePress(divider, Qt.MouseButton.LeftButton, pos=divider.mapFromGlobal(start))
    user.qtbot.mouseMove(divider, divider.mapFromGlobal(start + QPoint(pixels, 0)))
    user.qtbot.mouseRelease(divider, Qt.MouseButton.LeftButton)
    user.wait()


def test_the_columns_are_dragged_and_collapsed_and_come_back_so(user, corpus_page, write):
    page = corpus_page
    usual = page.working.width()
    drag(user, page.dividers["working"], -60)
    assert page.working.width() == usual + 60
    drag(user, page.dividers["working"], usual + 40)
    assert not page.working.isVisible()
    user.click(page.dividers["working"])
    assert (page.working.isVisible(), page.working.width()) == (True, usual + 60)
    drag(user, page.dividers["controls"], 900)
    assert user.window.size().toTuple() == (1280, 720)
    page.dividers["controls"].setFocus()
    user.press("Home")
    user.press("Enter")
    assert not page.opener.isVisible()

    page = user.start(write("short.txt", "The cat sat."))
    assert (page.opener.isVisible(), page.working.width()) == (False, usual + 60)
    user.press("Ctrl+Shift+I")
    page.dividers["working"].setFocus()
    user.press("Right")
    assert (page.opener.isVisible(), page.working.width()) == (True, usual + 60 - theme.em(page, 2))


def test_garbled_columns_take_their_usual_widths():
    user_file("settings.json").parent.mkdir(parents=True, exist_ok=True)
    user_file("settings.json").write_text('{"working": 3, "shares": {"lm": {"working": 7.5, "controls": 0.2}}}')
    assert Preferences.load() == Preferences(shares={"lm": {"controls": 0.2}})


def test_the_method_is_switched_beside_its_working(user, corpus_page):
    page = user.visit("alignment")
    assert not page.methods.isVisible()
    user.press("F5")
    before = page.working.text()
    page.methods.stand_ins[page.inputs.preset].setFocus()
    user.press("Down")
    assert page.settings.costs != "levenshtein"
    assert page.working.isVisible()
    assert page.working.text() != before
    user.press("Ctrl+Z")
    assert page.methods.stand_ins[page.inputs.preset].currentData() == "levenshtein"
    page.views.visit("Morphology")
    assert not page.methods.isVisible()
