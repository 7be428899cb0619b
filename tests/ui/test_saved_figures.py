"""Every view's figure and table stand alone once they are saved."""

import io
import re
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import nlpstudio as nlp
from nlpstudio.core.progress import silent
from nlpstudio.model.captions import settings_line
from nlpstudio.model.tabs import TAB_KEYS
from nlpstudio.ui.widgets.plot import Plot
from tests.ui.test_board_exports import compiled, needs_tex, text_of
from tests.ui.test_every_job import held, studio  # noqa: F401 (fixtures)

LONG = "pneumonoultramicroscopicsilicovolcanoconiosis"
NINE = "\n".join(["S -> " + " | ".join(f"A{n} A{n}" for n in range(9)), *(f"A{n} -> '{LONG}'" for n in range(9))])


def saved(page, part, ending, monkeypatch):
    """The file that a picture or a table writes, if it has anything to write."""
    stream = io.BytesIO()
    monkeypatch.setattr(page.saver, "ask", lambda name, formats, prepare: prepare(ending)(stream, silent))
    part.save()
    return stream.getvalue().decode()


def words_in(svg):
    """Qt writes text as text, and matplotlib as a comment before its outline."""
    texts = [each.text or "" for each in ElementTree.fromstring(svg).iter() if each.tag.endswith("}text")]
    return " ".join(" ".join([*texts, *re.findall("<!-- (.*?) -->", svg)]).split())


def words_of_figure(page, monkeypatch):
    """A chart is drawn but not rendered, which would take most of the time."""
    if not isinstance(page.picture, Plot):
        svg = saved(page, page.picture, "svg", monkeypatch)
        return svg and words_in(svg)
    texts = []
    monkeypatch.setattr(Figure, "get_tightbbox", lambda figure: figure.bbox_inches)
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: texts.extend(figure.findobj(Text)))
    saved(page, page.picture, "svg", monkeypatch)
    return " ".join(" ".join(text.get_text() for text in texts).split())


@pytest.mark.parametrize("key", TAB_KEYS)
def test_every_view_names_its_data_and_cuts_nothing(held, key, monkeypatch):  # noqa: F811
    held.visit(key)
    figures = 0
    for _ in held.each_view():
        held.finish()
        page = held.page
        _, *notes = page.caption("figure")
        assert notes, page.view
        if page.picture and (words := words_of_figure(page, monkeypatch)):
            figures += 1
            assert " ".join(notes[0].split()[:3]) in words, page.view
            assert not re.search(r"\w…", words), page.view
    assert figures >= 2


def test_long_labels_and_full_cells_are_saved_whole(held, monkeypatch):  # noqa: F811
    view = held.go_to("syntax", "Parsing", "Chart")
    held.page.restore({"Parsing": {"example": "own", "text": NINE, "sentence": f"{LONG} {LONG}"}})
    held.finish()
    sheet = view.board.sheet
    assert sheet.most_lines * sheet.lanes >= 9
    words = words_in(saved(held.page, view.picture, "svg", monkeypatch)).split()
    assert [words.count(f"A{n}") for n in range(9)] == [2] * 9
    assert f"{LONG}₂" in "".join(words)  # the subscript is a text of its own if it comes from another font
    assert "A8" in saved(held.page, view.listing, "tex", monkeypatch)
    view = held.go_to("syntax", "Parsing", "Trees")
    assert words_in(saved(held.page, view.picture, "svg", monkeypatch)).split().count(LONG) == 2
    view = held.go_to("sentiment", "Review")
    held.page.restore({"edits": {LONG: 3}, "Review": {"review": f"So {LONG} ."}})
    held.finish()
    assert words_in(saved(held.page, view.picture, "svg", monkeypatch)).split().count(LONG) == 2  # caption and bar


def test_a_caption_has_only_the_settings_that_bear_on_the_result():
    def line(**settings):
        return " ".join(settings_line(nlp.align("teh", "the", **settings).studio, ("alignment",), {}).split())

    assert "Source: “teh” · Target: “the”" in line()
    assert "Substitution: 2.5" in line(substitution=2.5)
    assert "Substitution" not in line(costs="keyboard")


@needs_tex
def test_a_long_table_of_any_text_compiles_and_keeps_every_row(tmp_path):
    words = [f"w{first}{second}" for first in "abcdefghij" for second in "abcdefghij"]
    result = nlp.align(" ".join([*words, "ёжик 50% a_b \\end", "x" * 900]), "b", unit="words").edits()
    result.save(tmp_path / "table.tex")
    pages = compiled(tmp_path)
    text = text_of(pages)
    assert len(pages) > 2
    assert [word for word in words if word not in text] == []
    assert "50%" in text


@needs_tex
def test_a_crowded_chart_saves_every_symbol(tmp_path):
    rules = ["S -> " + " | ".join(f"A{n} A{n} A{n}" for n in range(60)), *(f"A{n} -> 'a'" for n in range(60))]
    result = nlp.parser(text="\n".join(rules), example="own", sentence="a a a").chart()
    assert len(result.sheet.entries((0, 1))) < 2  # the screen leaves out the helper symbols
    assert len(result.sheet.in_full.entries((0, 1))) == 60
    result.save(tmp_path / "table.tex")
    assert text_of(compiled(tmp_path)).split().count("A59") == 3
