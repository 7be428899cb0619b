import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices

from nlpstudio.core import manual
from nlpstudio.model.tabs import TAB_KEYS
from nlpstudio.ui import manual_viewer, theme
from nlpstudio.ui.manual import TAB_PAGES

FILLER = "A line of text.\n\n" * 40
PAGES = {
    "README.md": "# Manual\n\n## Pets\n\n[Cats](corpus.md) and [Dogs](more/dogs.md)",
    "corpus.md": "# Cats\n\nSee [barking](more/dogs.md#barking) or [the web](https://example.org/cats).",
    "more/dogs.md": f"# Dogs\n\n![A dog](../dog.png)\n\n{FILLER}## Barking\n\nA growl.\n\n{FILLER}",
}


@pytest.fixture
def viewer(user, corpus_page, write, tmp_path, monkeypatch):
    """A manual of three pages, opened with its key from the Corpus tab."""
    for name, text in PAGES.items():
        write(name, text)
    (tmp_path / "dog.png").write_bytes((manual.FOLDER / "images" / "corpus.png").read_bytes())
    for module in (manual, manual_viewer):
        monkeypatch.setattr(module, "FOLDER", tmp_path.resolve())
        monkeypatch.setattr(module, "CONTENTS", tmp_path.resolve() / "README.md")
    user.press("Ctrl+Shift+M")
    user.qtbot.waitUntil(user.window.manual.viewer.isActiveWindow)
    return user.window.manual.viewer


def place_of(browser, text):
    cursor = browser.document().find(text)
    cursor.setPosition(cursor.selectionStart() + 2)
    return browser.cursorRect(cursor).center()


def is_in_view(browser, text):
    return browser.viewport().rect().contains(place_of(browser, text))


def test_reading_the_manual(user, viewer, monkeypatch):
    browser, contents = viewer.browser, viewer.contents
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    assert contents.currentItem().text(0) == "Cats"
    assert not viewer.back.isEnabled()

    user.click(browser.viewport(), place_of(browser, "barking"))
    assert is_in_view(browser, "growl")
    assert contents.currentItem().text(0) == "Barking"
    assert browser.horizontalScrollBar().maximum() == 0  # the picture is wider than the page
    assert browser.document().findBlockByNumber(1).layout().boundingRect().height() > 200

    user.click(viewer.back)
    assert opened == []
    user.click(browser.viewport(), place_of(browser, "the web"))
    assert opened == [QUrl("https://example.org/cats")]
    user.click(viewer.forward)
    assert is_in_view(browser, "growl")

    user.click(contents.viewport(), contents.visualItemRect(contents.topLevelItem(0)).center())
    assert browser.toPlainText().startswith("Manual")

    user.press("Ctrl+F")
    user.qtbot.keyClicks(viewer.search_field, "growls")
    assert browser.toPlainText().startswith("Nothing was found")
    user.qtbot.keyClick(viewer.search_field, Qt.Key.Key_Backspace)
    assert "Dogs › Barking" in browser.toPlainText()
    user.qtbot.keyClick(viewer.search_field, Qt.Key.Key_Return)
    assert [mark.cursor.selectedText() for mark in browser.extraSelections()] == ["growl"]

    size = browser.document().defaultFont().pointSizeF()
    user.window.appearance.set_theme("dark")
    user.press("Ctrl+=")
    assert browser.document().defaultFont().pointSizeF() > size
    assert theme.DARK.accent in browser.document().defaultStyleSheet()
    assert is_in_view(browser, "growl")
    user.press("Ctrl+0")
    user.window.appearance.set_theme("system")

    user.window.close()
    user.qtbot.waitUntil(viewer.isHidden)


def test_every_tab_has_a_page():
    assert list(TAB_PAGES) == TAB_KEYS
    assert all((manual.FOLDER / name).is_file() for name in TAB_PAGES.values())
