"""What each Unicode code point is to the tokenizer."""

from functools import cache

import numpy as np
import regex

from nlpstudio.core.arrays import Ints

# The order matters: the scanner tests `<= DIGIT` for "starts a word" and `>= SPACE` for "separates".
LETTER, DIGIT, MARK, IDEOGRAPH, EMOJI, JOINER, MID_LETTER, MID_NUMBER, PUNCTUATION, SPACE, NEWLINE = range(11)

APOSTROPHE_STAND_INS = "‘‛´`′＇"
"""Quotation marks and accents that people type for an apostrophe. They count as one inside a word."""

_CODE_POINTS = 0x110000
_NEWLINES = "\n\r\x0b\x0c\x85\u2028\u2029"
_SPACES = " \t\x1c\x1d\x1e\x1f\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_JOINERS = "'’ʼ-\u2010\u2011_" + APOSTROPHE_STAND_INS
# Unicode's properties, the later overruling the earlier. Word_Break (WB) is that of its annex 29, "Text Segmentation".
_BY_PROPERTY = [
    (LETTER, r"\p{L}\p{Nl}\p{Cn}\p{WB=ALetter}"),
    (DIGIT, r"[\p{Nd}\p{No}\p{WB=Numeric}]--[⁰¹²³⁴-⁹]"),  # a raised digit is mostly the mark of a footnote
    (MARK, r"\p{M}\p{Cf}"),
    (SPACE, r"\p{Zs}\p{Cc}"),
    (JOINER, r"\p{Pc}"),
    (MID_LETTER, r"\p{WB=MidLetter}--[:：︓﹕]"),  # Unicode's locale data also leaves out the colons
    (MID_NUMBER, r"[\p{WB=MidNum}\p{WB=MidNumLet}:]--;"),
    # These scripts have no spaces between words, so each letter, with its marks, is a token.
    (IDEOGRAPH, r"[\p{Ideographic}\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Line_Break=SA}]&&[\p{Lo}\p{Lm}\p{Nl}]"),
]
_FIRST_PLANES = 0x20000  # the next two planes are all ideographs
_EMOJI_BLOCKS = [(0x231A, 0x231C), (0x23E9, 0x23FB), (0x2600, 0x27C0), (0x2B50, 0x2B56), (0x1F000, 0x1FB00)]
# Skin tones, flag tags and variation selectors belong to the character before them.
_MARK_BLOCKS = [(0x1F3FB, 0x1F400), (0xE0000, 0xE01F0)]


@cache
def prose_classes() -> Ints:
    """The class of every code point, for running text."""
    classes = np.full(_CODE_POINTS, PUNCTUATION, np.uint8)
    classes[_FIRST_PLANES : 2 * _FIRST_PLANES] = IDEOGRAPH
    every = np.arange(_FIRST_PLANES, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    for kind, members in _BY_PROPERTY:
        for run in regex.finditer(f"(?V1)[{members}]+", every):
            classes[run.start() : run.end()] = kind
    for kind, blocks in ((EMOJI, _EMOJI_BLOCKS), (MARK, _MARK_BLOCKS)):
        for start, stop in blocks:
            classes[start:stop] = kind
    for kind, characters in ((JOINER, _JOINERS), (NEWLINE, _NEWLINES), (SPACE, "\u200b\ufeff")):
        classes[list(map(ord, characters))] = kind
    return classes


@cache
def whitespace_classes() -> Ints:
    """The classes for text that is tokenized already: all but white space is part of a word."""
    classes = np.full(_CODE_POINTS, LETTER, np.uint8)
    classes[list(map(ord, _SPACES + _NEWLINES))] = SPACE
    classes[[ord("\n"), ord("\r")]] = NEWLINE
    return classes
