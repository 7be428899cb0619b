"""What a typed search asks for, as the forms that each of its tokens may have."""

import fnmatch
import re
from collections.abc import Sequence

import numpy as np

from nlpstudio.core.arrays import Flags
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.errors import StudioError
from nlpstudio.core.text.characters import IDEOGRAPH, prose_classes
from nlpstudio.core.text.scanner import SYMBOL

Term = list[list[Flags]]
"""Alternatives, each some tokens in a row. A token is given by the forms that it matches."""

MAX_TERMS = 30
MAX_TOKENS = 62  # over all alternatives: a search gives each one bit
_SPACED_BAR = re.compile(r"(?<=\S) ?\| ?(?=\S)")
_BAR = re.compile(r"(?<=.)\|(?=.)")
_CLOSERS = ',;:!"”'  # no longer token ends in one
# The tokenizer takes these unassigned code points for letters, so wildcards stay in their words.
_HIDE, _REVEAL = str.maketrans("*?", "\ufdd0\ufdd1"), str.maketrans("\ufdd0\ufdd1", "*?")


def parse(corpus: Corpus, query: str) -> list[Term]:
    pieces = _SPACED_BAR.sub("|", " ".join(query.split())).split()
    if len(pieces) > MAX_TERMS:
        raise StudioError(f"A phrase can have at most {MAX_TERMS} words. Shorten it.")
    terms: list[Term] = []
    room = MAX_TOKENS
    for piece in pieces:
        runs = [run for choice in _BAR.split(piece) for run in _readings(corpus, choice) if run]
        singles, longer = [run[0] for run in runs if len(run) == 1], [run for run in runs if len(run) > 1]
        if (room := room - bool(singles) - sum(map(len, longer))) < 0:
            raise StudioError(f"A search can have at most {MAX_TOKENS} tokens, its alternatives included. Shorten it.")
        term = [[_forms_like(corpus, [pattern]) for pattern in run] for run in longer]
        if runs:
            terms.append([[_forms_like(corpus, singles)], *term] if singles else term)
    return terms


def forms_of(corpus: Corpus, word: str) -> Flags:
    matching: Flags = corpus.spellings.of_forms == corpus.spellings.vocabulary.index.get(word, ABSENT)
    return matching


def _readings(corpus: Corpus, choice: str) -> list[list[str]]:
    """The runs of token patterns that one alternative may stand for."""
    options = corpus.options
    tokens = [token.translate(_REVEAL) for token in options.spellings(choice.translate(_HIDE))]
    if len(tokens) < 2 or not _has_wildcard(choice):
        return [tokens]
    if any(han := [prose_classes()[ord(token[0])] == IDEOGRAPH for token in tokens]):
        # A Han character is a whole token, so a star that ends a run of them has no letters to stand for.
        han = [False, *han, False]
        return [[token for at, token in enumerate(tokens) if token.strip("*") or han[at] == han[at + 2]]]
    end = len(tokens)
    while not tokens[end - 1].strip(_CLOSERS):
        end -= 1
    # Punctuation may also lie inside one token, as for *.com or 1,???
    return [tokens, ["".join(tokens[:end]), *tokens[end:]]] if end > 1 else [tokens]


def _forms_like(corpus: Corpus, patterns: Sequence[str]) -> Flags:
    spellings, wild = corpus.spellings, [each for each in patterns if _has_wildcard(each) and each.strip("*")]
    if wild:
        either = re.compile("|".join(fnmatch.translate(each.replace("[", "[[]")) for each in wild))
        words = spellings.vocabulary.where(either.match)
    else:
        words = np.zeros(len(spellings.vocabulary), np.bool_)
    exact = spellings.vocabulary.ids(each for each in patterns if not _has_wildcard(each))
    words[exact[exact != ABSENT]] = True
    forms: Flags = words[spellings.of_forms]
    if not all(each.strip("*") for each in patterns):
        forms |= spellings.counted | (corpus.tokens.form_kinds != SYMBOL)
    return forms


def _has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text
