import pytest

ATTACHMENT = """S -> N VP [1.0]
VP -> V N [0.7] | VP PP [0.3]
PP -> 'with' N [1.0]
N -> N PP [0.2] | 'we' [0.4] | 'owls' [0.3] | 'lamps' [0.1]
V -> 'saw' [1.0]
"""


def conllu(*sentences):
    rows = ([f"{n}\t{t.replace('/', '|_|')}|_|_|0|_|_|_" for n, t in enumerate(s.split(), 1)] for s in sentences)
    return "".join("\n".join(lines).replace("|", "\t") + "\n\n" for lines in rows)


def test_parse_gives_the_count_the_best_tree_and_its_probability(answer, run, write):
    grammar = write("g.pcfg", ATTACHMENT)
    found = answer("parse", grammar, "we saw owls with lamps", "--trees", 5)
    assert (found["parses"], found["best"]) == (2, "(S (N we) (VP (VP (V saw) (N owls)) (PP with (N lamps))))")
    assert found["probability"] == pytest.approx(0.4 * 0.3 * 0.7 * 0.3 * 0.1)
    assert found["sentence_probability"] == pytest.approx(sum(tree["probability"] for tree in found["trees"]))
    assert "0.00252  (S (N we)" in run("parse", grammar, "We saw owls with lamps.")[1]


def test_a_failed_parse_is_an_answer_with_the_partial_chart(answer, run, write):
    grammar = write("g.cfg", "S -> N V\nN -> 'owls'\nV -> 'hoot'")
    found = answer("parse", grammar, "hoot owls")
    assert (found["parses"], found["best"], found["probability"]) == (0, None, None)
    assert [cell["symbols"] for cell in found["chart"]] == [["V"], ["N"]]
    assert "no rule joins them in that order" in run("parse", grammar, "hoot owls")[1]
    found = answer("parse", grammar, "owls hoot")
    assert (found["parses"], found["best"], found["probability"]) == (1, "(S (N owls) (V hoot))", None)


def test_tag_gives_accuracies_as_shares(answer, run, write):
    train = write("train.conllu", conllu(*["the/DET dog/NOUN runs/VERB"] * 10))
    found = answer("tag", train, "--test", write("test.conllu", conllu("the/DET wug/NOUN runs/NOUN")))
    assert (found["accuracy"], found["unknown_accuracy"]) == (pytest.approx(2 / 3), 1)
    assert answer("tag", train)["unknown_accuracy"] is None
    assert "100.00%" in run("tag", train, "--order", 2)[1]


def test_bad_input_gets_one_line(run, write):
    for words, cause in (
        (["parse", write("bad.cfg", "S -> N\nN 'a'"), "a"], "bad.cfg: line 2"),
        (["parse", write("ok.cfg", "S -> 'a'"), " "], "Type a sentence"),
        (["parse", "missing.cfg", "a"], "missing.cfg"),
        (["tag", write("plain.txt", "No tags here.")], "no part-of-speech tags"),
        (["tag", write("one.conllu", conllu("a/DET"))], "too few sentences"),
    ):
        status, output, errors = run(*words)
        assert (status, output, errors.count("\n")) == (2, "", 1)
        assert cause in errors
