import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QContextMenuEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from nlpstudio.ui import theme
from tests.ui.reading import cells


@pytest.fixture
def page(user, corpus_page):
    return user.visit("spelling")


def underlined(editor):
    units = editor.text().encode("utf-16-le", "surrogatepass")
    return [units[2 * start : 2 * end].decode("utf-16-le") for start, end in editor.underlined(0, len(units))]


def red_pixels(editor):
    image, red = editor.viewport().grab().toImage(), QColor(theme.current().error)
    colours = (image.pixelColor(x, y) for x in range(200) for y in range(40))
    return sum(abs(each.red() - red.red()) < 50 and abs(each.green() - red.green()) < 70 for each in colours)


def right_click(user, editor, position):
    cursor = QTextCursor(editor.document())
    cursor.setPosition(position)
    place = editor.cursorRect(cursor).center()
    QApplication.sendEvent(editor.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, QPoint(99, 99)))
    user.wait()


def test_it_opens_on_a_worked_example(page):
    assert cells(page.table, 0)[0] == "correction"
    assert "“r” left out" in page.working.text()


def test_a_word_is_underlined_once_it_is_finished(user, page, qtbot):
    user.type(page.editor, "a wrng")
    assert (underlined(page.editor), red_pixels(page.editor)) == ([], 0)
    qtbot.keyClicks(page.editor, " word")
    user.wait()
    assert underlined(page.editor) == ["wrng"]
    assert red_pixels(page.editor) > 10


def test_right_click_replaces_exactly_the_word_in_one_undo_step(user, page):
    page.editor.setPlainText("😀😀\xa0\nTeh cat")
    user.wait()
    assert underlined(page.editor) == ["Teh"]
    right_click(user, page.editor, 7)
    assert QApplication.activePopupWidget().actions()[0].text() == "The"
    user.pick("The")
    assert (page.editor.text(), underlined(page.editor)) == ("😀😀\xa0\nThe cat", [])
    user.press("Ctrl+Z")
    assert page.editor.text() == "😀😀\xa0\nTeh cat"


def test_marks_move_with_the_text_before_the_next_check(user, page, qtbot):
    user.type(page.editor, "a wrng word")
    page.editor.moveCursor(QTextCursor.MoveOperation.Start)
    qtbot.keyClicks(page.editor, "not ")
    assert underlined(page.editor) == ["wrng"]


def test_correcting_by_keyboard_and_from_the_table(user, page):
    user.type(page.editor, "we recieve it untill now")
    user.press("F7")
    user.press("F7")
    assert cells(page.table, 0)[0] == "until"
    user.click_row(page.table, 0, double=True)
    assert page.editor.text() == "we recieve it until now"


def test_a_suggestion_offers_its_alignment(user, page):
    user.type(page.editor, "teh cat")
    right_click(user, page.editor, 1)
    menu = QApplication.activePopupWidget()
    next(action.menu() for action in menu.actions() if action.menu()).actions()[0].trigger()
    menu.close()
    user.wait()
    assert user.window.pages["alignment"].title.text() == "Levenshtein distance: 2"


def test_the_text_is_kept_for_next_time(user, page, write):
    user.type(page.editor, "Keep this")
    user.start(write("b.txt", "Other words."))
    assert user.visit("spelling").editor.text() == "Keep this"


def test_closing_warns_once_if_the_text_cannot_be_kept(user, page, home):
    (home / "spelling-draft.txt").mkdir(parents=True)
    user.type(page.editor, "Keep this")
    assert not user.window.close()
    assert "could not be saved" in page.banner.message
