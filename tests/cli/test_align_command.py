import pytest

from nlpstudio.core.alignment.table import align
from nlpstudio.core.spelling.channel import english_channel


def test_words(answer):
    found = answer("align", "The cat sat.", "the dog sat down", "--words", "--fold")
    assert found["word_error_rate"] == pytest.approx(2 / 3)
    assert found["word_errors"] == {"substitutions": 1, "deletions": 0, "insertions": 1, "reference": 3}
    assert answer("align", "", "a", "--words")["word_error_rate"] is None


def test_presets_and_other_best_alignments(answer):
    found = answer("align", "intention", "execution", "--costs", "substitution-2")
    assert (found["distance"], found["alignments"]) == (8, 134)
    assert answer("align", "hello", "jello", "--costs", "keyboard")["distance"] == 0.5
    cost = align("the", "teh", english_channel()).distance
    assert answer("align", "the", "teh", "--costs", "spelling")["distance"] == pytest.approx(cost)
    second = answer("align", "ab", "ba", "--alignment", 2)["operations"]
    assert [each["operation"] for each in second] == ["insert", "match", "delete"]


@pytest.mark.parametrize(
    "options", ["--alignment 2", "--fold", "--costs keyboard --words", "--costs spelling --deletion 2"]
)
def test_options_that_cannot_be_met(run, options):
    status, _, error = run("align", "a", "b", *options.split())
    assert status == 2
    assert options.split()[0] in error
