"""The runs that the stepper shows."""

import numpy as np
import pytest

from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.embeddings.toy.frames import Stage, ToyText
from nlpstudio.core.embeddings.toy.run import ToyRun
from nlpstudio.core.errors import StudioError

SENTENCE = "the cat chased a mouse and the dog chased a ball"


def toy(sentence=SENTENCE, **changes):
    return ToyRun(ToyText.of(sentence), TrainingSettings(**{"window": 2, "negatives": 2, "epochs": 1, **changes}))


def at(run, stage):
    return [frame for frame in run.frames if frame.stage is stage]


def test_num_skips_trains_two_of_the_four_pairs():
    for skips, expected in ((None, 4), (2, 2)):
        run = toy("we saw a heron fly", num_skips=skips)
        targets = [run.text.word_at(frame.target) for frame in at(run, Stage.MOVE) if frame.centre == 2]
        assert len(targets) == len(set(targets) & {"we", "saw", "heron", "fly"}) == expected


def loss_of(update, inputs, outputs, table):
    (i, *_), rows = update.inputs, list(update.outputs)
    if table is not None:
        count, j = table[i, rows[0]], rows[0]
        guess = inputs[i, :2] @ outputs[j, :2] + inputs[i, 2] + outputs[j, 2]
        return min(count / 2, 1) ** 0.75 * (guess - np.log(count)) ** 2
    yes = 1 / (1 + np.exp(-outputs[rows] @ inputs[list(update.inputs)].mean(axis=0)))
    return -np.log(np.where(update.wanted, yes, 1 - yes)).sum()


@pytest.mark.parametrize("objective", ["negative", "hierarchical"])
@pytest.mark.parametrize("model", ["skipgram", "cbow", "glove"])
def test_each_move_goes_down_the_gradient_of_the_loss_shown(model, objective):
    for frame in at(toy(model=model, objective=objective), Stage.MOVE)[:12]:
        update = frame.update
        before = [update.before.inputs.copy(), update.before.outputs.copy()]
        assert loss_of(update, *before, frame.table) == pytest.approx(update.loss)
        # GloVe's rate takes in the square's 2, and CBOW gives each context word the mean's whole step.
        rates = [update.rate / 2] * 2 if model == "glove" else [update.rate * len(update.inputs), update.rate]
        for values, after, rate in zip(before, (frame.vectors.inputs, frame.vectors.outputs), rates, strict=True):
            for place in np.ndindex(values.shape):
                values[place] += 1e-6
                slope = (loss_of(update, *before, frame.table) - update.loss) / 1e-6
                values[place] -= 1e-6
                assert after[place] == pytest.approx(values[place] - rate * slope, abs=1e-5)


def test_huffman_paths_give_probabilities_that_sum_to_one():
    run = toy("a a a a b b c d", objective="hierarchical", window=3)
    assert [len(run.tree.code(row)) for row in range(4)] == [1, 2, 3, 3]
    update = at(run, Stage.SCORE)[0].update
    up = 1 / (1 + np.exp(-update.before.outputs @ update.hidden))
    paths = [zip(run.tree.path(row), run.tree.code(row), strict=False) for row in range(4)]
    chances = [np.prod([up[node - 4] if bit == "1" else 1 - up[node - 4] for node, bit in path]) for path in paths]
    assert (sum(chances), chances[0]) == pytest.approx((1, np.exp(-update.loss)))


def test_the_glove_table_by_hand():
    assert at(toy("A b, a c.", model="glove"), Stage.WEIGH)[0].table.tolist() == [[1, 2, 1], [2, 0, 0.5], [1, 0.5, 0]]


@pytest.mark.parametrize("model", ["skipgram", "cbow", "glove"])
def test_the_longest_run_stays_finite(model):
    assert toy("a b " * 8, model=model, window=3, negatives=5, epochs=30).reaches[-1] < 20


@pytest.mark.parametrize(("sentence", "cause"), [("", "two different"), ("a A", "two different"), ("a b " * 9, "room")])
def test_sentences_that_cannot_be_shown(sentence, cause):
    with pytest.raises(StudioError, match=cause):
        ToyText.of(sentence)
