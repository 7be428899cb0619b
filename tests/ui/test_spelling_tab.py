import math

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QApplication, QMessageBox

from nlpstudio.core.spelling.channel import english_channel
from nlpstudio.core.spelling.learning import retrain
from nlpstudio.core.wording import number
from nlpstudio.model.alignment.interface import EditDistance
from nlpstudio.ui import theme
from nlpstudio.ui.spelling.editor import Editor
from nlpstudio.ui.spelling.my_words import DictionaryDialog
from tests.ui.reading import cells, submenu


@pytest.fixture
def page(user, corpus_page, monkeypatch):
    monkeypatch.setattr("nlpstudio.ui.spelling.dictionary_picker.installed_dictionaries", list)
    return user.visit("spelling")


def underlined(editor):
    units, marks = editor.text().encode("utf-16-le", "surrogatepass"), editor.underlined(0, 10**9)
    return [units[2 * start : 2 * end].decode("utf-16-le") for start, end in zip(marks.starts, marks.ends, strict=True)]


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
    assert cells(page.table, 0)[0] == "taught"
    assert "P(taught | Who)" in page.working.text()
    assert page.title.text().startswith("11 non-words and 2 hints in")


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


def test_half_an_emoji_does_not_shift_the_replacement(user, page):
    page.editor.setPlainText("Look:\n😀\ud83d\xa0teh cat")
    user.wait()
    right_click(user, page.editor, 11)
    user.pick("the")
    assert page.editor.text() == "Look:\n😀\ufffd\xa0the cat"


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
    submenu(menu, "Show the alignment with").actions()[0].trigger()
    menu.close()
    user.wait()
    cost = -math.log(page.writing.result.suggestions[0].channel)
    assert f"{cost:.1f}".removesuffix(".0") in user.window.pages["alignment"].title.text()


@pytest.mark.parametrize("retrained", [False, True])
def test_the_alignment_tabs_total_is_the_channel_cost(user, page, retrained):
    if retrained:
        page.restore({"channel": retrain(english_channel(), [("photo", "foto")] * 40).arrays})
    for word in ("Fotograf", "dosn’t", "alot", "be cuase", "naive\u0301ly", "sooooo"):
        user.visit("spelling").editor.setPlainText(word)
        user.wait()
        user.press("F7")
        user.click_row(page.table, 1)
        user.click(page.writing.align_button)
        assert number(page.writing.result.suggestions[1].channel, 4) in user.window.pages["alignment"].title.text()
        distance = EditDistance(page.workspace.settings).distance
        assert distance == pytest.approx(-math.log(page.writing.result.suggestions[1].channel))


def test_the_text_is_kept_for_next_time(user, page, write):
    user.type(page.editor, "Keep this")
    user.start(write("b.txt", "Other words."), remembering=True)
    assert user.visit("spelling").editor.text() == "Keep this"


def test_ignoring_once_follows_the_word_and_ignoring_all_takes_any_case(user, page, qtbot):
    user.type(page.editor, "zorb and zorb and Zorb.")
    right_click(user, page.editor, 10)
    user.pick("Ignore once")
    page.editor.moveCursor(QTextCursor.MoveOperation.Start)
    qtbot.keyClicks(page.editor, "A ")
    user.wait()
    assert page.editor.marks.starts.tolist() == [2, 20]
    right_click(user, page.editor, 21)
    user.pick("Ignore all")
    assert underlined(page.editor) == []


def test_what_is_ignored_is_kept_with_its_text_and_can_be_taken_back(user, page):
    user.type(page.editor, "zorb and qarl and qarl.")
    for position, choice in ((1, "Ignore all"), (10, "Ignore once")):
        right_click(user, page.editor, position)
        user.pick(choice)
    user.start(remembering=True)
    page = user.visit("spelling")
    assert page.editor.marks.starts.tolist() == [18]
    right_click(user, page.editor, 6)
    user.pick("Stop ignoring 2 words")
    assert page.editor.marks.starts.tolist() == [0, 9, 18]
    user.press("Ctrl+Z")
    assert page.editor.marks.starts.tolist() == [18]
    user.window.step_back("Redo")
    user.wait()
    right_click(user, page.editor, 1)
    user.pick("Ignore all")
    user.click(page.files.new_button)
    reply(user, page, "Discard")
    user.type(page.editor, "a zorb.")
    assert underlined(page.editor) == ["zorb"]


def test_by_keys_alone_a_new_apostrophe_is_of_the_kind_that_the_text_uses(user, page, qtbot):
    page.editor.setPlainText("It’s so, but I dont know.")
    user.press("Ctrl+F")
    qtbot.keyClicks(QApplication.focusWidget(), "don")
    user.press("Escape")
    user.press("Alt+Return")
    qtbot.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert page.editor.text() == "It’s so, but I don’t know."


def test_the_keys_for_suggestions_leave_cancel_to_macos(qtbot, monkeypatch):
    on_macos = {QKeySequence.StandardKey.Cancel: [QKeySequence("Esc"), QKeySequence("Ctrl+.")]}
    monkeypatch.setattr(QKeySequence, "keyBindings", on_macos.get)
    qtbot.addWidget(editor := Editor())
    assert [each.key().toString() for each in editor.findChildren(QShortcut)] == ["Alt+Return", "Alt+Enter"]


def test_my_dictionary_is_kept_and_can_be_edited(user, page, home):
    user.type(page.editor, "zorb and Qarl and qarl.")
    right_click(user, page.editor, 1)
    user.pick("Add to My words")
    assert (home / "dictionary.txt").read_bytes() == b"zorb\n"
    user.start(remembering=True)
    page = user.visit("spelling")
    assert underlined(page.editor) == ["Qarl", "qarl"]
    user.click(page.panel.own_button)
    dialog = page.findChild(DictionaryDialog)
    assert dialog.words.toPlainText() == "zorb\n"
    user.type(dialog.words, "Qarl")
    user.click(dialog.save_button)
    assert underlined(page.editor) == ["zorb", "qarl"]


def test_the_encoding_that_was_guessed_for_a_list_is_named(user, page, write):
    user.click(page.panel.load_button)
    user.choose_file(write("words.txt", "хороший\nдень\nсегодня\nсолнце\n".encode("cp1251")))
    assert user.window.banner.message.startswith("words.txt: Text that is not Unicode was read as Cyrillic")


def test_an_unreadable_dictionary_is_named_and_never_overwritten(user, page, home):
    user.type(page.editor, "a zorb.")
    home.mkdir(exist_ok=True)
    (home / "dictionary.txt").write_bytes(damaged := bytes(range(256)) * 4)
    right_click(user, page.editor, 3)
    user.pick("Add to My words")
    assert "dictionary.txt" in page.banner.message
    assert (home / "dictionary.txt").read_bytes() == damaged
    user.type(page.editor, "a wrng word")
    assert underlined(page.editor) == ["wrng"]


def test_replacing_all_keeps_each_case_in_one_undo_step(user, page):
    page.editor.setPlainText(text := "😀 Alot, alot and ALOT; not zealot or wrng.")
    user.wait()
    right_click(user, page.editor, 4)
    menu = QApplication.activePopupWidget()
    everywhere = submenu(menu, "Replace all 3 with")
    next(each for each in everywhere.actions() if each.text() == "A lot").trigger()
    menu.close()
    user.wait()
    assert page.editor.text() == "😀 A lot, a lot and A LOT; not zealot or wrng."
    page.editor.undo()
    assert page.editor.text() == text


def test_replacing_thousands_leaves_the_text_between_them_alone(user, page):
    page.editor.setPlainText(text := "Teh\xa0cat 😀 wrng\n\nteh\u2028dog. " * 701)
    user.wait()
    page.editor.replace_all(page.editor.cursor_over(0), "the")
    assert page.editor.text() == text.replace("eh", "he")
    page.editor.undo()
    assert page.editor.text() == text


def test_going_back_through_the_non_words_wraps_round(user, page):
    user.type(page.editor, "we recieve it untill now")
    for word in ("untill", "recieve", "untill"):
        user.press("Shift+F7")
        assert page.editor.textCursor().selectedText() == word


def test_finding_goes_both_ways_and_takes_the_text_literally(user, page, qtbot):
    user.type(page.editor, "a.c abc A.C a.c end")
    user.press("Ctrl+F")
    qtbot.keyClicks(QApplication.focusWidget(), "a.c")
    assert page.editor.textCursor().selectionStart() == 0
    for keys, start in (("Return", 8), ("Shift+Return", 0), ("Shift+Return", 12), ("Return", 0)):
        user.press(keys)
        assert page.editor.textCursor().selectionStart() == start
    assert not page.writing.finder.missing.isVisible()
    qtbot.keyClicks(page.writing.finder, "x")
    assert page.writing.finder.missing.isVisible()
    page.editor.setPlainText("I didn’t")
    user.type(page.writing.finder, "didn't")
    assert page.editor.textCursor().selectedText() == "didn’t"


def reply(user, page, answer):
    box = next(each for each in page.findChildren(QMessageBox) if each.isVisible())
    user.click(box.button(getattr(QMessageBox.StandardButton, answer)))


def test_the_editor_names_a_code_page_and_saves_in_it(user, page, write, qtbot):
    text = "Dziś jest ładny dzień, a słońce świeci.\n"
    path = write("a.txt", text.encode("cp1250"))
    user.click(page.files.open_button)
    user.choose_file(path)
    assert page.editor.text() == text
    assert "was read as Central European (Windows-1250)" in page.banner.message
    qtbot.keyClicks(page.editor, "x")
    user.press("Ctrl+S")
    assert path.read_bytes() == f"x{text}".encode("cp1250")


def test_a_file_is_saved_as_it_came_and_never_over_anothers_changes(user, page, write, qtbot):
    path = write("a.txt", content := "\ufeffa\xa0wrng\u2028word\r\ngoes\r\n".encode())
    user.click(page.files.open_button)
    user.choose_file(path)
    assert (underlined(page.editor), page.files.name.text()) == (["wrng"], "a.txt")
    qtbot.keyClicks(page.editor, "x")
    assert page.files.name.text() == "a.txt (edited)"
    user.press("Ctrl+S")
    assert (path.read_bytes(), page.files.name.text()) == (content.replace(b"a", b"xa"), "a.txt")
    path.write_bytes(b"theirs")
    user.click(page.files.save_button)
    assert (path.read_bytes(), "another window or program" in page.banner.message) == (b"theirs", True)


def test_closing_with_edits_that_the_file_lacks_warns_once(user, page, write):
    user.click(page.files.open_button)
    user.choose_file(path := write("a.txt", "one\r\n"))
    user.press("Shift+Return")
    assert not user.window.close()
    user.click(page.banner.button)
    assert (path.read_bytes(), page.banner.message) == (b"\r\none\r\n", "")


def test_it_asks_before_discarding_text(user, page, write, tmp_path):
    user.type(page.editor, "my words")
    user.click(page.files.new_button)
    reply(user, page, "Cancel")
    user.click(page.files.open_button)
    user.choose_file(write("a.bin", bytes(range(256))))
    reply(user, page, "Discard")
    assert (page.editor.text(), "a.bin" in page.banner.message) == ("my words", True)
    user.click(page.files.new_button)
    reply(user, page, "Save")
    user.choose_file(tmp_path / "kept")
    assert (page.editor.text(), (tmp_path / "kept.txt").read_bytes()) == ("", b"my words")
    user.type(page.editor, "other words")
    user.click(page.files.new_button)
    reply(user, page, "Discard")
    assert (page.editor.text(), (tmp_path / "kept.txt").read_bytes()) == ("", b"my words")
