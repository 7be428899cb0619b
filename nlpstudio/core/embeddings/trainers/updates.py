"""The skip-gram and CBOW updates (Mikolov and others, 2013).

Either objective is a few logistic regressions on a hidden vector. Each has a target, which is a row of the output
matrix, and a label. With negative sampling, the targets are the centre word (label 1) and its negatives (label 0).
With hierarchical softmax, they are the nodes on the word's Huffman path, and the labels are the bits of its code.

The vectors are padded to `width` numbers, and handled a line of `LANES` numbers at a time: see `core/simd.py`.
A matrix is read as one long array, in which row r starts at r * width.
"""

from collections.abc import Sized
from typing import NamedTuple

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.embeddings.trainers.sampling import Batch
from nlpstudio.core.embeddings.trainers.trainer import USUAL_LINES
from nlpstudio.core.huffman import HuffmanTree
from nlpstudio.core.kernels import helper, kernel
from nlpstudio.core.simd import LANES, as_length, load, padded_zeros, prefetch_to_write, spread, store, total

# The sigmoid is looked up in a table, from -8 to 8 in steps of 1/256.
_SIGMOID_LIMIT = 8
_STEPS_A_UNIT = 256
_LAST_STEP = 2 * _SIGMOID_LIMIT * _STEPS_A_UNIT - 1
_X = (np.arange(_LAST_STEP + 1) + 0.5) / _STEPS_A_UNIT - _SIGMOID_LIMIT
_SIGMOID = (1 / (1 + np.exp(-_X))).astype(np.float32)

# How many windows early a vector is fetched from memory.
_OUTPUTS_AHEAD = 2
_INPUTS_AHEAD = 7

_USUAL_SAMPLES = (0, 1 + TrainingSettings().negatives)  # see `_Objective`


class Paths(NamedTuple):
    """Each word's way through a Huffman tree, from the leaf up."""

    nodes: Ints  # [word, k]: a row of the output matrix
    codes: Ints  # by word: bit k is the label at node k
    lengths: Ints  # by word

    @classmethod
    def through(cls, tree: HuffmanTree) -> "Paths":
        """All the words climb the tree together, a level at a time."""
        words = tree.outcomes
        lengths = tree.depths[:words]
        nodes = np.zeros((words, lengths.max()), np.int32)
        codes = np.zeros(words, np.int64)
        reached = np.arange(words)
        for k in range(nodes.shape[1]):
            parents = np.where(k < lengths, tree.parents[reached], reached)
            nodes[:, k] = parents - words
            is_second_child = tree.children[nodes[:, k], 1] == reached
            codes |= is_second_child.astype(np.int64) << k
            reached = parents
        return cls(nodes, codes, lengths)


class _Objective(NamedTuple):
    samples: Sized  # how many targets a window has with negative sampling; 0 for hierarchical softmax
    targets: Array  # by window with negative sampling, and else `Paths.nodes`
    codes: Ints  # as in `Paths`; empty with negative sampling
    lengths: Ints


def train_batch(
    inputs: Floats, outputs: Floats, batch: Batch, paths: Paths | None, rates: tuple[float, float], *, cbow: bool
) -> None:
    """Update both padded matrices in place, the learning rate moving from `rates[0]` to `rates[1]`.

    Without `paths`, the objective is negative sampling.
    """
    # The kernels get unsigned ids, for which numba leaves out its check for a negative index.
    words = batch.words.view(np.uint32)
    lines = inputs.shape[1] // LANES
    samples = batch.targets.shape[1] if paths is None else 0
    is_usual = lines == USUAL_LINES and samples in _USUAL_SAMPLES
    if paths is None:
        unused: Ints = np.zeros(0, np.int64)
        tables = batch.targets.view(np.uint32), unused, unused
    else:
        tables = paths.nodes.view(np.uint32), paths.codes, paths.lengths
    objective = _Objective(as_length(samples, unrolled=is_usual), *tables)
    most_targets = objective.targets.shape[1]
    scratch = padded_zeros(2 * most_targets, inputs.shape[1])
    steps = np.empty(most_targets, np.float32)
    update = _cbow if cbow else _skipgram
    update(as_length(lines, unrolled=is_usual), inputs, outputs, words, batch.windows, objective, rates, scratch, steps)


@kernel
def _skipgram(
    lines: Sized,
    inputs: Floats,
    outputs: Floats,
    words: Ints,
    windows: Array,
    objective: _Objective,
    rates: tuple[float, float],
    scratch: Floats,
    steps: Floats,
) -> None:
    """Each context word predicts the centre, which over a text makes the same pairs as the other way round.

    So a window's pairs all have the same targets. Their output vectors are copied, and the copies are trained. The
    change is added back when the window is done, which keeps threads off each other's rows.
    """
    width = len(lines) * LANES
    originals = len(scratch) // 2 * width  # the scratch holds the copies, then how they began
    for centre in range(len(windows)):
        rate = _rate(rates, centre, len(windows))
        later_input = words[_ahead(centre, _INPUTS_AHEAD, windows)] * width
        for d in range(0, width, LANES):
            prefetch_to_write(inputs, later_input + d)

        targets, count, labels = _targets(objective, words, centre)
        later_targets = _targets(objective, words, _ahead(centre, _OUTPUTS_AHEAD, windows))[0]
        for k in range(count):
            output = targets[k] * width
            later_output = later_targets[k] * width
            for d in range(0, width, LANES):
                line = load(outputs, output + d)
                store(scratch, k * width + d, line)
                store(scratch, originals + k * width + d, line)
                prefetch_to_write(outputs, later_output + d)

        for place in range(windows[centre, 0], windows[centre, 1]):
            if place == centre:
                continue
            vector = words[place] * width
            for k in range(count):
                products = spread(0.0)
                for d in range(0, width, LANES):
                    products += load(inputs, vector + d) * load(scratch, k * width + d)
                label = np.float32(labels >> k & 1)
                step = rate * (label - _sigmoid(total(products)))
                steps[k] = np.float32(0) if _is_false_negative(objective, targets, k) else step
            # The input vector and each output vector move by the step times the other.
            for d in range(0, width, LANES):
                hidden = load(inputs, vector + d)
                moved = hidden
                for k in range(count):
                    step = steps[k]
                    output_line = load(scratch, k * width + d)
                    moved += step * output_line
                    store(scratch, k * width + d, output_line + step * hidden)
                store(inputs, vector + d, moved)

        for k in range(count):
            output = targets[k] * width
            for d in range(0, width, LANES):
                change = load(scratch, k * width + d) - load(scratch, originals + k * width + d)
                store(outputs, output + d, load(outputs, output + d) + change)


@kernel
def _cbow(
    lines: Sized,
    inputs: Floats,
    outputs: Floats,
    words: Ints,
    windows: Array,
    objective: _Objective,
    rates: tuple[float, float],
    scratch: Floats,
    steps: Floats,
) -> None:
    """The mean of the context predicts the centre. As in word2vec, each context word takes the mean's whole change."""
    width = len(lines) * LANES
    mean, change = 0, width  # where they are in the scratch
    for centre in range(len(windows)):
        rate = _rate(rates, centre, len(windows))
        later_input = words[_ahead(centre, _INPUTS_AHEAD, windows)] * width
        for d in range(0, width, LANES):
            prefetch_to_write(inputs, later_input + d)
            store(scratch, mean + d, spread(0.0))
            store(scratch, change + d, spread(0.0))
        first = windows[centre, 0]
        context_size = windows[centre, 1] - first - 1
        if context_size < 1:
            continue

        share = np.float32(1 / context_size)
        for other in range(context_size):
            vector = _context_word(words, centre, first + other) * width
            for d in range(0, width, LANES):
                store(scratch, mean + d, load(scratch, mean + d) + share * load(inputs, vector + d))

        targets, count, labels = _targets(objective, words, centre)
        later_targets = _targets(objective, words, _ahead(centre, _OUTPUTS_AHEAD, windows))[0]
        for k in range(count):
            output = targets[k] * width
            later_output = later_targets[k] * width
            products = spread(0.0)
            for d in range(0, width, LANES):
                products += load(scratch, mean + d) * load(outputs, output + d)
                prefetch_to_write(outputs, later_output + d)
            label = np.float32(labels >> k & 1)
            step = rate * (label - _sigmoid(total(products)))
            steps[k] = np.float32(0) if _is_false_negative(objective, targets, k) else step

        # The mean and each output vector move by the step times the other.
        for k in range(count):
            output = targets[k] * width
            step = steps[k]
            for d in range(0, width, LANES):
                output_line = load(outputs, output + d)
                store(scratch, change + d, load(scratch, change + d) + step * output_line)
                store(outputs, output + d, output_line + step * load(scratch, mean + d))

        for other in range(context_size):
            vector = _context_word(words, centre, first + other) * width
            for d in range(0, width, LANES):
                store(inputs, vector + d, load(inputs, vector + d) + load(scratch, change + d))


@helper
def _sigmoid(x: np.float32) -> np.float32:
    step = int((x + np.float32(_SIGMOID_LIMIT)) * np.float32(_STEPS_A_UNIT))
    return np.float32(_SIGMOID[np.uint64(min(max(step, 0), _LAST_STEP))])


@helper
def _rate(rates: tuple[float, float], done: int, total: int) -> np.float32:
    first, last = rates
    return np.float32(first + (last - first) * done / total)


@helper
def _targets(objective: _Objective, words: Ints, centre: int) -> tuple[Ints, int, int]:
    """A window's targets, how many of them there are, and their labels as bits."""
    if len(objective.samples) > 0:
        return objective.targets[centre], len(objective.samples), 1
    word = words[centre]
    return objective.targets[word], objective.lengths[word], objective.codes[word]


@helper
def _is_false_negative(objective: _Objective, targets: Ints, k: int) -> bool:
    """Whether the centre word happened to be drawn as its own negative."""
    return len(objective.samples) > 0 and k > 0 and targets[k] == targets[0]


@helper
def _context_word(words: Ints, centre: int, place: int) -> np.uint32:
    """The word at a place, counting as if the centre were not there."""
    return np.uint32(words[place + 1 if place >= centre else place])


@helper
def _ahead(centre: int, distance: int, windows: Array) -> int:
    return min(centre + distance, len(windows) - 1)
