import pytest
from PySide6.QtCore import Qt

from tests.texts import FOODS
from tests.ui.reading import cells, tile


@pytest.fixture
def page(user, corpus_page):
    return user.visit("lm")


def pick_smoothing(user, page, key):
    page.smoothing.setCurrentIndex(page.smoothing.findData(key))
    user.wait()


def test_next_words_follow_the_typed_context(user, page):
    user.type(page.context, "We ate some")
    assert set(cells(page.table, 0)[:4]) == set(FOODS)
    assert "Order 3: “ate some" in page.working.text()
    first = cells(page.table, 0)[0]
    user.click_row(page.table, 0, double=True)
    assert page.context.text() == f"We ate some {first}"
    assert cells(page.table, 0)[0] == "for"


def test_order_and_smoothing_move_the_perplexity(user, page, qtbot):
    trigram = float(tile(page, "perplexity"))
    assert 2 ** float(tile(page, "entropy").split()[0]) == pytest.approx(trigram, rel=1e-3)
    user.click(page.order.group.button(1))
    assert float(tile(page, "perplexity")) > 4 * trigram
    user.click(page.order.group.button(5))
    pick_smoothing(user, page, "add-alpha")
    counts, small_alpha = page.trained.model.counts, float(tile(page, "perplexity"))
    qtbot.keyClick(page.alpha, Qt.Key.Key_End)
    user.wait()
    assert float(tile(page, "perplexity")) > small_alpha
    assert page.trained.model.counts is counts


@pytest.mark.parametrize(
    ("smoothing", "working"),
    [("mle", "P = c/C = 9/9 = 1"), ("add-one", "(9 + 1)/(9 + 1 × 4) = 0.7692"), ("modified-kneser-ney", "(9 − 1.5)/9")],
)
def test_the_working_holds_the_real_counts(user, corpus_page, page, smoothing, working):
    corpus_page.opener.open_text("a b\n" * 10)
    pick_smoothing(user, page, smoothing)
    user.type(page.context, "a")
    user.tick(page.at_start)
    assert working in page.working.text()
    for each in page.tiles.tiles.values():
        user.click(each)
        assert "=" in page.working.text()


def test_infinite_perplexity_is_explained(user, corpus_page, page):
    corpus_page.opener.open_text("a b\nc d")
    pick_smoothing(user, page, "mle")
    assert (tile(page, "perplexity"), tile(page, "unknown")) == ("∞", "66.67%")
    assert "probability 0" in page.banner.message


def test_a_single_sentence_still_predicts(user, corpus_page, page):
    corpus_page.opener.open_text("to be or not to be")
    user.type(page.context, "not to")
    assert cells(page.table, 0)[0] == "be"
    assert "single sentence" in page.banner.message


def test_a_new_corpus_marks_the_tab_stale_until_it_is_shown(user, corpus_page, page):
    user.visit("corpus")
    corpus_page.opener.open_text("Hello world. " * 20)
    user.wait()
    assert user.window.tabs.tabText(1) == "Language model (stale)"
    user.visit("lm")
    assert user.window.tabs.tabText(1) == "Language model"
    assert {"hello", "world"} < set(cells(page.table, 0))
