"""Results follow the settings, or say that they do not; and settings can be undone."""

import threading

from PySide6.QtWidgets import QApplication

from nlpstudio.model.corpus import settings
from nlpstudio.ui.widgets.output import Status
from tests.ui.reading import cells, submenu


def edit_menu(user):
    menu = submenu(user.window.menuBar(), "&Edit")
    menu.aboutToShow.emit()
    return [action.text() for action in menu.actions()[:2]]


def test_a_stopped_result_stays_marked_until_it_is_run_again(user, corpus_page, monkeypatch):
    view = corpus_page.views.visit("N-grams")
    user.wait()
    before, release, real = cells(view.table, 0), threading.Event(), settings.commonest_ngrams

    def slow(*arguments):
        release.wait()
        return real(*arguments)

    monkeypatch.setattr(settings, "commonest_ngrams", slow)
    view.length.pick("2")
    corpus_page.cancel()
    release.set()
    user.wait()
    corpus_page.views.visit("Zipf")
    user.wait()
    assert corpus_page.out_of_date.message == ""
    corpus_page.views.visit("N-grams")
    user.wait()
    assert (cells(view.table, 0), view.output.is_dimmed) == (before, True)
    assert corpus_page.out_of_date.message.startswith("Out of date")
    user.click(corpus_page.out_of_date.button)
    assert (len(cells(view.table, 0)[0].split()), corpus_page.out_of_date.message) == (2, "")


def test_undo_names_its_step_returns_to_it_and_draws_at_once(user, corpus_page):
    view = corpus_page.views.visit("N-grams")
    user.wait()
    before = cells(view.table, 1)
    user.type(view.min_count, "12")
    corpus_page.views.visit("Zipf")
    user.wait()
    assert edit_menu(user) == ["&Undo the change of “Minimum count”", "&Redo"]
    user.window.workspace.undo()
    assert (corpus_page.view, view.min_count.value(), view.output.status) == (view, 2, Status.READY)
    assert cells(view.table, 1) == before
    view.min_count.setFocus()
    user.press("Ctrl+Shift+Z")
    assert view.min_count.value() == 12
    user.press("Ctrl+Z")
    assert view.min_count.value() == 2


def test_a_change_of_corpus_is_undone_with_what_it_reset(user, corpus_page):
    user.type(corpus_page.table.filter, "ca")
    user.click_row(corpus_page.table, 0)
    working = corpus_page.working.text()
    assert "In context" in working
    corpus_page.opener.open_text("Another text.")
    user.wait()
    assert (corpus_page.table.filter.text(), corpus_page.tiles.tiles["tokens"].text()) == ("", "2")
    corpus_page.table.view.setFocus()
    assert edit_menu(user)[0] == "&Undo opening “Pasted text”"
    user.press("Ctrl+Z")
    assert (corpus_page.title.text(), corpus_page.table.filter.text()) == ("farm.txt", "ca")
    assert corpus_page.working.text() == working


def test_the_edit_menu_copies_the_view_as_python_and_its_working_as_latex(user, corpus_page):
    corpus_page.restore({"view": "N-grams", "N-grams": {"length": 2}})
    user.wait()
    user.press("Ctrl+Shift+Y")
    exec(QApplication.clipboard().text(), names := {})
    assert [row[0] for row in names["result"].rows()] == cells(corpus_page.table, 0)
    next(action for action in user.window.actions() if "LaTeX" in action.text()).trigger()
    assert r"\frac{" in QApplication.clipboard().text()
