import pytest

from nlpstudio.core.caching import CACHE
from nlpstudio.ui.widgets.output import Status
from tests.texts import two_topics
from tests.ui.reading import cells


@pytest.fixture
def page(user, corpus_page, monkeypatch):
    monkeypatch.setattr("nlpstudio.ui.spelling.dictionary_picker.installed_dictionaries", list)
    return user.visit("spelling")


def test_undoing_a_setting_is_drawn_at_once_and_keeps_the_text(user, page, qtbot):
    user.type(page.editor, "Who thaught you that?")
    user.click(page.problems.next_button)
    page.panel.corrector.pick("simple")
    user.wait()
    assert cells(page.table, 0)[0] == "thought"
    page.panel.corrector.setFocus()
    assert user.window.describe_step("Undo") == "the change of “Corrector”"
    user.window.step_back("Undo")
    assert (cells(page.table, 0)[0], page.check.status) == ("taught", Status.READY)
    user.window.step_back("Redo")
    qtbot.keyClicks(page.editor, "taught")  # and no pause
    user.window.step_back("Undo")
    assert (page.settings.corrector, page.settings.text) == ("context", "Who taught you that?")
    assert (page.editor.text(), page.workspace.history.done) == (page.settings.text, [])


def test_typing_leaves_only_the_check_on_show_and_the_one_before_in_the_cache(user, page, qtbot):
    calls = []
    for key in "abcd":
        qtbot.keyClicks(page.editor, key)
        user.wait()
        calls.append(page.check.shown.call)
    assert [CACHE.find(call) is not None for call in calls] == [False, False, True, True]


def test_a_cancelled_check_leaves_no_count_of_the_text_before(user, page, qtbot):
    qtbot.keyClicks(page.editor, "zorb ")
    page.flush()
    page.cancel()
    user.wait()
    assert (page.title.text(), page.check.is_dimmed, page.out_of_date.isVisible()) == ("Spelling", True, True)
    user.type(page.editor, "teh cat")
    assert (page.title.text(), page.out_of_date.isVisible()) == ("1 non-word in 2 words", False)


def test_the_list_of_problems_leads_to_each_and_hints_can_be_turned_off(user, page):
    user.type(page.editor, "It is wrng, and took longer then we expected.")
    table = page.problems.table
    assert (cells(table, 0), cells(table, 1)) == (["wrng", "then"], ["non-word", "hint"])
    user.click_row(table, 1)
    assert (page.editor.textCursor().selectedText(), cells(page.table, 0)[:2]) == ("then", ["than", "then"])
    user.click_row(page.table, 1)
    assert ("“then” as typed" in page.working.text(), page.writing.replace_button.isEnabled()) == (True, False)
    user.tick(page.panel.hints)
    assert cells(table, 0) == ["wrng"]


def test_a_model_of_the_language_model_tab_can_give_the_context(user, write):
    user.start(write("a.txt", "We recieve the cot. The cot is red. " * 40))
    user.visit("lm")
    page = user.visit("spelling")
    user.type(page.editor, "We recieve it. The cvt is red.")
    user.press("Shift+F7")
    assert cells(page.table, 0)[0] != "cot"
    page.panel.model.setFocus()
    user.press("Down")  # the transformer
    user.press("Down")
    assert (cells(page.table, 0)[0], cells(page.problems.table, 0)) == ("cot", ["recieve", "cvt"])


def test_what_the_language_model_tab_lends_comes_back_without_a_visit_to_it(user, write):
    user.start(write("farm.txt", two_topics()))

    def scores():
        (page := user.visit("spelling")).restore({"Evaluate": {"typos": 20}, "view": "Evaluate"})
        user.wait()
        return [cells(page.table, column) for column in range(3)]

    for changes in ({"seed": 7, "test_share": 30}, {"method": "add-alpha"}, {"method": "katz", "unit": "characters"}):
        user.window.workspace.edit(("lm",), changes, "a change")
    user.visit("spelling").panel.model.setCurrentText("Add-alpha, order 3, on farm.txt")
    before = scores()
    assert [perplexity != "–" for perplexity in before[1][-3:]] == [False, True, True]
    user.start(remembering=True)
    assert (scores(), "lm" in user.window.pages) == (before, False)
    assert user.window.pages["spelling"].check.value.checked.suggester.context.model.name.startswith("Add-alpha")


def test_a_dictionary_and_a_retrained_channel_can_be_undone(user, page, write):
    user.click(page.panel.load_button)
    user.choose_file(write("de.txt", "die\nKatzen\nGrößen\n"))
    page.editor.setPlainText("die Katzen cat Grösen.")
    view = page.views.visit("Channel")
    user.wait()
    assert (cells(page.problems.table, 0), page.panel.model.currentText()) == (["cat", "Grösen"], "Context: none")
    assert (page.title.text(), view.plot.chart.name) == ("How words are mistyped", "letter confusions")
    user.click(view.retrain_button)
    user.choose_file(write("errors.csv", "typed,meant\n" + "kaqzen,katzen\n" * 50))
    assert (cells(view.table, 1)[0].count("q"), "50 errors" in page.banner.message) == (1, True)
    user.click(view.reset_button)
    assert (page.workspace.shared.channel, view.reset_button.isVisible()) == (None, False)
    page.workspace.undo()
    assert cells(view.table, 1)[0].count("q") == 1
    page.workspace.undo()
    assert page.workspace.history.done[-1].description == "loading the dictionary “de”"
    page.workspace.undo()
    user.wait()
    assert (page.panel.dialect.count(), page.panel.dialect.currentText()) == (3, "American or British")
    assert "Katzen" in cells(page.problems.table, 0)


def test_evaluation_on_typos_and_on_a_file(user, page, write):
    page.restore({"Evaluate": {"typos": 20}, "view": "Evaluate"})
    user.wait()
    view = page.views.current()
    assert "Kneser-Ney trigram" in cells(view.table, 0)
    assert len(view.plot.chart.ids) >= 6
    assert page.working.text().startswith(cells(view.table, 0)[view.table.current])
    user.click(view.open_button)
    user.choose_file(write("errors.txt", "teh->the\nnessecary->necessary\n"))
    assert (cells(view.table, 2)[:2], view.count.isEnabled()) == (["50.0%", "100.0%"], False)
    user.click_row(view.table, 0)
    assert "nessecary" in page.working.text()
    page.workspace.undo()
    assert (view.source.count(), view.count.isEnabled(), view.result.are_injected) == (1, True, True)


def test_the_users_own_words_are_read_again_when_the_tab_is_shown(user, page, home):
    user.type(page.editor, "zorblat")
    user.visit("corpus")
    (home / "dictionary.txt").write_text("zorblat\n", encoding="utf-8")
    user.window.desk.saved = user.window.desk.settings()
    user.visit("spelling")
    assert (len(page.editor.marks), user.window.desk.is_unsaved) == (0, False)


def test_an_example_takes_the_cursor_to_its_first_problem(user, page, qtbot):
    user.type(page.editor, "My own wrds")
    qtbot.keyClicks(page.editor, ".")  # and no pause
    for _ in range(2):
        page.restore({"example": "I never thaught so."})
        user.wait()
        assert (page.editor.text(), cells(page.table, 0)[0]) == ("My own wrds.\n\nI never thaught so.", "thought")
        user.press("Ctrl+Home")
