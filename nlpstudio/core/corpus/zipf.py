"""Fitting Zipf's law, f(r) = k / r^s, and Mandelbrot's, f(r) = k / (r + q)^s, by maximum likelihood.

Each token is taken as a draw of rank r with probability proportional to f(r). A straight line through
the log-log plot would instead be decided by the long tail of items seen once.
"""

import math
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints

_EXACT_RANKS = 2000  # beyond, ranks within 1/2000 of each other are pooled, which moves s by under 1e-7
_STEEPEST = 40.0
_GOLDEN = (math.sqrt(5) - 1) / 2


@dataclass(frozen=True)
class ZipfFit:
    exponent: float  # s
    shift: float  # q
    scale: float  # k
    bits: float  # the mean of -log2 P(rank) over the tokens: lower fits better

    def expected(self, ranks: Array) -> Floats:
        frequencies: Floats = self.scale / (np.asarray(ranks, np.float64) + self.shift) ** self.exponent
        return frequencies


def fit_zipf(counts: Ints) -> ZipfFit:
    """`counts` are in falling order."""
    return _Pools(counts).fit(0)


def fit_mandelbrot(counts: Ints) -> ZipfFit:
    """A golden-section search on log(1 + q), with the best s for each q."""
    pools = _Pools(counts)
    low, high = 0.0, math.log1p(len(counts))
    while high - low > 1e-5:
        left, right = high - _GOLDEN * (high - low), low + _GOLDEN * (high - low)
        is_left = pools.fit(math.expm1(left)).bits <= pools.fit(math.expm1(right)).bits
        low, high = (low, right) if is_left else (left, high)
    return min(pools.fit(0), pools.fit(math.expm1(low)), key=lambda fit: round(fit.bits, 12))


class _Pools:
    def __init__(self, counts: Ints) -> None:
        size = len(counts)
        steps = math.ceil(_EXACT_RANKS * math.log(max(size / _EXACT_RANKS, 1)))
        pooled = np.geomspace(_EXACT_RANKS, max(size, _EXACT_RANKS), steps + 1).astype(np.int64)
        starts = np.unique(np.concatenate([np.arange(min(size, _EXACT_RANKS)), pooled[pooled < size]]))
        self._widths = np.diff(starts, append=size)
        self._ranks = starts + (self._widths + 1) / 2
        self._counts = np.add.reduceat(counts, starts, dtype=np.int64)
        self._exponent = 1.0 if counts[0] > counts[-1] else 0.0  # each fit starts from the last

    def fit(self, shift: float) -> ZipfFit:
        logs = np.log((self._ranks + shift) / (1 + shift))
        total = float(self._counts.sum())
        observed_mean = float((self._counts * logs).sum()) / total
        # The likelihood peaks where the law's mean log rank equals the observed one. That mean falls
        # as s rises, so Newton's method can be kept inside a shrinking bracket.
        low, high, exponent = 0.0, _STEEPEST, self._exponent
        while True:
            weights = self._widths * np.exp(-exponent * logs)
            normalizer = float(weights.sum())
            mean = float((weights * logs).sum()) / normalizer
            if abs(mean - observed_mean) < 1e-11 or high - low < 1e-9:
                break
            low, high = (exponent, high) if mean > observed_mean else (low, exponent)
            variance = float((weights * (logs - mean) ** 2).sum()) / normalizer
            exponent += (mean - observed_mean) / variance
            if not low < exponent < high:
                exponent = (low + high) / 2
        self._exponent = exponent
        bits = (exponent * observed_mean + math.log(normalizer)) / math.log(2)
        return ZipfFit(exponent, shift, total / normalizer * (1 + shift) ** exponent, bits)
