"""Flattening vectors onto a page."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Projection:
    points: Floats  # x and y for each vector
    explained: tuple[float, float]  # each axis's share of the variance


def principal_components(vectors: Floats) -> Projection:
    """PCA of two or more vectors. They are scaled to length 1 first, as cosine similarity does."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    units = vectors / np.where(lengths > 0, lengths, 1).astype(np.float64)
    left, singular, _ = np.linalg.svd(units - units.mean(axis=0), full_matrices=False)
    points = left[:, :2] * singular[:2]
    points *= np.where(points[0] > 0, -1, 1)  # the signs are arbitrary: fix them so that maps do not flip
    shares = singular**2 / (float(np.sum(singular**2)) or 1)
    return Projection(points, (float(shares[0]), float(shares[1])))
