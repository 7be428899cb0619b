import threading

import pytest
from PySide6.QtCore import Qt

from nlpstudio.model.lm import scores
from nlpstudio.ui.widgets.controls import Fold
from nlpstudio.ui.widgets.output import Status
from tests.texts import ANIMALS, FOODS
from tests.ui.reading import cells, tile


@pytest.fixture
def page(user, corpus_page):
    return user.visit("lm")


def pick(user, picker, key):
    picker.pick(key)
    user.wait()
    assert picker.currentData() == key


def view(user, page, title):
    bar = page.views.tabBar()
    user.click(bar, bar.tabRect(page.views.titles.index(title)).center())
    return page.views.current()


def open_text(user, corpus_page, text):
    corpus_page.opener.open_text(text)
    user.wait()


def undo(user):
    description = user.window.workspace.history.done[-1].description
    user.window.workspace.undo()
    user.wait()
    return description


def perplexity(page):
    return float(tile(page, "perplexity").replace(",", ""))


def test_next_words_follow_the_typed_context(user, page):
    context, model = page.view.context, page.scores.value.trained
    example = context.text()
    user.type(context, "We ate some")
    assert set(cells(page.table, 0)[:4]) == set(FOODS)
    assert "Order 3: “ate some" in page.working.text()
    first, second = cells(page.table, 0)[:2]
    user.click_row(page.table, 0, double=True)
    assert (context.text(), cells(page.table, 0)[0]) == (f"We ate some {first}", "for")
    assert page.view.result.trained is model
    assert undo(user) == "going on with a word"
    user.click_row(page.table, 1)
    pick(user, page.panel.method, "katz")
    assert page.working.text().startswith(f"“{second}” after")
    undo(user)
    assert (undo(user), context.text()) == ("the change of “Context”", example)


def test_a_slider_moves_the_perplexity_without_recounting(user, page, qtbot):
    trigram = perplexity(page)
    assert 2 ** float(tile(page, "entropy").split()[0]) == pytest.approx(trigram, rel=1e-3)
    user.click(page.panel.order.group.button(1))
    assert perplexity(page) > 4 * trigram
    user.click(page.panel.order.group.button(6))
    pick(user, page.panel.method, "add-alpha")
    trained, tuned = page.scores.value.trained, perplexity(page)
    assert page.panel.alpha.value == trained.tuned.alpha
    user.click_row(view(user, page, "Sentence").table, 1)
    user.click(page.tiles.tiles["perplexity"])
    qtbot.keyClick(page.panel.alpha.slider, Qt.Key.Key_End)
    user.wait()
    assert perplexity(page) > tuned
    assert page.working.text().startswith("Perplexity")
    assert page.scores.value.trained.model.counts is trained.model.counts
    user.window.workspace.undo()
    assert (page.scores.status, perplexity(page), page.panel.alpha.value) == (Status.READY, tuned, trained.tuned.alpha)
    user.tick(page.panel.automatic)
    assert (page.settings.alpha, perplexity(page)) == (trained.tuned.alpha, tuned)

    pick(user, page.panel.method, "interpolation")
    tuned = perplexity(page)
    for _ in range(5):
        qtbot.keyClick(page.panel.weights[1].slider, Qt.Key.Key_PageUp)
    user.wait()
    weights = page.scores.value.trained.model.smoother.weights
    assert (sum(weights), weights[1]) == (pytest.approx(1), pytest.approx(0.5, abs=0.02))
    assert perplexity(page) > tuned
    user.tick(page.panel.automatic)
    assert perplexity(page) == tuned


def test_a_cancelled_split_leaves_the_old_perplexity_marked_out_of_date(user, page, monkeypatch):
    before, release, train = perplexity(page), threading.Event(), scores.train_model

    def slow(setup, progress):
        release.wait()
        progress(0, "Training")
        return train(setup, progress)

    monkeypatch.setattr(scores, "train_model", slow)
    page.test_share.setValue(40)
    page.cancel()
    release.set()
    user.visit("corpus")
    user.visit("lm")
    assert (perplexity(page), page.scores.is_dimmed, page.export_button.isEnabled()) == (before, True, False)
    assert page.out_of_date.message.startswith("Out of date")
    user.click(page.out_of_date.button)
    assert perplexity(page) != before
    assert (page.scores.is_dimmed, page.out_of_date.message) == (False, "")


def test_a_toy_is_trained_on_whole_under_stated_conventions(user, corpus_page, page):
    open_text(user, corpus_page, "<s> I am Sam </s>\n<s> Sam I am </s>\n<s> I do not like green eggs and ham </s>")
    pick(user, page.panel.method, "mle")
    user.type(page.view.context, "I")
    assert "2/3 = 0.6667" in page.working.text()
    assert page.title.text().endswith("with ⟨unk⟩ and ⟨/s⟩  ·  V = 12") and page.tiles.isHidden()
    user.click(page.findChildren(Fold)[1].toggle)
    user.tick(page.unknown)
    assert "no unknown word  ·  with ⟨/s⟩  ·  V = 11" in page.title.text()
    page.vocabulary_size.setValue(50)
    user.wait()
    assert page.title.text().endswith("V = 50, given")
    page.train_on_all.click()
    user.wait()
    assert page.tiles.isVisible()
    user.click(page.remarks.button)
    assert page.sizes.text().startswith("3 sentences to train on")
    assert undo(user) == "training on all of the text"
    user.click(page.remarks.button)
    user.visit("corpus")
    open_text(user, corpus_page, "Hello world. " * 30)
    user.visit("lm")
    assert page.sizes.text() == "24 sentences to train on, 3 held out for tuning, and 3 to test on."
    assert {"hello", "world"} < set(cells(page.table, 0))


@pytest.mark.parametrize(
    ("text", "unit", "method"),
    [
        (None, "words", "mle"),
        ("one", "words", "mle"),
        ("$$ <s> a\n" * 12, "characters", "kneser-ney"),
        (None, "pieces", "katz"),
    ],
)
def test_every_view_draws_or_says_why_not(user, corpus_page, page, text, unit, method):
    if text:
        open_text(user, corpus_page, text)
    page.restore({"unit": unit, "method": method})
    for title in page.views.titles[:-1]:  # those under GPT have tests of their own
        shown = view(user, page, title)
        picker = getattr(shown, "topic", None)
        for index in range(picker.count() if picker else 1):
            if picker:
                picker.setCurrentIndex(index)
                user.wait()
            assert shown.plot.up_to_date or shown.plot.message.endswith(".")
            if shown.plot.chart and len(shown.plot.chart.ids):
                thing = int(shown.plot.chart.ids[-1])
                assert shown.plot.chart.describe(thing) and len(shown.plot.chart.caption) > 1
                shown.plot.chosen.emit(thing)
                assert page.working.text()
    for key in page.scores.value.figures:
        page.tiles.tiles[key].click()
        assert page.working.text()


def test_smoothing_says_when_the_typed_counts_have_no_ngrams_of_the_chosen_length(user, page):
    smoothing = view(user, page, "Smoothing")
    assert smoothing.note.text() == ""
    page.use_counts.click()
    page.counts.setPlainText("carp 10, perch 3, trout 1")
    user.wait()
    assert smoothing.note.text() == "The typed counts stop at unigrams."
    pick(user, smoothing.length, "1")
    assert smoothing.note.text() == ""


def test_an_order_that_the_typed_counts_lack_shows_no_weight(user, page):
    page.form.edit(method="interpolation", order=4)
    page.use_counts.click()
    page.counts.setPlainText("carp 10, perch 3, trout 1")
    user.wait()
    weights = [dial.value for dial in page.panel.weights[:5]]
    assert weights[2:] == [0, 0, 0]
    assert sum(weights) == pytest.approx(1)


def test_typed_counts_in_the_grid(user, page, tmp_path):
    grid = view(user, page, "Grid")
    assert page.tiles.isHidden()
    pick(user, page.panel.method, "add-one")
    page.use_counts.click()
    page.counts.setPlainText("C(i) = 2533, C(i want) = 827, V = 1446")
    user.wait()
    assert page.sizes.text().startswith("Read the counts of 1 unigram and 1 bigram")
    user.click(grid.plot, grid.plot.position(-4).toPoint())
    assert page.working.text().startswith("“i” after “i”")
    user.click(grid.plot, grid.plot.position(-3).toPoint())
    pick(user, grid.topic, "reconstituted")
    pick(user, grid.beside, "")
    assert "× 2,533 = 527.1" in page.working.text()
    page.save_figure()
    user.choose_file(tmp_path / "grid.svg")
    assert "From typed counts" in (tmp_path / "grid.svg").read_text("utf-8")


def test_tokens_and_rows_show_their_working(user, page):
    sentence = view(user, page, "Sentence")
    user.type(sentence.sentence, "The cat ate zebra")
    assert cells(page.table, 1) == ["the", "cat", "ate", "zebra", "⟨/s⟩"]
    user.click(sentence.plot, sentence.plot.position(1).toPoint())
    assert page.working.text().startswith("“cat” after “⟨s⟩ the”")
    user.click(sentence.chain_button)
    assert "P(the | ⟨s⟩) × P(cat | ⟨s⟩ the)" in page.working.text()

    generate = view(user, page, "Generate")
    user.click(generate.more_button)
    user.click_row(page.table, 2)
    assert page.working.text().startswith("The chain rule")
    user.click(generate.plot, generate.plot.position(1).toPoint())
    assert page.working.text().startswith(f"“{cells(page.table, 0)[2].split()[1]}” after")
    assert (undo(user), generate.seed.value()) == ("generating more", 1)

    user.type(view(user, page, "Rank").alternatives, "the rice ran")
    assert cells(page.table, 0) == ["the rice ran"]
    user.type(view(user, page, "Classes").word, "Goat")
    assert set(ANIMALS) <= set(cells(page.table, 1)[page.table.view.currentIndex().row()].split())


def test_files_of_classes_and_of_models(user, page, write, tmp_path):
    ours = perplexity(page)
    view(user, page, "Classes")
    user.qtbot.keyClick(page.panel.class_source, Qt.Key.Key_End)
    assert page.panel.class_source.currentData() == "induced"  # until a file is chosen
    user.choose_file(write("classes.csv", "word,class\ncat,pet\ndog,pet\n"))
    assert cells(page.table, 0) == ["(unlisted)", "pet"]

    view(user, page, "Next word")
    user.click(page.findChild(Fold).toggle)
    page.export_button.click()
    user.choose_file(tmp_path / "farm")
    page.import_button.click()
    user.choose_file(tmp_path / "farm.arpa")
    assert (page.title.text(), perplexity(page)) == ("farm.arpa, order 3", pytest.approx(ours))
    assert "does not compare" in page.remarks.message
    user.click_row(page.table, 0)
    assert "is listed" in page.working.text()
    assert undo(user) == "importing “farm.arpa”"
    assert page.panel.method.findData("imported") == -1
    assert page.title.text().startswith("Modified Kneser-Ney, order 3")
