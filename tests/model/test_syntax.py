"""The Syntax tab without its window."""

import gc
import itertools
import json
import weakref

import numpy as np
import pytest

import nlpstudio as nlp
from nlpstudio.core.errors import StudioError
from nlpstudio.core.working import working_text
from nlpstudio.core.workspaces.values import resolved
from nlpstudio.model.contents import Contents
from nlpstudio.model.script import python_for
from nlpstudio.model.settings import SettingError
from nlpstudio.model.shared import Shared
from nlpstudio.model.studio import default_settings, restored
from nlpstudio.model.syntax.contents import select
from nlpstudio.model.syntax.parsing import chart
from nlpstudio.model.syntax.parsing.settings import EXAMPLES as GRAMMARS
from nlpstudio.model.syntax.tagging import models
from nlpstudio.model.syntax.tagging.settings import EXAMPLES as MODELS
from nlpstudio.model.topic import call_of

TREEBANK = "(S (NP (D the) (N dog)) (VP (V runs)))\n(S (NP (D a) (N cat)) (VP (V sees) (NP (D the) (N dog))))\n" * 10


def explain_every_cell(sheet):
    for cell in filter(sheet.has, np.ndindex(sheet.shape)):
        assert sheet.question(cell)
        for entry in (None, *range(len(sheet.entries(cell)))):
            assert "=" in working_text(sheet.explain(cell, entry))
            assert all(map(sheet.has, sheet.sources(cell, entry)))


def test_a_machine_says_why_it_rejects():
    plurals = nlp.automaton()
    assert (plurals.outputs("fox+PL"), plurals.accepts("fox")) == (["foxes"], False)
    assert plurals.result(input="fo4").figures["verdict"] == "Rejected: no path can read “4”, symbol 3"
    assert "Rejected: the input ends, and no path is in a final state" in str(plurals.explain("fox"))
    table = nlp.automaton([["a", "x", "", "b"]], final="b").result(input="x")
    assert list(table.rows()) == [("a", "yes", ""), ("b", "", "yes")]


def test_every_example_explains_every_cell():
    for topic, examples, view in ((nlp.tagger, MODELS, "trellis"), (nlp.parser, GRAMMARS, "chart")):
        for made in (topic(example=key) for key, example in examples.items() if example.sentence):
            summary = made.settings.summary().value()
            assert (summary.error, summary.notes) == ("", ())
            explain_every_cell(made.show(view).sheet)
    explain_every_cell(nlp.tagger().trellis("Zorbs cAN glorp").sheet)
    assert nlp.tagger(example="garden-path").tag("the old man the boats")[1:3] == [("old", "N"), ("man", "V")]


ICE_CREAM = """START -> H [0.8] | C [0.2]
H -> H [0.6] | C [0.4] | '1' [0.2] | '2' [0.4] | '3' [0.4]
C -> H [0.5] | C [0.5] | '1' [0.5] | '2' [0.4] | '3' [0.1]"""


def test_the_forward_algorithm_gives_the_numbers_worked_by_hand():
    tagger = nlp.tagger(ICE_CREAM)
    assert tagger.probability("3 1 3") == pytest.approx(0.0128)
    assert tagger.likelihood("3 1 3") == pytest.approx(0.028562)
    table = tagger.forward("3 1 3")
    assert table.figures["probability"] == "0.028562"
    assert "0.0384 + 0.002 = 0.0404" in working_text(table.sheet.explain((0, 1), None))
    explain_every_cell(table.sheet)


@pytest.mark.parametrize("order", [2, 3])
def test_the_forward_probability_is_the_sum_over_every_sequence_of_tags(order):
    tagger = nlp.tagger(example="counted", order=order)
    model = tagger.model
    words = "the wug likes walks".split()
    emissions = model.emissions(words)
    edge = len(model.tags)
    total = 0
    for tags in itertools.product(range(edge), repeat=len(words)):
        padded = np.array([edge, edge, *tags, edge])
        steps = model.transitions.probabilities[model.transitions.rows[padded[:-2], padded[1:-1]], padded[2:]]
        total += steps.prod() * emissions[range(len(words)), tags].prod()
    assert tagger.likelihood(" ".join(words)) == pytest.approx(total)
    explain_every_cell(tagger.forward(" ".join(words)).sheet)


def test_the_state_diagram_has_the_arrows_the_emissions_and_the_best_path():
    diagram = nlp.tagger(ICE_CREAM).diagram("3 1 3")
    assert set(diagram.rows()) == {
        *[("START", "H", 0.8), ("START", "C", 0.2)],
        *[("H", "H", 0.6), ("H", "C", 0.4), ("C", "H", 0.5), ("C", "C", 0.5)],
    }
    assert [diagram.layout.names[state] for state in diagram.path] == ["START", "H", "C", "H"]
    assert diagram.layout.boxes[-1].lines == ["C emits", "1  0.5", "2  0.4", "3  0.1"]
    assert "P(C | H) = 0.4" in working_text(diagram.working_of_state(1))
    assert "Only 5 of the" in str(nlp.tagger().diagram("They work without a plan").explain())


def test_a_fragment_of_a_grammar_is_parsed_with_a_remark():
    parser = nlp.parser("S -> NP VP [.80]\nNP -> 'owls' [0.5]\nVP -> 'hoot' [1]")
    assert parser.parse("owls hoot").probability == pytest.approx(0.4)
    assert "less than 1 (S 0.8, NP 0.5). The rest is left out" in parser.settings.summary().value().notes[0]


def test_a_cell_that_counts_trees_shows_their_sum():
    sheet = nlp.parser("S -> S S | 'a'").chart("a a a a").sheet
    assert sheet.entries((0, 3))[0].text == "S ×5"
    assert "2 + 1 + 2 = 5" in working_text(sheet.explain((0, 3), None))


def test_a_model_from_a_file_says_why_no_path_is_left(write):
    tagger = nlp.tagger(write("mine.hmm", "# mine\rSTART -> D [1]\rD -> N [1] | 'a' [1]\rN -> END [1] | 'cat' [1]"))
    assert tagger.settings.text.startswith("# mine\nSTART")
    assert tagger.trellis("A cat.").line.startswith("A/D  cat/N   ·   P\xa0=\xa01   The model has no “.”")
    for sentence, said in (
        ("cat", "word 1, “cat”, can come first"),
        ("a a", "word 2, “a”, can follow a tag of “a”"),
        ("a", "leads to END"),
    ):
        assert said in tagger.trellis(sentence).line
        assert tagger.probability(sentence) == 0
        with pytest.raises(StudioError, match=said):
            tagger.tag(sentence)


def test_a_tagger_is_trained_on_text_a_path_or_a_corpus(write):
    path = write("my bank.mrg", TREEBANK)
    corpus = nlp.corpus(path)
    for tagger in (nlp.tagger("the/D dog/N runs/V"), nlp.tagger(str(path)), nlp.tagger(corpus=corpus, order=2)):
        assert tagger.tag("the dog runs") == [("the", "D"), ("dog", "N"), ("runs", "V")]
    assert nlp.tagger(path).model.counts.tag_totals.sum() == 80
    assert nlp.tagger(path, test="the/D dog/V").accuracy().scores["all"].share == 0.5
    assert nlp.parser(corpus).parse("the dog runs").best == "(ROOT (S (NP (D the) (N dog)) (VP (V runs))))"
    with pytest.raises(StudioError, match="missing"):
        nlp.tagger("data/missing.conllu")


def test_parses_and_the_normal_form():
    parses = nlp.parser().parse("we saw owls with a telescope", trees=5)
    assert (parses.count, parses.probability / parses.sentence_probability) == (2, pytest.approx(0.6))
    assert "No rule has the word “hoot”" in str(nlp.parser().explain("we hoot"))
    assert "P(tree) = 0" in str(nlp.parser("S -> 'x' [0] | 'y' [1]").explain("x"))
    parser = nlp.parser(example="normal-form")
    assert "0.7 × 0.28 × 0.5 = 0.098" in str(parser.normal_form().explain(3))
    assert [len(parser.normal_form(stage=stage)) for stage in ("short", "no-empties")] == [18, 19]


def test_another_sentence_converts_and_trains_nothing_again(monkeypatch):
    tagger = nlp.tagger("one/A two/B three/C")
    parser = nlp.parser("S -> 'one' | 'two'")
    tagger.trellis("one")
    parser.trees("one")
    monkeypatch.delattr(models, "read_model")
    monkeypatch.delattr(chart, "read_grammar")
    assert tagger.trellis("two").figures["best path"] == "two/B"
    assert parser.trees("two").to_dict()["Tree"] == ["(S two)"]


def test_the_edits_of_a_long_grammar_do_not_pile_up():
    rules = "\n".join(f"S -> 'w{number}'" for number in range(2000))
    grammars = []
    for edit in range(3):
        parser = nlp.parser(f"{rules}\n# {edit}", sentence="w1")
        assert (parser.settings.summary().value().line, len(parser.trees())) == ("1 parse", 1)
        grammars.append(weakref.ref(parser.grammar))
    gc.collect()
    assert [grammar() is not None for grammar in grammars] == [False, True, True]  # Undo needs the one before


def test_each_example_keeps_its_edits():
    edited = default_settings("syntax").tagging.updated({"text": "a/B", "sentence": "a"})
    english = edited.updated({"example": "english"})
    assert (english.text, english.order, english.sentence) == ("", "trigram", "They work without a plan")
    back = english.updated({"example": "swim"})
    assert (back.text, back.order, dict(back.drafts)) == ("a/B", "bigram", {})
    assert english.updated({"example": "weather", "drafts": {}}).text == MODELS["weather"].text


def test_the_settings_come_back_from_their_plain_values(write):
    tagger = nlp.tagger(write("bank.mrg", TREEBANK), order=2, sentence="the dog", drafts={"swim": "a/B"})
    plain = resolved(tagger.studio["syntax"].plain())
    again = default_settings("syntax").updated(plain)
    assert again.tagging.summary().value() == tagger.settings.summary().value()
    assert again.tagging.drafts == {"swim": "a/B"}
    defaults = default_settings("syntax")
    assert again.updated(json.loads(json.dumps(defaults.plain()))) == defaults


@pytest.mark.parametrize(
    "damaged",
    [
        {"Automata": {"arcs": [["a", "b"]]}},
        {"Tagging": {"training": {"name": "x"}}},
        {"Tagging": {"drafts": {"nothing": ""}}},
        {"Tagging": {"drafts": {"swim": 3}}},
        {"Tagging": {"text": 3}},
        {"Parsing": {"example": "no"}},
        {"Parsing": {"example": [], "drafts": 3}},
    ],
)
def test_a_bad_value_is_refused(damaged):
    with pytest.raises(SettingError):
        default_settings("syntax").updated(damaged)


def test_a_file_lists_all_that_is_the_users_and_can_do_without_it(write):
    tagger = nlp.tagger(write("secret.txt", "secret/SECRET\n" * 3), test="secret/A a/A", sentence="secret")
    own = {
        "Automata": {"input": "secret"},
        "Tagging": {"Transitions": {"earlier": "secret"}},
        "Parsing": {"drafts": {"own": "S -> 'secret'"}, "text": "S -> 'secret'", "sentence": "secret"},
    }
    settings = tagger.studio["syntax"].updated(own)

    def selected(choices):
        fields = resolved(settings.plain())
        contents = Contents(Shared(), {}, choices)
        contents.defaults = default_settings("syntax").plain()
        select(fields, contents)
        return fields, contents.items

    fields, _ = selected({item.key: False for item in selected({})[1]})
    assert "secret" not in repr(fields).lower()
    assert default_settings("syntax").updated(fields).parsing.text == GRAMMARS["telescope"].text


@pytest.mark.parametrize(
    ("plain", "view"),
    [
        ({"Automata": {"input": "boy+PL"}}, ("automata",)),
        ({}, ("tagging", "trellis")),
        ({"Tagging": {"example": "counted", "order": "trigram"}}, ("tagging", "transitions")),
        ({"Tagging": {"example": "english", "order": "bigram"}}, ("tagging", "accuracy")),
        ({"Parsing": {"example": "time-flies"}}, ("parsing", "trees")),
    ],
)
def test_copy_as_python_needs_no_workspace(plain, view):
    studio = restored({"corpus": default_settings("corpus")}, "syntax", plain)
    names = {}
    exec(python_for(studio, ("syntax", *view)), names)
    shown = call_of(studio, ("syntax", *view)).value()
    assert (list(names["result"].rows()), names["result"].figures) == (list(shown.rows()), shown.figures)


def test_a_printed_trellis_is_rounded_like_other_tables():
    trellis = nlp.tagger("START -> N [0.1] | V [0.9]\nN -> 'a' [0.3] | 'b' [0.7]\nV -> 'b' [1.0]").trellis("b")
    assert 0.07 in [pytest.approx(each) for each in trellis.to_dict()["b"]]
    assert "0.07" in str(trellis) and "0.0699" not in str(trellis) and "0.0700" not in str(trellis)
