"""Orders of events that are rare by hand, replayed with the jobs held."""

import pytest
from PySide6.QtWidgets import QApplication

from nlpstudio.core.caching import CACHE
from nlpstudio.core.errors import StudioError
from nlpstudio.model.lesson_screen import Asking
from nlpstudio.model.tabs import TAB_KEYS
from nlpstudio.ui.corpus.language import LanguageControls
from nlpstudio.ui.widgets.board import Board
from tests.ui.commands import lessons
from tests.ui.homework_commands import homework_page
from tests.ui.test_every_job import held, studio

__all__ = ["held", "studio"]  # fixtures


def test_an_undo_that_brings_a_view_back_shows_its_example(held):
    view = held.go_to("corpus", "Trends")
    example = view.queries.text()
    view.queries.setText("cat")
    held.go_to("corpus", "Documents")
    held.window.workspace.undo()
    held.finish()
    assert view.isVisible() and view.queries.text() == example != ""


def test_the_example_of_a_trend_does_not_stay_over_the_risers_and_fallers(held):
    view = held.go_to("corpus", "Trends")
    view.subject.setCurrentIndex(1)
    held.finish()
    assert view.result and view.queries.text() == ""


def test_a_workspace_with_an_earlier_dictionary_can_be_listed(held):
    held.go_to("spelling")
    for name in ("words.dic", "stop.txt"):
        held.page.panel.dialect._load([held.sandbox.file(name)])
        held.finish()
    assert held.page.settings.earlier_dictionaries
    held.window.keeper.saver.save_as()
    held.finish()
    assert not held.bugs and QApplication.activeModalWidget()


def test_the_check_hides_the_cell_that_a_lesson_asks_for_and_only_while_it_asks(held):
    guide = lessons(held)
    guide.start_tour()
    held.finish()
    guide.example.play(next(step for lesson in guide.library.lessons for step in lesson.steps if step.cell))
    held.finish()
    board = held.page.view.findChild(Board)
    asking = board.sheet
    assert isinstance(asking, Asking)
    held.check("while the question is open")
    guide.example.uncover()
    held.check("once it is answered")
    board.set_sheet(asking)
    with pytest.raises(AssertionError, match="board"):
        held.check("if the cell stayed hidden")


def test_a_typed_stop_list_outlasts_a_file_that_was_still_being_read(held):
    controls = held.page.findChild(LanguageControls)
    controls._read([held.sandbox.file("stop.txt")])
    controls._leave_out(("dog",))
    held.finish()
    assert held.page.settings.corpus.open[0].stop_list == ("dog",)


@pytest.mark.parametrize("title", ["Practise", "Set"])
def test_a_homework_question_that_was_stopped_is_dimmed_until_it_is_run_again(held, title):
    page = homework_page(held, title)
    host, output = held.window.homework.panel.host, page.output
    for place, is_cancelled in enumerate([True, False], 1):
        before = output.owner.text()
        CACHE.clear()
        page.topic.setCurrentIndex(place) if title == "Practise" else page.questions.setCurrentRow(place)
        if is_cancelled:
            host.job_bar.cancel()
        else:
            held.scheduler.job_of(output.task).failure = MemoryError()
        held.finish()
        assert output.is_dimmed and output.owner.text() == before and host.stopped.isVisible()
        host.stopped.button.click()
        held.finish()
        assert not output.is_dimmed and output.owner.text() != before and not host.stopped.isVisible()


def test_a_view_and_a_class_list_may_be_read_at_once(held):
    held.go_to("alignment")
    page = homework_page(held, "Set")
    page.read_students(held.sandbox.file("class.txt"))
    page.add_view()
    held.finish()
    assert (len(page.homework().questions), page.homework().students) == (1, ["Ada King"])


def test_a_homework_panel_that_cannot_be_built_says_so(held):
    held.window.homework._on_panel(lambda panel: None)
    held.scheduler.jobs[-1].failure = StudioError("It cannot be done.")
    held.finish()
    assert held.window.frame.banner.message == "It cannot be done."


def test_the_slider_of_a_curve_goes_when_the_curve_does(held):
    view = held.go_to("sentiment", "Domains")
    view.slider.setValue(1)
    assert view.settings.examples > 0
    held.go_to("sentiment", "Review")
    view.form.edit(method="linear")
    held.page.views.visit("Domains")
    assert view.slider.value() == 0 and not view.slider.isEnabled()


@pytest.mark.parametrize("key", TAB_KEYS)
def test_a_view_without_a_result_still_has_a_caption(held, key):
    held.window.pages["corpus"].opener.open_paths([held.sandbox.file("odd.txt")])
    held.finish()
    held.visit(key)  # and none of its jobs may run
    for _ in held.each_view():
        assert held.page.caption("table")[0] == "Table"


def test_a_list_of_classes_shows_no_choice_while_there_is_no_model(held):
    view = held.go_to("sentiment", "Features")
    assert view.label.currentText()
    held.page.form.edit(models=())
    view.form.edit(method="kept")
    held.finish()
    view.label.setCurrentIndex(0)
    held.finish()
    assert (view.result, view.label.currentText()) == (None, "")
