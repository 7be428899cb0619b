"""Fitting Zipf's law, f(r) = k / r^s."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints


@dataclass(frozen=True)
class ZipfFit:
    exponent: float  # s
    scale: float  # k, the frequency that the law gives rank 1

    def expected(self, ranks: Array) -> Floats:
        frequencies: Floats = self.scale / np.asarray(ranks, np.float64) ** self.exponent
        return frequencies


def fit_zipf(counts: Ints) -> ZipfFit:
    """The maximum-likelihood fit to counts in falling order.

    Each token is taken as a draw of rank r with probability proportional to r^-s. A straight line
    through the log-log plot would instead be decided by the long tail of words seen once.
    """
    log_ranks = np.log(np.arange(1, len(counts) + 1))
    total = float(counts.sum())
    observed_mean = float((counts * log_ranks).sum()) / total
    # The likelihood peaks where the law's mean log rank equals the observed one. That mean falls
    # as s rises, so Newton's method can be kept inside a shrinking bracket.
    low, high, exponent = 0.0, 64.0, 1.0 if counts[0] > counts[-1] else 0.0
    for _ in range(100):
        weights = np.exp(-exponent * log_ranks)
        normalizer = float(weights.sum())
        mean = float((weights * log_ranks).sum()) / normalizer
        if abs(mean - observed_mean) < 1e-11:
            break
        low, high = (exponent, high) if mean > observed_mean else (low, exponent)
        variance = float((weights * (log_ranks - mean) ** 2).sum()) / normalizer
        exponent += (mean - observed_mean) / variance
        if not low < exponent < high:
            exponent = (low + high) / 2
    return ZipfFit(exponent, total / normalizer)
