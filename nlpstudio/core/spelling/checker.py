"""Finding the non-words in a text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import regex

from nlpstudio.core.arrays import Ints
from nlpstudio.core.progress import Progress, part, silent, slices
from nlpstudio.core.spelling.lexicon import Lexicon
from nlpstudio.core.text.scanner import WORD
from nlpstudio.core.text.tokenizer import normalize, to_utf8, tokenize

_PART = re.compile("[^-\u2010\u2011]+")
_ALLOWED_WORD = re.compile(r"[^\s,;-]+")
# Numbers, identifiers, initials and other scripts are not for an English word list to judge.
_JUDGED = regex.compile(r"[\p{Latin}\p{M}\p{Cf}'’ʼ\-\u2010\u2011]+")
_AFFIXES = frozenset("anti co de ex inter intra mid mis multi neo non post pre pro re semi sub un esque ish".split())
_ENDINGS = rb"(?:com|org|net|edu|gov|io|uk|de|txt|pdf|docx?|xlsx?|csv|tsv|json|html?|xml|py|png|jpe?g|zip)\b"
_NAME_GOES_ON = re.compile(rb"(?:\.[\w-]{1,63}){0,4}\." + _ENDINGS)
_NAME_ENDS = re.compile(rb"(?<=[@#])|(?<=\w\.)" + _ENDINGS)


@dataclass(frozen=True, eq=False)
class Findings:
    """Non-words in order of appearance, at code point offsets."""

    words: tuple[str, ...]
    starts: Ints
    ends: Ints
    checked: int  # how many words the text has


def find_non_words(text: str, lexicon: Lexicon, progress: Progress = silent, allowed: Iterable[str] = ()) -> Findings:
    """`allowed` adds to the lexicon. Each word of a phrase, and each part of a compound, is allowed alone."""
    lexicons = lexicon, Lexicon.of(_ALLOWED_WORD.findall(normalize("\n".join(allowed))))
    tokens = tokenize([to_utf8(text)], progress=part(progress, 0, 0.5))
    is_word = tokens.form_kinds == WORD
    faults: dict[int, list[re.Match[str]]] = {}
    for first, last in slices(len(tokens.forms), 2000, part(progress, 0.5, 0.8), "Checking spelling"):
        for form in range(first, last):
            if is_word[form] and (parts := list(_faulty_parts(tokens.forms[form], *lexicons))):
                faults[form] = parts
    is_faulty = np.zeros(len(tokens.forms), np.bool_)
    is_faulty[list(faults)] = True
    suspects = np.flatnonzero(is_faulty[tokens.form_ids])

    words, starts = [], []
    byte, offset = int(tokens.document_offsets[0]), 0
    for first, last in slices(len(suspects), 2000, part(progress, 0.8, 1), "Checking spelling"):
        chosen = suspects[first:last]
        for start, form in zip(tokens.starts[chosen].tolist(), tokens.form_ids[chosen].tolist(), strict=True):
            byte, offset = start, offset + len(tokens.text[byte:start].decode())
            end = start + int(tokens.form_sizes[form])
            if not (_NAME_ENDS.match(tokens.text, start) or _NAME_GOES_ON.match(tokens.text, end)):
                words += [fault[0] for fault in faults[form]]
                starts += [offset + fault.start() for fault in faults[form]]
    places = np.array(starts, np.int64)
    ends = places + np.fromiter(map(len, words), np.int64)
    return Findings(tuple(words), places, ends, int(is_word[tokens.form_ids].sum()))


def _faulty_parts(form: str, lexicon: Lexicon, allowed: Lexicon) -> Iterator[re.Match[str]]:
    """The parts of a word, between its hyphens, that are not words."""
    if form in lexicon.words or not _JUDGED.fullmatch(form):
        return
    for piece in _PART.finditer(form):
        word = normalize(piece[0])
        is_affix = piece[0] != form and word.lower() in _AFFIXES
        if word and not (is_affix or lexicon.accepts(word) or allowed.accepts(word)):
            yield piece
