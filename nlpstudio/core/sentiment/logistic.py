"""Logistic regression by Newton's method, with each step found by conjugate gradients.

The best weights are a weighted sum of the documents' feature vectors, so all vectors here are such sums, with
one number a document. They are far shorter than one number a feature, and take the same path.
"""

from collections.abc import Callable

import numpy as np

from nlpstudio.core.arrays import Array, Floats

_MOST_STEPS, _MOST_DIRECTIONS, _MOST_HALVINGS = 30, 100, 20
_ROUGHNESS = 0.1  # of each step: the share of the gradient that may remain


def sigmoid(scores: Array) -> Floats:
    shares: Floats = 0.5 + 0.5 * np.tanh(0.5 * scores)
    return shares


def fit_logistic(
    overlap: Callable[[Floats], Floats], targets: Array, start: Floats, cost: float, tolerance: float
) -> Floats:
    """The amounts a for which w = Xᵀa minimises ½|w|² + cost × the log loss of the scores `start` + Xw.

    `overlap` multiplies by XXᵀ. It stops when the gradient has shrunk to `tolerance` of its first length.
    """
    amounts, shifts, signs, first_length = np.zeros(len(targets)), np.zeros(len(targets)), 2.0 * targets - 1, 0.0

    def objective(amounts: Floats, shifts: Floats) -> float:
        return 0.5 * _dot(amounts, shifts) + cost * float(np.logaddexp(0, -signs * (start + shifts)).sum())

    for _ in range(_MOST_STEPS):
        shares = sigmoid(start + shifts)
        descent = cost * (targets - shares) - amounts
        length = _dot(descent, descent_shifts := overlap(descent))
        if length <= tolerance**2 * (first_length := first_length or length):
            break
        step, step_shifts = _newton_step(overlap, cost * shares * (1 - shares), descent, descent_shifts)
        before = objective(amounts, shifts)
        for _ in range(_MOST_HALVINGS):
            if objective(amounts + step, shifts + step_shifts) <= before:
                break
            step, step_shifts = step / 2, step_shifts / 2
        amounts, shifts = amounts + step, shifts + step_shifts
    return amounts


def _newton_step(
    overlap: Callable[[Floats], Floats], curvatures: Floats, residual: Floats, residual_shifts: Floats
) -> tuple[Floats, Floats]:
    """The step, and what it does to the scores."""
    step, step_shifts = np.zeros((2, len(residual)))
    direction, direction_shifts = residual, residual_shifts
    length = first_length = _dot(residual, residual_shifts)
    for _ in range(_MOST_DIRECTIONS):
        curved = direction + curvatures * direction_shifts
        stride = length / _dot(curved, direction_shifts)
        step, step_shifts = step + stride * direction, step_shifts + stride * direction_shifts
        residual = residual - stride * curved
        previous, length = length, _dot(residual, residual_shifts := overlap(residual))
        if length <= _ROUGHNESS**2 * first_length:
            break
        direction = residual + length / previous * direction
        direction_shifts = residual_shifts + length / previous * direction_shifts
    return step, step_shifts


def _dot(first: Floats, second: Floats) -> float:
    """Not `@`: BLAS would start threads of its own."""
    return float((first * second).sum())
