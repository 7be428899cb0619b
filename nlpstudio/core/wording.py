"""How numbers and users' words are written for people to read."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_PRECISE_DIGITS = 7
_LONGEST_SAVED_LABEL = 200
_least_kept = ContextVar("least_kept", default=0)  # letters


class Precise(float):
    """A number that is written with more digits, since a formula raises to it, or subtracts it from one like it."""


def number(value: float, digits: int = 4) -> str:
    """Whole numbers in full; others to some significant digits, with a power of ten if tiny."""
    mantissa, power = scientific(value, digits)
    return times_ten_to(mantissa, power)


def times_ten_to(digits: str, power: int) -> str:
    return f"{digits}×10{str(power).translate(_SUPERSCRIPTS)}" if power else digits


def scientific(value: float, digits: int = 4) -> tuple[str, int]:
    """`number` in two parts: the digits, and the power of ten that multiplies them."""
    if isinstance(value, Precise):
        digits = _PRECISE_DIGITS
    power = 0
    if not math.isfinite(value):
        text = "–" if math.isnan(value) else "∞" if value > 0 else "-∞"
    elif value == round(value) or abs(value) >= 10**digits:
        text = f"{round(value):,}"
    elif abs(value) < 1e-4:
        text, exponent = f"{value:.{digits - 1}e}".split("e")
        power = int(exponent)
    else:
        text = f"{float(f'{value:.{digits}g}'):,.{digits + 1}g}"
    return text.replace("-", "−"), power


def probability(value: float) -> str:
    """With a fixed number of decimals, so that a column of them lines up."""
    return f"{value:.5f}" if value >= 1e-4 else number(value, 3)


def bits_text(value: float) -> str:
    return f"{value:.2f}" if math.isfinite(value) else "∞"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


@contextmanager
def unabridged() -> Iterator[None]:
    """While a figure is made for a file, which grows to fit its labels: `shortened` cuts only an outlandish one."""
    token = _least_kept.set(_LONGEST_SAVED_LABEL)
    try:
        yield
    finally:
        _least_kept.reset(token)


def shortened(text: str, most: int = 24) -> str:
    most = max(most, _least_kept.get())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(text: str) -> str:
    return f"“{shortened(text, 48)}”"


def menu_text(text: str, most: int = 40) -> str:
    """A user's text as menus and buttons must be given it."""
    return shortened(text, most).replace("&", "&&")


def compact(value: float, _: object = None) -> str:
    """As in 1.5k or 2M. It also takes a tick's place, so that it can label an axis."""
    unit, letter = (1e6, "M") if abs(value) >= 1e6 else (1e3, "k") if abs(value) >= 1e3 else (1, "")
    digits, power = scientific(float(f"{value / unit:.6g}"), 6)
    return times_ten_to(digits.rstrip("0").rstrip(".") if power else digits, power) + letter
