"""Training a network: Adam on small batches, with dropout and a falling learning rate."""

from collections.abc import Iterator

import numpy as np

from nlpstudio.core.arrays import Floats
from nlpstudio.core.embeddings.neural.networks import Examples, Network
from nlpstudio.core.kernels import kernel

_STEPS, _LANES = 16, 16  # of a batch
_FEWEST_BATCHES = 30  # an epoch: a short text gets fewer lanes
_RATE, _DECAY, _DROPOUT = 0.006, 0.1, 0.2
_MEAN_MEMORY, _SQUARE_MEMORY, _TINY = 0.9, 0.999, 1e-8  # Kingma and Ba's


def fit(network: Network, text: Examples, epochs: int, random: np.random.Generator) -> Iterator[tuple[float, int]]:
    """Train in place. After each batch, gives the share that is done and how many words the batch had."""
    lanes = min(max(len(text) // (_STEPS * _FEWEST_BATCHES), 1), _LANES)
    batches = -(-len(text) // (lanes * _STEPS))
    moments = {name: np.zeros((2, values.size), np.float32) for name, values in network.weights.items()}
    done, units = 0, len(network.weights["hidden_bias"])
    for _ in range(epochs):
        state = None
        for places in np.resize(network.order(len(text), random), (lanes, batches, _STEPS)).transpose(1, 2, 0):
            dropout = (random.random((*places.shape, units), np.float32) >= _DROPOUT) / np.float32(1 - _DROPOUT)
            _, gradients, state = network.gradients(text.take(places), state, dropout)
            rate, done = _RATE * (1 - done / (epochs * batches)), done + 1
            size = rate * (1 - _SQUARE_MEMORY**done) ** 0.5 / (1 - _MEAN_MEMORY**done)
            for name, values in network.weights.items():
                kept = 1 - rate * _DECAY * (values.ndim > 1)  # biases do not decay
                means, squares = moments[name]
                _adam(values.reshape(-1), gradients[name].ravel(), means, squares, np.float32(size), np.float32(kept))
            yield done / (epochs * batches), places.size


@kernel
def _adam(values: Floats, gradient: Floats, means: Floats, squares: Floats, size: np.float32, kept: np.float32) -> None:
    for at in range(len(values)):
        mean = np.float32(_MEAN_MEMORY) * means[at] + np.float32(1 - _MEAN_MEMORY) * gradient[at]
        means[at] = mean if abs(mean) > np.float32(_TINY**3) else np.float32(0)  # subnormal numbers are slow
        squares[at] += np.float32(1 - _SQUARE_MEMORY) * (gradient[at] * gradient[at] - squares[at])
        values[at] = kept * values[at] - size * mean / (np.sqrt(squares[at]) + np.float32(_TINY))
