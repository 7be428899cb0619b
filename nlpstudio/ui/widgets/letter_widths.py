"""How much room a text needs, without the cost of measuring it."""

from unicodedata import east_asian_width

LETTER_EMS = 0.62
_NARROW = "iljtfr.,'⁻⁰¹²³⁴⁵⁶⁷⁸⁹⟨⟩/"


def letters_in(text: str) -> float:
    """Its width, in letters of the usual width."""
    return sum(_width(letter) for letter in text)


def _width(letter: str) -> float:
    if letter in "mwMW×" or east_asian_width(letter) in "WF":
        return 1.6
    return 0.65 if letter in _NARROW else 1
