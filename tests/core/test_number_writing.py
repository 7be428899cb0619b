"""The kernel that writes numbers, against Python's own formatting."""

import numpy as np
import pytest

from nlpstudio.core.text.number_writing import format_rows


def test_rows_by_hand():
    matrix = np.float32([[1, -0.25, 0], [1200, 0.00001, 1 / 3]])
    assert format_rows(matrix, "\t") == [b"1\t-0.25\t0", b"1200\t1e-05\t0.3333333"]


def test_numbers_of_every_size_read_as_python_writes_them():
    random = np.random.default_rng(0)
    any_bits = random.integers(2**32, size=20_000, dtype=np.uint32).view(np.float32)
    powers = np.float32(10.0 ** np.arange(-45, 39))
    beside_powers = [np.nextafter(powers, np.float32(towards)) for towards in (0, np.inf)]
    ties = np.float32([1234566.5, 1234567.5, -0.0])
    values = np.concatenate([any_bits[np.isfinite(any_bits)], powers, *beside_powers, ties])
    assert format_rows(values[:, None], " ") == [b"%.7g" % value for value in values.tolist()]


def test_a_number_that_is_not_finite_is_refused():
    with pytest.raises(ValueError, match="finite"):
        format_rows(np.float32([[1, np.nan]]), " ")
