import pytest

TRAIN = "text,label\na good film,pos\ngood fun here,pos\na lovely cast,Pos \na bad film,neg\nso dull and bad,NEG\n"
TEST = "text,label\nreally good fun,positive\ndull and bad plot,negative\nIt wasn’t good,negative\nno idea at all,\n"


def test_accuracy_by_method(answer, run, write):
    words = "sentiment", write("train.csv", TRAIN), "--test", write("test.csv", TEST)
    found = answer(*words)
    assert found["accuracy"] == pytest.approx(
        {
            "majority": 1 / 3,
            "lexicon-count": 2 / 3,
            "lexicon-rules": 1,
            "built-in": 1,
            "naive-bayes": 2 / 3,
            "linear": 2 / 3,
        }
    )
    assert (found["train"], found["test"], found["labels"]) == (5, 3, ["pos", "neg"])
    _, table, notes = run(*words)
    assert "Lexicon with rules    100.0%" in table
    assert "count as one" in notes
    assert "no label: 1 of 4" in notes


def test_testing_on_the_training_text_is_said(answer, run, write):
    words = "sentiment", (path := write("train.csv", TRAIN)), "--test", path
    assert answer(*words)["seen_in_training"]["linear"] == 5
    assert "trained on 5 of these" in run(*words)[1]


def test_ratings_other_labels_and_a_lexicon_of_ones_own(answer, write):
    path = write("stars.csv", "review,stars\nzorp it is,5\nquite zorp,4\nso so then,3\nblarg it is,1\n")
    words = "sentiment", path, "--test", path
    assert set(answer(*words)["accuracy"]) == {"majority", "naive-bayes", "linear"}
    found = answer(*words, "--threshold", 3, "--keep-neutral", "--lexicon", write("own.csv", "zorp,1\nblarg,-1\n"))
    assert (found["labels"], found["accuracy"]["lexicon-count"]) == (["positive", "negative", "neutral"], 1)


@pytest.mark.parametrize(
    ("train", "test", "cause"),
    [
        ("text,label\ngood one,pos\nfine one,POS\n", TEST, "at least two classes"),
        ("text,label\ngood one,\nbad one,\n", TEST, "has no labels"),
        (TRAIN, "text\ngood one\nbad one\n", "has no labels"),
        (TRAIN, "text,label\ngood one,spam\nbad one,ham\n", "No test label"),
        ("", TEST, "train.csv"),
    ],
)
def test_bad_input_gets_one_line(run, write, train, test, cause):
    status, output, error = run("sentiment", write("train.csv", train), "--test", write("test.csv", test))
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert cause in error
