import math
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA, Levenshtein

from nlpstudio.core.alignment.costs import Rule, UniformCosts
from nlpstudio.core.alignment.keyboard import KeyboardCosts
from nlpstudio.core.alignment.morphology import analyse
from nlpstudio.core.alignment.paths import best_paths, count_text
from nlpstudio.core.alignment.patterns import find_patterns
from nlpstudio.core.alignment.presets import UNIFORM
from nlpstudio.core.alignment.table import MAX_SYMBOLS, align
from nlpstudio.core.alignment.words import align_words
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Cancelled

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


def all_paths(alignment, cell):
    """Every path into a cell, cheap or not, by the textbook recursion."""
    if cell == (0, 0):
        return [()]
    return [(*path, edit) for edit in alignment.ways_into(*cell) for path in all_paths(alignment, edit.origin)]


class WithRules:
    """Unit costs, and `ab` may become `c` for 2: as much as the two edits that it stands for."""

    def prices(self, source, target):
        starts = [i for i in range(len(source)) if source[i : i + 2] == ["a", "b"]]
        rules = [Rule((i + 2, j + 1), (i, j), 2) for i in starts for j, symbol in enumerate(target) if symbol == "c"]
        return replace(UniformCosts().prices(source, target), rules=sorted(rules))


@given(
    st.text("abc", max_size=4),
    st.text("abc", max_size=4),
    st.sampled_from([*UNIFORM.values(), UniformCosts(0.1, 0.2, 0.3, 0.3), KeyboardCosts(), WithRules()]),
)
def test_paging_gives_each_cheapest_path_once(source, target, prices):
    alignment = align(source, target, prices)
    every = {path: sum(edit.cost for edit in path) for path in all_paths(alignment, (len(source), len(target)))}
    assert alignment.distance == pytest.approx(min(every.values()))
    paths = best_paths(alignment)
    cheapest = [path for path, cost in every.items() if cost < alignment.distance + 1e-9]
    assert [paths.path(number) for number in range(paths.count)] == cheapest


def test_counts_of_best_alignments():
    assert best_paths(align("intention", "execution")).count == 7
    assert best_paths(align("intention", "execution", UniformCosts(substitution=2))).count == 134
    # Every path ties, which gives the central Delannoy number: more than a float can hold.
    paths = best_paths(align("a" * 500, "b" * 500, UniformCosts(substitution=2)))
    delannoy = sum(math.comb(500, k) ** 2 * 2**k for k in range(501))
    assert paths.count / delannoy == pytest.approx(1, rel=1e-10)
    assert paths.path(paths.listed - 1) != paths.path(paths.listed - 2)
    assert count_text(9_996 * 10**20) == "1.00e24"


@pytest.mark.parametrize(
    ("source", "target", "distance"),
    [("a", "s", 0.5), ("a", "d", 1), ("q", "p", 2), ("a", "A", 0.3), ("é", "é", 0), ("é", "ü", 2), ("", "ab", 2)],
)
def test_keyboard_costs(source, target, distance):
    assert align(source, target, KeyboardCosts()).distance == pytest.approx(distance)


@given(*[st.lists(st.sampled_from(["a", "the", "cat"]), max_size=7)] * 2)
def test_word_error_rate_ignores_the_costs(reference, hypothesis):
    _, errors = align_words(" ".join(reference), "\n".join(hypothesis), UniformCosts(substitution=3))
    assert errors.rate == (Levenshtein.distance(reference, hypothesis) / len(reference) if reference else None)


def test_folding_words():
    assert align_words("The cat’s here.", "the cat's here")[1].rate == 1
    assert align_words("The cat’s here.", "the cat's here", folded=True)[1].rate == 0
    assert align_words("a b", "b a", UniformCosts(transposition=1))[0].edits[0].source == "a b"


@pytest.mark.parametrize(
    ("first", "second", "cut"),
    [
        ("walk", "walked", "stem:walk/walk suffix:/ed"),
        ("Walked", "walk", "stem:Walk/walk suffix:ed/"),
        ("sing", "sang", "stem:s/s change:i/a stem:ng/ng"),
        ("happy", "unhappiness", "prefix:/un stem:happ/happ change:y/i suffix:/ness"),
        ("sing", "singing", "stem:sing/sing suffix:/ing"),
        ("stop", "stopped", "stem:stop/stop change:/p suffix:/ed"),
        ("final", "finally", "stem:final/final suffix:/ly"),
        ("bake", "baking", "stem:bak/bak change:e/ suffix:/ing"),
        ("mouse", "mice", "stem:m/m change:ous/ic stem:e/e"),
        ("machen", "gemacht", "prefix:/ge stem:mach/mach suffix:en/t"),
        ("go", "went", "change:go/went"),
    ],
)
def test_related_forms(first, second, cut):
    assert " ".join(f"{piece.role}:{piece.first}/{piece.second}" for piece in analyse(first, second)) == cut


@given(*[st.text("abeyÉİ👍", min_size=1, max_size=6)] * 2)
def test_the_pieces_spell_both_forms(first, second):
    pieces = analyse(first, second)
    assert ("".join(piece.first for piece in pieces), "".join(piece.second for piece in pieces)) == (first, second)


def patterns_of(words, kind, stem):
    found = find_patterns(Vocabulary(words), kind, stem)
    return {(p.old, p.new): {(words[a], words[b]) for a, b in zip(p.firsts, p.seconds, strict=True)} for p in found}


def test_patterns():
    words = "walk walked talk talked city cities lady ladies kind unkind fair unfair sing sang ring rang 1 1s".split()
    assert patterns_of(words, "suffix", 3) == {
        ("", "ed"): {("walk", "walked"), ("talk", "talked")},
        ("y", "ies"): {("city", "cities"), ("lady", "ladies")},
    }
    assert patterns_of(words, "prefix", 3) == {("", "un"): {("kind", "unkind"), ("fair", "unfair")}}
    assert patterns_of(words, "vowel", 3) == {("a", "i"): {("sang", "sing"), ("rang", "ring")}}
    assert patterns_of(["1"], "suffix", 3) == {}


@given(st.lists(st.text("abc", min_size=1, max_size=6), unique=True, max_size=12))
def test_suffix_patterns_are_those_of_comparing_every_pair(words):
    expected = {}
    for one, other in combinations(sorted(words, key=lambda word: (len(word), word)), 2):
        stem = max(size for size in range(len(one) + 1) if one[:size] == other[:size])
        if stem >= 2 and len(one) - stem <= 2:
            expected.setdefault((one[stem:], other[stem:]), set()).add((one, other))
    assert patterns_of(words, "suffix", 2) == {key: pairs for key, pairs in expected.items() if len(pairs) > 1}


def test_counting_goes_in_slices_and_can_be_stopped():
    def stop(share, activity):
        if share > 0.5:
            raise Cancelled

    alignment = align("a" * 450, "a" * 447)
    assert best_paths(alignment).count == math.comb(450, 3)
    with pytest.raises(Cancelled):
        best_paths(alignment, stop)
