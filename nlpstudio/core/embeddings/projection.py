"""Flattening vectors onto a page. They are scaled to length 1 first, as cosine similarity does."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats
from nlpstudio.core.embeddings.vectors import unit_rows


@dataclass(frozen=True, eq=False)
class Projection:
    points: Floats  # x and y for each vector
    explained: tuple[float, float]  # each axis's share of the variance


def principal_components(vectors: Floats) -> Projection:
    """PCA of two or more vectors."""
    units = unit_rows(vectors.astype(np.float64))
    units -= units.mean(axis=0)
    if len(units) < units.shape[1]:  # the smaller of the two square matrices has the same eigenvalues
        variances, directions = np.linalg.eigh(units @ units.T)
        points = directions[:, :-3:-1] * np.sqrt(np.maximum(variances[:-3:-1], 0))
    else:
        variances, directions = np.linalg.eigh(units.T @ units)
        points = units @ directions[:, :-3:-1]
    points *= np.where(points[0] > 0, -1, 1)  # the signs are arbitrary: fix them so that maps do not flip
    shares = np.maximum(variances, 0) / (float(variances.sum()) or 1)
    return Projection(points, (float(shares[-1]), float(shares[-2])))


def along_axes(vectors: Floats, ends: Floats) -> Floats:
    """Each vector's cosine with the way from one end of an axis to the other. `ends` are two for each axis."""
    ends = unit_rows(ends.astype(np.float64))
    return unit_rows(vectors.astype(np.float64)) @ unit_rows(ends[1::2] - ends[::2]).T


def in_plane(vectors: Floats, corners: Floats) -> Floats:
    """Where vectors fall on the plane through three corners, with the first at 0 and the second to its right."""
    axes, lengths = np.linalg.qr((corners[1:] - corners[0]).T)
    points: Floats = (vectors - corners[0]) @ (axes * np.where(np.diag(lengths) < 0, -1, 1))
    return points
