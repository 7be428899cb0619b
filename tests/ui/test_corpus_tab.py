import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.texts import PICTURE
from tests.ui.reading import cells, tile


def test_the_window_opens_on_the_sample(user):
    page = user.start()
    tabs = user.window.tabs
    assert [tabs.tabText(i) for i in range(5)] == ["Corpus", "Language model", "Spelling", "Alignment", "Embeddings"]
    assert user.window.windowTitle() == "State of the Union addresses — NLP Studio"
    assert cells(page.table, 1)[:2] == ["the", "of"]
    assert page.picture.up_to_date
    assert "Zipf's law" in page.working.text()


def test_opening_files_and_a_folder(user, corpus_page, write):
    book = write("shelf/book.txt", "One fish. Two fish.")
    user.press("Ctrl+O")
    user.choose_file(book)
    assert [tile(corpus_page, key) for key in ("tokens", "types", "sentences")] == ["4", "3", "2"]
    write("shelf/more.txt", "Red fish."), write("shelf/photo.txt", PICTURE)
    user.press("Ctrl+Shift+O")
    user.choose_file(book.parent)
    assert tile(corpus_page, "tokens") == "6"
    assert "Skipped photo.txt: is not plain text" in corpus_page.banner.message


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")  # Qt 6.9 has only this constructor
def test_dropping_a_file_on_another_tab(user, corpus_page, write):
    user.visit("alignment")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(write("dropped.txt", "Just three words"))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPoint(500, 300), *how))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(500, 300), *how))
    user.wait()
    assert corpus_page.isVisible()
    assert tile(corpus_page, "tokens") == "3"


def test_pasted_markup_and_dollars_stay_as_typed(user, corpus_page):
    user.tick(corpus_page.opener.options["punctuation"])
    QApplication.clipboard().setText("$$ $$ $$ <s> <s> <unk>")
    corpus_page.table.view.setFocus()
    user.press("Ctrl+V")
    assert cells(corpus_page.table, 1) == ["$$", "<s>", "<unk>"]
    user.click_row(corpus_page.table, 1)
    assert "P = f/N = 2/6 = 0.3333" in corpus_page.working.text()


def test_typing_a_corpus(user, corpus_page):
    user.press("Ctrl+N")
    dialog = QApplication.activeModalWidget()
    user.type(dialog.editor, "to be or not to be")
    user.click(dialog.use_button)
    assert cells(corpus_page.table, 2) == ["2", "2", "1", "1"]


@pytest.mark.parametrize(("content", "cause"), [(b"", "is empty"), (PICTURE, "binary"), (None, "could not be read")])
def test_a_bad_file_is_named_and_the_corpus_stays(user, corpus_page, write, tmp_path, content, cause):
    before = corpus_page.settings
    corpus_page.opener.open_paths([tmp_path / "bad.txt" if content is None else write("bad.txt", content)])
    user.wait()
    assert "bad.txt" in corpus_page.banner.message
    assert cause in corpus_page.banner.message
    assert corpus_page.settings is before
    assert corpus_page.title.text() == "farm.txt"


def test_a_bad_file_at_the_start_falls_back_to_the_sample(user, write):
    page = user.start(write("bad.txt", ""))
    assert "bad.txt: is empty" in page.banner.message
    assert page.title.text() == "State of the Union addresses"


def test_hovering_names_a_word_and_clicking_explains_it(user, corpus_page):
    plot = corpus_page.picture
    user.hover(plot, plot.position(0).toPoint())
    assert plot.chart.describe(plot.hovered).startswith("the\nrank 1")
    user.click(plot, plot.position(2).toPoint())
    assert corpus_page.table.view.currentIndex().row() == 2
    assert "rank 3" in corpus_page.working.text()
    user.click(corpus_page.tiles.tiles["sentences"])
    assert "N/S = 9,000/1,500 = 6" in corpus_page.working.text()


def test_the_table_sorts_filters_copies_and_saves(user, corpus_page, tmp_path):
    table, header = corpus_page.table, corpus_page.table.view.horizontalHeader()
    user.press("Ctrl+F")
    user.type(QApplication.focusWidget(), "AT")
    user.click(header.viewport(), QPoint(header.sectionPosition(1) + 20, 8))
    assert cells(table, 1) == ["ate", "cat", "goat"]
    user.click_row(table, 1)
    user.press("Ctrl+C")
    assert [line.split("\t")[1] for line in QApplication.clipboard().text().splitlines()] == ["cat"]
    user.press("Ctrl+Shift+T")
    user.choose_file(tmp_path / "words")
    assert (tmp_path / "words.xlsx").read_bytes().startswith(b"PK")
    user.press("Ctrl+Shift+T")
    user.choose_file(tmp_path / "words.csv")
    saved = (tmp_path / "words.csv").read_text(encoding="utf-8-sig").splitlines()
    assert [line.split(",")[1] for line in saved] == ["Word", "ate", "cat", "goat"]


@pytest.mark.parametrize("tab", ["corpus", "alignment"])
def test_figures_save_in_three_formats(user, corpus_page, tmp_path, tab):
    user.visit(tab)
    for ending, signature in {"png": b"\x89PNG", "svg": b"<svg", "pdf": b"%PDF"}.items():
        user.press("Ctrl+Shift+F")
        user.choose_file(tmp_path / f"figure.{ending}")
        assert signature in (tmp_path / f"figure.{ending}").read_bytes()[:400]


def test_a_word_leads_to_the_other_tabs_and_back(user, corpus_page):
    user.click_row(corpus_page.table, 0)
    viewport = corpus_page.table.view.viewport()
    QApplication.sendEvent(viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(9, 9), QPoint(9, 9)))
    user.pick("What comes after “the”")
    assert user.window.pages["lm"].views.current().context.text() == "the"
    user.window.workspace.show_words("corpus", "Goat")
    user.wait()
    assert set(cells(corpus_page.table, 1)) == {"goat"}
