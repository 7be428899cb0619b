"""t-SNE (van der Maaten and Hinton, 2008), with the exact gradient over all pairs."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats
from nlpstudio.core.embeddings.projection import principal_components
from nlpstudio.core.embeddings.vectors import unit_rows
from nlpstudio.core.errors import StudioError
from nlpstudio.core.kernels import kernel
from nlpstudio.core.progress import Progress, silent

MOST_POINTS = 3000
_STEPS, _EARLY_STEPS, _EXAGGERATION = 750, 250, 12.0
_HALVINGS = 40


@dataclass(frozen=True, eq=False)
class Embedding:
    points: Floats
    perplexity: float
    divergence: float  # KL(P || Q), in nats


def tsne(vectors: Floats, progress: Progress = silent, perplexity: float = 30) -> Embedding:
    """It starts from the principal components, so the same vectors give the same map."""
    if not 3 <= (size := len(vectors)) <= MOST_POINTS:
        raise StudioError(f"t-SNE takes from 3 to {MOST_POINTS:,} words, not {size:,}.")
    perplexity = max(min(perplexity, (size - 1) / 3), 1.5)
    wanted = affinities(unit_rows(vectors.astype(np.float32)), perplexity)
    start = principal_components(vectors).points
    points = np.ascontiguousarray(start.T * 1e-4 / (start[:, 0].std() or 1), np.float32)
    rate = max(size / _EXAGGERATION / 4, min(50, size / 4))
    speed, gains = np.zeros_like(points), np.ones_like(points)
    for step in range(_STEPS):
        progress(step / _STEPS, "Placing the words")
        early = step < _EARLY_STEPS
        slope = gradient(wanted, points, _EXAGGERATION if early else 1.0)
        gains = np.maximum(np.where(slope * speed < 0, gains + 0.2, gains * 0.8), 0.01)
        speed = (0.5 if early else 0.8) * speed - rate * gains * slope
        points += speed
    nearness = 1 / (1 + sum(np.subtract.outer(axis, axis) ** 2 for axis in points))
    some = wanted > 0
    divergence = np.sum(wanted[some] * np.log(wanted[some] * (np.sum(nearness) - size) / np.asarray(nearness)[some]))
    return Embedding(points.T.astype(np.float64), perplexity, float(divergence))


def affinities(units: Floats, perplexity: float) -> Floats:
    """P: round each point, a Gaussian just wide enough to hold `perplexity` neighbours, made symmetric."""
    size = len(units)
    squares = 2 - 2 * units @ units.T
    np.fill_diagonal(squares, np.inf)
    reach = min(size - 1, round(5 * perplexity))  # the rest have next to no weight
    near = np.argpartition(squares, reach - 1, axis=1)[:, :reach]
    gaps = np.take_along_axis(squares, near, axis=1).astype(np.float64)
    gaps -= gaps.min(axis=1, keepdims=True)
    low, high = np.full((size, 1), -10.0), np.full((size, 1), 20.0)  # bounds on the logarithm of the precision
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        weights = np.exp(-(energies := gaps * np.exp(middle)))
        shares = weights / (total := weights.sum(axis=1, keepdims=True))
        too_wide = np.log(total) + (shares * energies).sum(axis=1, keepdims=True) > np.log(perplexity)
        low, high = np.where(too_wide, middle, low), np.where(too_wide, high, middle)
    given = np.zeros((size, size), np.float32)
    np.put_along_axis(given, near, np.where(shares > 1e-12, shares, 0), axis=1)  # tinier numbers are slow
    return np.ascontiguousarray((given + given.T) / (2 * size))


def gradient(wanted: Floats, points: Floats, exaggeration: float) -> Floats:
    """Of the divergence, by the x and then the y of each point."""
    size = len(wanted)
    sums = np.zeros((5, size), np.float32)
    _forces(wanted, points[0], points[1], *sums)
    slope: Floats = 4 * (exaggeration * sums[:2] - sums[2:4] / (sums[4].sum() - size))
    return slope


@kernel
def _forces(
    wanted: Floats, x: Floats, y: Floats, pull_x: Floats, pull_y: Floats, push_x: Floats, push_y: Floats, total: Floats
) -> None:
    """Point i adds to the sums of every point j. Summing for i itself would keep the loop from being vectorised."""
    one = np.float32(1)
    for i in range(len(x)):
        from_x, from_y, row = x[i], y[i], wanted[i]
        for j in range(len(x)):
            across, up = x[j] - from_x, y[j] - from_y
            near = one / (one + across * across + up * up)
            pull, push = row[j] * near, near * near
            pull_x[j] += pull * across
            pull_y[j] += pull * up
            push_x[j] += push * across
            push_y[j] += push * up
            total[j] += near
