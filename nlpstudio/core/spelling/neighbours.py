"""The tokens around a place in a text."""

from collections.abc import Sequence

import numpy as np

from nlpstudio.core.arrays import Flags, Ints
from nlpstudio.core.spelling.context import REACH, Neighbours, Places
from nlpstudio.core.text.scanner import PARAGRAPH_GAP
from nlpstudio.core.text.tokenizer import Tokens, normalize, to_utf8, tokenize

QUOTES = frozenset("\"'‘’“”`«»„*_")
_STOPS = frozenset(".!?…")
_CHARACTERS_A_SIDE = 80

Span = tuple[int, int]


def places_around(text: str, spans: Sequence[Span]) -> Places:
    """Within the sentence, passing over quotation marks."""
    lefts = [to_utf8(text[max(start - _CHARACTERS_A_SIDE, 0) : start]) for start, _ in spans]
    rights = (to_utf8(text[end : end + _CHARACTERS_A_SIDE]) for _, end in spans)
    # The stand-in keeps the gaps on both sides of the word. Each document opens a paragraph.
    tokens = tokenize([left + b" x " + right for left, right in zip(lefts, rights, strict=True)])
    middles = tokens.starts.searchsorted(tokens.document_offsets[:-1] + [len(left) + 1 for left in lefts])
    kept = np.flatnonzero(~_starting_with(QUOTES, tokens))
    near = kept.searchsorted(middles)[:, None] + [*range(-REACH, 0), *range(1, REACH + 1)]
    sentences, found = sentence_numbers(tokens), kept.take(near, mode="clip")
    is_inside = (near >= 0) & (near < len(kept)) & (sentences[found] == sentences[middles, None])
    forms, rows = np.unique(tokens.form_ids[found[is_inside]], return_inverse=True)
    near[:], near[is_inside] = 0, rows + 1
    return Places(["", *(normalize(tokens.forms[form]) for form in forms.tolist())], near[:, :REACH], near[:, REACH:])


def neighbours(text: str, start: int, end: int) -> Neighbours:
    return places_around(text, [(start, end)]).neighbours(0)


def sentence_numbers(tokens: Tokens) -> Ints:
    """By token. Every stop ends a sentence, an abbreviation's too."""
    opens = tokens.gaps == PARAGRAPH_GAP
    opens[1:] |= _starting_with(_STOPS, tokens)[:-1]
    return np.cumsum(opens, dtype=np.int32)


def _starting_with(characters: frozenset[str], tokens: Tokens) -> Flags:
    return np.array([form[0] in characters for form in tokens.forms], np.bool_).take(tokens.form_ids)
