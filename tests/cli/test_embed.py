import numpy as np
import pytest

from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.embeddings.training import train
from tests.texts import lines

TEXT = ["The cat sat down", "the dog sat up"] * 20


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("--model skipgram --num-skips 2 --window 2", {"num_skips": 2, "window": 2}),
        (
            "--model cbow --objective hierarchical --epochs 3",
            {"model": "cbow", "objective": "hierarchical", "epochs": 3},
        ),
        ("--model glove --x-max 30", {"model": "glove", "window": 10, "epochs": 15, "x_max": 30}),
    ],
)
def test_the_file_holds_the_vectors_of_the_settings_given(answer, write, tmp_path, words, settings):
    out = tmp_path / "out.vec"
    result = answer("embed", write("a.txt", "\n".join(TEXT)), "--tokenized", "--out", out, *words.split())
    expected = train(lines(*TEXT), TrainingSettings(**settings)).vectors
    header, *rows = (line.split() for line in out.read_text(encoding="utf-8").splitlines())
    assert (header, result["words"]) == (["7", "100"], 7)
    assert tuple(row[0] for row in rows) == expected.vocabulary.words
    assert np.array([row[1:] for row in rows], float) == pytest.approx(expected.matrix, abs=1e-5)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--model bert", "invalid choice"),
        ("--num-skips 0", "Num skips must be from 1"),
        ("--model cbow --learning-rate 1 --epochs 1000 --window 50 --subsampling 0", "Lower the learning rate"),
    ],
)
def test_bad_settings_get_one_line_and_spare_the_old_file(run, write, words, cause):
    out = write("out.vec", "old")
    status, output, error = run("embed", write("a.txt", "a b c d e f g h " * 50), "--out", out, *words.split())
    assert (status, output, error.count("\n"), out.read_bytes()) == (2, "", 1, b"old")
    assert cause in error
