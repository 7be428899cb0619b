import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpstudio.core.alignment.table import align
from nlpstudio.core.spelling.channel import SlipCosts
from nlpstudio.core.spelling.checker import find_non_words
from nlpstudio.core.spelling.lexicon import Lexicon, english
from nlpstudio.core.spelling.suggester import Suggester


@pytest.fixture(scope="module")
def suggester():
    return Suggester(english())


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        ("She wasn't at the teacher's desk. ‘It wasn’t here’", []),
        ("See https://example.org/teh or teh@example.org for teh list at 7:45, 3rd floor", ["teh"]),
        ("well-known and/or yes—no wrng--but half-bakd pre-war", ["wrng", "bakd"]),
        ("LONDON London london NASA McDonald MCDONALD tHe", ["london", "tHe"]),
        ("café cafe cafe\u0301 ﬁne colour color Привет 日本 snake_csae U.S.", []),
        ("mysite.com notes_2.txt @somebdy #hashtg but wrod.Next", ["wrod"]),
        ("😀😀 teh é\ud800 cta", ["teh", "é", "cta"]),
        ("", []),
    ],
)
def test_what_is_flagged_and_where(text, flagged):
    found = find_non_words(text, english())
    assert list(found.words) == flagged
    assert [text[start:end] for start, end in zip(found.starts, found.ends, strict=True)] == flagged


def test_dialects():
    assert find_non_words("colour color", english("american")).words == ("colour",)
    assert find_non_words("colour color", english("british")).words == ("color",)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Teh", "The"),
        ("TEH", "THE"),
        ("Wehre", "Where"),
        ("dosn’t", "doesn’t"),
        ("dont", "don't"),
        ("alot", "a lot"),
        ("infact", "in fact"),
        ("london", "London"),
        ("nessecary", "necessary"),
    ],
)
def test_the_first_suggestion(suggester, typed, meant):
    suggestions = suggester.suggest(typed)
    assert suggestions[0].text == meant
    assert len({each.text for each in suggestions}) == len(suggestions) >= 5
    assert sum(each.posterior for each in suggestions) == pytest.approx(1)
    for each in suggestions:
        assert sum(slip.cost for slip in each.slips()) == pytest.approx(-math.log(each.likelihood))


def test_junk_has_no_suggestions(suggester):
    assert suggester.suggest("xqzjkwvb" * 5) == suggester.suggest("z" * 100_000) == suggester.suggest("\xad") == []


@given(
    st.dictionaries(st.text("abet'", min_size=1, max_size=5), st.floats(1e-3, 1), min_size=1),
    st.text("abetx", min_size=1, max_size=4),
)
def test_the_search_finds_what_trying_every_word_finds(words, typed):
    words.pop(typed, None)
    words["bate'"] = 0.5
    entries = sorted(words)
    lexicon = Lexicon(entries, np.ones(len(entries), np.int32), np.array([words[entry] for entry in entries]))
    scores = [words[entry] * math.exp(-align(entry, typed, SlipCosts()).distance) for entry in entries]
    found = Suggester(lexicon).suggest(typed, count=3)
    assert [each.prior * each.likelihood for each in found] == pytest.approx(sorted(scores)[::-1][:3], rel=1e-9, abs=0)
