"""The skip-gram update with negative sampling (Mikolov and others, 2013).

All the pairs of one window share one set of negatives. Their output rows are copied to a small block,
trained there, and added back when the window is done, which keeps threads off each other's rows.
"""

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.embeddings.sampling import Batch
from nlpstudio.core.kernels import simd_kernel
from nlpstudio.core.simd import LANES, load, multiply_add, padded_zeros, prefetch_to_write, spread, store, total

_REACH, _STEPS = 8, 256  # the sigmoid is looked up from -8 to 8, in steps of 1/256
_LAST_STEP = 2 * _REACH * _STEPS - 1
_SIGMOID = (1 / (1 + np.exp(_REACH - (np.arange(_LAST_STEP + 1) + 0.5) / _STEPS))).astype(np.float32)
_TARGETS_AHEAD, _WORDS_AHEAD = 2, 7  # how many windows early a row is asked for


def train_batch(inputs: Floats, outputs: Floats, batch: Batch, rates: tuple[float, float]) -> None:
    """Update both padded matrices in place, the learning rate moving from `rates[0]` to `rates[1]`."""
    width, targets = inputs.shape[1], batch.targets.shape[1]
    # A tuple's length is part of its type, so the kernel is compiled, and unrolled, for these sizes.
    sizes = (0,) * (width // LANES), (0,) * targets
    block = padded_zeros(2 * targets, width).reshape(-1)  # the targets' rows as trained, then as they were
    errors = np.empty(targets, np.float32)
    matrices = inputs.reshape(-1), outputs.reshape(-1)
    _train(*sizes, *matrices, batch.words, batch.windows, batch.targets, block, errors, _SIGMOID, *rates)


@simd_kernel
def _train(
    lines: tuple[int, ...],
    slots: tuple[int, ...],
    inputs: Floats,
    outputs: Floats,
    words: Ints,
    windows: Array,
    targets: Array,
    block: Floats,
    errors: Floats,
    sigmoid: Floats,
    first_rate: float,
    last_rate: float,
) -> None:
    width, count = len(lines) * LANES, len(slots)
    before, final = count * width, len(words) - 1
    for centre in range(len(words)):
        rate = np.float32(first_rate + (last_rate - first_rate) * centre / len(words))
        coming = words[min(centre + _WORDS_AHEAD, final)] * width
        for d in range(0, width, LANES):
            prefetch_to_write(inputs, coming + d)
        for k in range(count):
            row, coming = targets[centre, k] * width, targets[min(centre + _TARGETS_AHEAD, final), k] * width
            for d in range(0, width, LANES):
                line = load(outputs, row + d)
                store(block, k * width + d, line)
                store(block, before + k * width + d, line)
                prefetch_to_write(outputs, coming + d)

        for place in range(windows[centre, 0], windows[centre, 1]):
            if place == centre:
                continue
            row = words[place] * width
            for k in range(count):  # error = rate * (label - sigmoid(input . output))
                dot = spread(0.0)
                for d in range(0, width, LANES):
                    dot = multiply_add(load(inputs, row + d), load(block, k * width + d), dot)
                step = int((total(dot) + np.float32(_REACH)) * np.float32(_STEPS))
                error = (np.float32(k == 0) - sigmoid[min(max(step, 0), _LAST_STEP)]) * rate
                drew_itself = k > 0 and targets[centre, k] == words[centre]
                errors[k] = np.float32(0) if drew_itself else error
            for d in range(0, width, LANES):
                moved = vector = load(inputs, row + d)
                for k in range(count):
                    scale, output = spread(errors[k]), load(block, k * width + d)
                    moved = multiply_add(scale, output, moved)
                    store(block, k * width + d, multiply_add(scale, vector, output))
                store(inputs, row + d, moved)

        for k in range(count):
            row = targets[centre, k] * width
            for d in range(0, width, LANES):
                change = multiply_add(spread(-1.0), load(block, before + k * width + d), load(block, k * width + d))
                store(outputs, row + d, multiply_add(spread(1.0), change, load(outputs, row + d)))
