import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QLineEdit

from nlpstudio.core.exercises.files import read_mark_scheme
from tests.ui.reading import submenu


def choose(user, text):
    menu = submenu(user.window.menuBar(), "Home&work")
    next(each for each in menu.actions() if each.text().replace("&", "") == text).trigger()
    user.wait()
    return user.window.homework.panel.pages.current()


def pick_file(user, path):
    dialog = next(each for each in user.window.findChildren(QFileDialog) if each.isVisible())
    dialog.findChild(QLineEdit).setText(str(path))
    dialog.accept()
    user.wait()


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))
    user.wait()
    return user.window.homework.panel.pages.current()


@pytest.mark.usefixtures("corpus_page")
def test_homework_is_set_answered_over_a_restart_and_marked(user, write, tmp_path):
    page = choose(user, "Make this view a question")
    assert "cannot become a question" in user.window.homework.panel.host.banner.message
    assert not page.write_button.isEnabled()
    user.window.visit("alignment")
    choose(user, "Make this view a question")
    assert "“intention” into “execution”" in page.preview.text()
    page.questions.findItems("Cohen's kappa", Qt.MatchFlag.MatchExactly)[0].setCheckState(Qt.CheckState.Checked)
    user.click(page.list_button)
    pick_file(user, write("class.txt", "Ada\nBo\n"))
    user.click(page.write_button)
    pick_file(user, tmp_path)
    week = tmp_path / "Homework 1"
    kappa = read_mark_scheme(week / "lecturer" / "marking.nlpmarking").students[1].solutions[0][2]

    page = drop(user, week / "students" / "Bo.nlphomework")
    user.type(page.question.fields[2], kappa.shown)
    page.questions.setCurrentRow(1)
    user.type(page.question.fields[1], "10/2")
    assert page.question.remarks[1].text() == "Read as 5."
    user.start(remembering=True)
    page = choose(user, "Answer an assignment")
    assert page.count.text() == "2 of 5 parts answered"
    user.click(page.save_button)
    pick_file(user, write("in/broken.nlphandin", "{").with_name("bo"))

    page = drop(user, tmp_path / "in")
    assert list(page.marks.rows()) == [("Ada", 0, "No hand-in.", 0, 0, ""), ("Bo", 2, "", 1, 1, "bo.nlphandin")]
    assert "broken.nlphandin is damaged" in page.details.text()
    user.click_row(page.table, 1)
    assert "(b) ✓ “10/2”" in page.details.text()

    page = choose(user, "Practise")
    page.topic.pick("kappa")
    user.wait()
    first = page.exercise
    assert not page.reveal_button.isEnabled() and "Answer:" not in page.working.text()
    user.type(page.question.fields[0], "7")
    user.click(page.check_button)
    assert first.parts[0].hint in page.question.remarks[0].text()
    user.click(page.reveal_button)
    assert f"(c) Answer: {first.parts[2].solution.shown}" in page.working.text()
    user.click(page.next_button)
    for field, part in zip(page.question.fields, page.exercise.parts, strict=True):
        user.type(field, part.solution.shown.replace("−", "-"))
    user.click(page.check_button)
    assert page.exercise is not first and page.score.text().endswith(": 1")
