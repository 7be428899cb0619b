"""How numbers and users' words are put on screen."""

import math

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 4) -> str:
    """Whole numbers in full; others to some significant digits, with a power of ten if tiny."""
    if math.isinf(value):
        return "∞"
    if value == round(value) or abs(value) >= 10**digits:
        text = f"{round(value):,}"
    elif abs(value) < 1e-4:
        mantissa, exponent = f"{value:.2e}".split("e")
        text = f"{mantissa}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
    else:
        text = f"{float(f'{value:.{digits}g}'):,.{digits + 1}g}"
    return text.replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, most: int = 24) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(text: str) -> str:
    return f"“{shortened(text, 48)}”"


def menu_text(text: str) -> str:
    """A user's text as menus and buttons must be given it."""
    return shortened(text, 40).replace("&", "&&")
