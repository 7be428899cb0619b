import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA, Levenshtein

from nlpstudio.core.alignment.costs import UniformCosts
from nlpstudio.core.alignment.table import MAX_SYMBOLS, align
from nlpstudio.core.errors import StudioError

words = st.text("abc", max_size=9)
costs = st.integers(0, 4)


@pytest.mark.parametrize(
    ("source", "target", "prices", "distance"),
    [
        ("intention", "execution", UniformCosts(), 5),
        ("intention", "execution", UniformCosts(substitution=2), 8),
        ("to", "oat", UniformCosts(transposition=1), 3),
        ("cafe\u0301", "café", UniformCosts(), 0),
        ("a👨‍👩‍👧", "a", UniformCosts(), 1),
        (["the", "cat", "sat"], ["the", "dog", "sat", "down"], UniformCosts(), 2),
    ],
)
def test_distances(source, target, prices, distance):
    assert align(source, target, prices).distance == distance


def test_a_dear_substitution_gives_way_to_a_deletion_and_an_insertion():
    edits = align("cat", "cut", UniformCosts(substitution=3)).edits
    assert sorted(edit.kind for edit in edits) == ["delete", "insert", "match", "match"]


@given(words, words, costs, costs, costs)
def test_distances_equal_rapidfuzzs(source, target, insertion, deletion, substitution):
    weights = insertion, deletion, substitution
    assert align(source, target, UniformCosts(*weights)).distance == Levenshtein.distance(
        source, target, weights=weights
    )
    assert align(source, target, UniformCosts(transposition=1)).distance == OSA.distance(source, target)


@given(words, words, st.tuples(*[st.sampled_from([0, 0.1, 0.2, 0.3, 1])] * 4))
def test_the_path_spells_both_strings_and_costs_the_distance(source, target, prices):
    alignment = align(source, target, UniformCosts(*prices))
    assert "".join(edit.source for edit in alignment.edits) == source
    assert "".join(edit.target for edit in alignment.edits) == target
    assert sum(edit.cost for edit in alignment.edits) == pytest.approx(alignment.distance)


def test_the_variant_is_named():
    assert UniformCosts(transposition=1).name == "Restricted Damerau-Levenshtein"
    assert UniformCosts(substitution=2).name == "Weighted Levenshtein"


def test_limits():
    with pytest.raises(StudioError, match="limit"):
        align("a" * (MAX_SYMBOLS + 1), "b")
    with pytest.raises(StudioError, match="substitution cost"):
        UniformCosts(substitution=-1)
