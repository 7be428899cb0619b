import itertools

import pytest

from nlpstudio.ui import theme
from nlpstudio.ui.widgets.charts import blank_axes
from nlpstudio.ui.widgets.controls import Fold
from tests.texts import ANIMALS
from tests.ui.reading import cells


@pytest.fixture
def page(user, corpus_page):
    return user.visit("embeddings")


def test_neighbours_are_listed_plotted_and_explained(user, page):
    user.type(page.word, "Cat")
    assert set(cells(page.table, 0)[:3]) == set(ANIMALS[1:])
    assert page.plot.up_to_date
    assert "cos θ" in page.working.text()
    nearest = cells(page.table, 0)[0]
    user.click_row(page.table, 0, double=True)
    assert page.word.text() == nearest


def test_names_on_the_map_do_not_collide(page):
    axes = blank_axes(page.plot.chart, theme.LIGHT, (440, 500), 13, 1)
    page.plot.chart.draw(axes, theme.LIGHT)
    boxes = [text.get_window_extent().padded(-1) for text in axes.texts]
    assert len(boxes) == 16
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))


def test_a_word_without_a_vector_says_why(user, page):
    user.type(page.word, "zebra")
    assert "does not occur" in page.plot.message
    user.click(page.findChild(Fold).toggle)
    user.type(page.settings["min_count"], "300")
    user.click(page.train_button)
    user.type(page.word, "cat")
    assert "occurs only" in page.plot.message


def test_cancel_keeps_the_old_vectors_and_marks_them_stale(user, corpus_page, page, qtbot):
    before = page.trained
    page.settings["epochs"].setValue(1000)
    corpus_page.opener.open_sample()
    qtbot.waitUntil(
        lambda: page.job_bar.isVisible() and page.job_bar.text.text().startswith("Training"), timeout=60_000
    )
    user.click(page.job_bar.cancel_button)
    assert page.trained is before
    assert "stale" in page.banner.message
    assert user.window.tabs.tabText(4) == "Embeddings (stale)"
    page.settings["epochs"].setValue(1)
    user.click(page.banner.button)
    assert page.trained.whole is user.window.workspace.corpus
    assert (page.banner.message, user.window.tabs.tabText(4)) == ("", "Embeddings")


def test_saving_the_vectors(user, page, tmp_path):
    user.click(page.save_button)
    user.choose_file(tmp_path / "farm")
    assert (tmp_path / "farm.vec").read_text(encoding="utf-8").startswith("23 100\nthe ")
