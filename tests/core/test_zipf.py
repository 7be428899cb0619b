import numpy as np
import pytest

from nlpstudio.core.corpus.zipf import fit_mandelbrot, fit_zipf


@pytest.mark.parametrize(
    ("frequencies", "exponent", "scale"),
    [([12, 6, 4, 3], 1, 12), ([36, 9, 4], 2, 36), ([5, 5, 5], 0, 5), ([7], 0, 7), ([2**30, 1], 30, 2**30)],
)
def test_zipf_fit_of_exact_power_laws(frequencies, exponent, scale):
    fit = fit_zipf(np.array(frequencies))
    assert (fit.exponent, fit.scale) == pytest.approx((exponent, scale), rel=1e-3, abs=1e-9)
    assert fit_mandelbrot(np.array(frequencies)).bits == pytest.approx(fit.bits)


def test_mandelbrot_fit_recovers_its_own_law():
    fit = fit_mandelbrot(np.rint(1e12 / (np.arange(1, 50_001) + 2.7) ** 1.2).astype(np.int64))
    assert (fit.exponent, fit.shift, fit.scale) == pytest.approx((1.2, 2.7, 1e12), rel=1e-3)


def test_pooling_ranks_leaves_the_fit_at_the_exact_likelihoods_peak():
    counts = np.sort(np.random.default_rng(0).zipf(1.9, 200_000))[::-1]
    ranks, fit = np.arange(1, len(counts) + 1.0), fit_zipf(counts)

    def bits(exponent):
        return -np.average(np.log2(ranks**-exponent / np.sum(ranks**-exponent)), weights=counts)

    assert fit.bits == pytest.approx(bits(fit.exponent), abs=1e-6)
    assert bits(fit.exponent - 1e-5) > bits(fit.exponent) < bits(fit.exponent + 1e-5)
