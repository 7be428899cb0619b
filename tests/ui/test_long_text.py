import random

import numpy as np
import pytest
from PySide6.QtGui import QTextCursor

from nlpstudio.ui import positions
from nlpstudio.ui.spelling import long_text

BOOK = "A fine day.\n\n😀 The cat\xa0sat.\n" * 20 + "See teh wrng end"


@pytest.fixture
def page(user, corpus_page, monkeypatch):
    monkeypatch.setattr(long_text, "_PIECE", 50)
    return user.visit("spelling")


def held(editor):
    return editor.document().toRawText().replace("\u2029", "\n")


def test_a_long_text_comes_in_pieces_that_are_no_edits(user, page):
    editor = page.editor
    page.files.show_loose_text(BOOK)
    assert (editor.text(), len(held(editor)) < 100) == (BOOK, True)
    user.wait()
    assert (held(editor), editor.text(), editor.marks.words.tolist()) == (BOOK, BOOK, ["teh", "wrng"])
    assert not (editor.document().isModified() or editor.document().isUndoAvailable() or editor.isReadOnly())
    editor.insertPlainText("Oh. ")
    assert (editor.text(), editor.document().isModified()) == (f"Oh. {BOOK}", True)
    editor.undo()
    assert (editor.text(), editor.document().isModified()) == (BOOK, False)


def test_another_text_replaces_one_that_is_still_coming(user, page):
    page.files.show_loose_text(BOOK)
    page.files.show_loose_text("Short.")
    user.wait()
    assert (held(page.editor), page.editor.text(), page.editor.isReadOnly()) == ("Short.", "Short.", False)


def test_a_word_that_was_ignored_near_the_end_stays_ignored(user, page):
    place = positions.to_qt_positions(BOOK, np.array([BOOK.index("teh")])).item(0)
    page.restore({"text": BOOK, "ignored once": [[place, "teh"]]})
    user.wait()
    assert (page.editor.marks.words.tolist(), page.settings.text) == (["wrng"], BOOK)


def test_the_copy_follows_any_edit(qtbot):
    qtbot.addWidget(box := long_text.LongTextBox("Text", "one\ntwo\n\nthree"))
    chance = random.Random(0)

    def edit():
        ends = [chance.randrange(box.document().characterCount()) for _ in range(2)]
        box.selecting(*ends).insertText("".join(chance.choices("ab \n\n", k=chance.randrange(12))))

    def edit_twice():
        (cursor := QTextCursor(box.document())).beginEditBlock()
        edit(), edit()
        cursor.endEditBlock()

    for action in chance.choices([edit, edit_twice, box.undo, box.redo, box.clear], [9, 9, 9, 5, 1], k=2000):
        action()
        assert box.text() == held(box)


def test_positions_across_slices(monkeypatch):
    monkeypatch.setattr(positions, "_CHARACTERS_A_SLICE", 2)
    assert positions.to_qt_positions("a😀b😀😀c", np.arange(7)).tolist() == [0, 1, 3, 4, 6, 8, 9]
