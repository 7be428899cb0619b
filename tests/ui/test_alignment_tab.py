import pytest

from nlpstudio.core.alignment.table import MAX_SYMBOLS


@pytest.fixture
def page(user, corpus_page):
    return user.visit("alignment")


def test_typing_and_costs_update_the_table(user, page):
    assert page.title.text() == "Levenshtein distance: 5"
    user.type(page.source, "cat")
    user.type(page.target, "cut")
    assert [edit.kind for edit in page.strip.edits] == ["match", "substitute", "match"]
    user.type(page.costs["substitution"], "3")
    assert page.title.text() == "Weighted Levenshtein distance: 2"
    assert page.summary.text().endswith("1 deletion (D), 1 insertion (I)")


def test_a_cell_shows_its_recurrence(user, page):
    user.click(page.grid, page.grid.cell_rect(1, 1).center().toPoint())
    assert "Substitute “e” for “i”  ✓" in page.working.text()
    assert "D(1, 1) = min(1, 2, 2) = 1" in page.working.text()
    user.press("Up")
    assert "D(0, 1) = min(1) = 1" in page.working.text()
    user.click(page.strip, page.strip.edit_rect(3).center().toPoint())
    assert page.grid.selected == (4, 4)


def test_empty_and_overlong_strings(user, page):
    user.type(page.source, "")
    user.type(page.target, "")
    assert page.title.text().endswith(": 0")
    page.source.setText("x" * (MAX_SYMBOLS + 1))
    user.wait()
    assert "limit" in page.banner.message
