"""The skip-gram and CBOW updates (Mikolov and others, 2013).

Either objective is a few yes/no questions about the centre word, each with an output row: "is it this word?" for
the word and its negatives, or "is it down this branch?" along its Huffman path. A question moves both vectors by
rate * (answer - sigmoid(input . output)) times the other.
"""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.embeddings.trainers.sampling import Batch
from nlpstudio.core.huffman import HuffmanTree
from nlpstudio.core.kernels import helper, simd_kernel
from nlpstudio.core.simd import LANES, load, multiply_add, padded_zeros, prefetch_to_write, spread, store, total

_REACH, _STEPS = 8, 256  # the sigmoid is looked up from -8 to 8, in steps of 1/256
_LAST_STEP = 2 * _REACH * _STEPS - 1
_SIGMOID = (1 / (1 + np.exp(_REACH - (np.arange(_LAST_STEP + 1) + 0.5) / _STEPS))).astype(np.float32)
_TARGETS_AHEAD, _WORDS_AHEAD = 2, 7  # how many windows early a row is asked for


@dataclass(frozen=True, eq=False)
class Paths:
    """Each word's way through a Huffman tree, from the leaf up."""

    nodes: Ints  # [word, k]: an output row
    codes: Ints  # by word: bit k is the answer at node k
    lengths: Ints

    @classmethod
    def through(cls, tree: HuffmanTree) -> "Paths":
        words, lengths = tree.outcomes, tree.depths[: tree.outcomes]
        nodes, codes, at = np.zeros((words, lengths.max()), np.int32), np.zeros(words, np.int64), np.arange(words)
        for k in range(nodes.shape[1]):
            parents = np.where(k < lengths, tree.parents[at], at)
            nodes[:, k] = parents - words
            codes |= (tree.children[nodes[:, k], 1] == at).astype(np.int64) << k
            at = parents
        return cls(nodes, codes, lengths)


_NO_WORDS = np.zeros(0, np.int64)


def train_batch(
    inputs: Floats, outputs: Floats, batch: Batch, paths: Paths | None, rates: tuple[float, float], *, cbow: bool
) -> None:
    """Update both padded matrices in place, the learning rate moving from `rates[0]` to `rates[1]`.

    Without `paths`, the objective is negative sampling.
    """
    asked = paths or Paths(batch.targets, _NO_WORDS, _NO_WORDS)
    questions = asked.nodes, asked.codes, asked.lengths
    width, most = inputs.shape[1], asked.nodes.shape[1]
    # A tuple's length is part of its type, so the kernel is compiled, and unrolled, for these sizes.
    lines, slots = (0,) * (width // LANES), (0,) * (0 if paths else most)
    block, errors = padded_zeros(2 * most, width).reshape(-1), np.empty(most, np.float32)
    matrices = inputs.reshape(-1), outputs.reshape(-1)
    update = _cbow if cbow else _skipgram
    update(lines, slots, *matrices, batch.words, batch.windows, *questions, block, errors, _SIGMOID, *rates)


@helper
def _questions(slots: int, centre: int, words: Ints, codes: Ints, lengths: Ints) -> tuple[int, int, int]:
    """The row of `targets` that lists a window's questions, how many there are, and their answers as bits."""
    word = np.int64(words[centre])
    return (centre, slots, 1) if slots else (int(word), lengths[word], codes[word])


@helper
def _error(dot: np.float32, answer: int, sigmoid: Floats) -> np.float32:
    step = int((dot + np.float32(_REACH)) * np.float32(_STEPS))
    return np.float32(np.float32(answer) - sigmoid[np.uint64(min(max(step, 0), _LAST_STEP))])


@simd_kernel
def _skipgram(
    lines: tuple[int, ...],
    slots: tuple[int, ...],
    inputs: Floats,
    outputs: Floats,
    words: Ints,
    windows: Array,
    targets: Array,
    codes: Ints,
    lengths: Ints,
    block: Floats,
    errors: Floats,
    sigmoid: Floats,
    first_rate: float,
    last_rate: float,
) -> None:
    """Each context word predicts the centre, which over a text makes the same pairs as the other way round.

    So a window's pairs all ask the same questions. Those rows are copied to a small block, trained there, and
    added back when the window is done, which keeps threads off each other's rows.
    """
    width, final = len(lines) * LANES, len(windows) - 1
    before = len(block) // 2
    for centre in range(len(windows)):
        rate = np.float32(first_rate + (last_rate - first_rate) * centre / len(windows))
        coming = words[min(centre + _WORDS_AHEAD, final)] * width
        for d in range(0, width, LANES):
            prefetch_to_write(inputs, coming + d)
        entry, count, answers = _questions(len(slots), centre, words, codes, lengths)
        later = _questions(len(slots), min(centre + _TARGETS_AHEAD, final), words, codes, lengths)[0]
        for k in range(count):
            row, coming = targets[entry, k] * width, targets[later, k] * width
            for d in range(0, width, LANES):
                line = load(outputs, row + d)
                store(block, k * width + d, line)
                store(block, before + k * width + d, line)
                prefetch_to_write(outputs, coming + d)

        for place in range(windows[centre, 0], windows[centre, 1]):
            if place == centre:
                continue
            row = words[place] * width
            for k in range(count):
                dot = spread(0.0)
                for d in range(0, width, LANES):
                    dot = multiply_add(load(inputs, row + d), load(block, k * width + d), dot)
                drew_itself = len(slots) > 0 and k > 0 and targets[entry, k] == words[centre]
                errors[k] = np.float32(0) if drew_itself else rate * _error(total(dot), answers >> k & 1, sigmoid)
            for d in range(0, width, LANES):
                moved = vector = load(inputs, row + d)
                for k in range(count):
                    scale, output = spread(errors[k]), load(block, k * width + d)
                    moved = multiply_add(scale, output, moved)
                    store(block, k * width + d, multiply_add(scale, vector, output))
                store(inputs, row + d, moved)

        for k in range(count):
            row = targets[entry, k] * width
            for d in range(0, width, LANES):
                change = multiply_add(spread(-1.0), load(block, before + k * width + d), load(block, k * width + d))
                store(outputs, row + d, multiply_add(spread(1.0), change, load(outputs, row + d)))


@simd_kernel
def _cbow(
    lines: tuple[int, ...],
    slots: tuple[int, ...],
    inputs: Floats,
    outputs: Floats,
    words: Ints,
    windows: Array,
    targets: Array,
    codes: Ints,
    lengths: Ints,
    block: Floats,
    errors: Floats,
    sigmoid: Floats,
    first_rate: float,
    last_rate: float,
) -> None:
    """The mean of the context predicts the centre. As in word2vec, each context word takes the mean's whole step."""
    width, final = len(lines) * LANES, len(windows) - 1  # the block holds the mean, then its step
    for centre in range(len(windows)):
        rate = np.float32(first_rate + (last_rate - first_rate) * centre / len(windows))
        coming = words[min(centre + _WORDS_AHEAD, final)] * width
        for d in range(0, width, LANES):
            prefetch_to_write(inputs, coming + d)
            store(block, d, spread(0.0))
            store(block, width + d, spread(0.0))
        first, last = windows[centre, 0], windows[centre, 1]
        if last - first < 2:
            continue
        share = spread(1 / (last - first - 1))
        for other in range(first, last - 1):
            row = words[other + (other >= centre)] * width
            for d in range(0, width, LANES):
                store(block, d, multiply_add(share, load(inputs, row + d), load(block, d)))

        entry, count, answers = _questions(len(slots), centre, words, codes, lengths)
        later = _questions(len(slots), min(centre + _TARGETS_AHEAD, final), words, codes, lengths)[0]
        for k in range(count):
            row, coming, dot = targets[entry, k] * width, targets[later, k] * width, spread(0.0)
            for d in range(0, width, LANES):
                dot = multiply_add(load(block, d), load(outputs, row + d), dot)
                prefetch_to_write(outputs, coming + d)
            drew_itself = len(slots) > 0 and k > 0 and targets[entry, k] == words[centre]
            errors[k] = np.float32(0) if drew_itself else rate * _error(total(dot), answers >> k & 1, sigmoid)
        for k in range(count):
            row, scale = targets[entry, k] * width, spread(errors[k])
            for d in range(0, width, LANES):
                output = load(outputs, row + d)
                store(block, width + d, multiply_add(scale, output, load(block, width + d)))
                store(outputs, row + d, multiply_add(scale, load(block, d), output))

        for other in range(first, last - 1):
            row = words[other + (other >= centre)] * width
            for d in range(0, width, LANES):
                store(inputs, row + d, multiply_add(spread(1.0), load(block, width + d), load(inputs, row + d)))
