"""Searching, trends and profiles in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.ui.reading import cells
from tests.ui.test_corpus_views import choose, view

YEARS = 1920, 1921, 1930, 1931, 1932, 1953, 1954, 1955


@pytest.fixture
def page(user, write):
    rows = [f"We love {'free' if year > 1950 else 'good'} people. They help young people.,{year}\n" for year in YEARS]
    return user.start(write("speeches.csv", "text,year\n" + "".join(rows)))


def test_from_the_builder_to_the_lines_of_one_form(user, page):
    concordance = view(user, page, "Concordance")
    assert not page.tiles.isVisible()
    user.click(concordance.build_button)
    dialog = QApplication.activeModalWidget()
    user.type(dialog.rows[1].text, "people")
    user.click(dialog.search_button)
    assert (concordance.query.text(), concordance.total.text()) == ('[tag="JJ"] [word="people"%c]', "16 hits")
    assert "automatic" in concordance.summary.text()
    user.tick(concordance.frequencies_box)
    user.click_row(concordance.frequencies, cells(concordance.frequencies, 0).index("free people"))
    assert cells(concordance.table, 1) == ["free people"] * 3
    strip = concordance.plot.chart
    assert strip.locate(strip.ids)[0].tolist() == list(YEARS)
    user.click(concordance.all_button)
    assert concordance.total.text() == "16 hits"


def test_a_point_of_a_trend_shows_its_lines_and_a_riser_its_trend(user, page):
    trends = view(user, page, "Trends")
    user.type(trends.queries, "free")
    user.click(trends.plot, trends.plot.position(5).toPoint())
    assert trends.lines_title.text() == "1 hit for “free”, year 1953"
    assert cells(page.table, 0) == ["We love"]
    choose(user, trends.subject, "Risers and fallers")
    user.click_row(trends.table, trends.table.row_count - 1, double=True)
    assert (trends.queries.text(), cells(page.table, 2)[4:6]) == ("good", ["1", "0"])


def test_with_a_split_each_query_has_a_panel_whose_points_show_their_lines(user, write):
    rows = [f"We love free people and good people.,{year},{'AB'[year % 2]}\n" for year in YEARS]
    page = user.start(write("speeches.csv", "text,year,label\n" + "".join(rows)))
    trends = view(user, page, "Trends")
    user.type(trends.queries, "free, people")
    choose(user, trends.split_by, "label")
    free, people = trends.plot.position(0), trends.plot.position(len(YEARS))
    assert free.y() < people.y()  # the first query is above, though it is the rarer
    user.click(trends.plot, people.toPoint())
    assert trends.lines_title.text().startswith("2 hits for “people”")


def test_a_word_of_a_profile_leads_to_as_many_lines(user, page):
    profile = view(user, page, "Profile")
    user.type(profile.word, "people")
    user.click(profile.plot, profile.plot.position(1).toPoint(), double=True)
    assert cells(page.table, 1) == ["good people"] * 5


def test_what_precedes_a_hebrew_match_is_on_its_right(user, write):
    page = user.start(write("a.txt", "ראשון שני שלישי."))
    concordance = view(user, page, "Concordance")
    concordance.query.setText("שני")  # Qt's test keys are ASCII only
    user.wait()
    grid = concordance.table.view
    assert (cells(concordance.table, 0), grid.layoutDirection()) == (["ראשון"], Qt.LayoutDirection.RightToLeft)
    assert grid.columnViewportPosition(0) > grid.columnViewportPosition(1) > grid.columnViewportPosition(2)


def test_the_builder_starts_from_the_typed_query(user, page):
    concordance = view(user, page, "Concordance")
    user.type(concordance.query, '[tag="N.*"] "people"')
    user.click(concordance.build_button)
    dialog = QApplication.activeModalWidget()
    assert dialog.preview.text() == '[tag="N.*"] [word="people"]'
    dialog.reject()
    user.type(concordance.query, "war|peace")
    user.click(concordance.build_button)
    dialog = QApplication.activeModalWidget()
    assert "cannot show the query" in dialog.hint.text()
    dialog.reject()
