"""Where sentences start."""

from collections.abc import Sequence

import numpy as np

from nlpstudio.core.arrays import Flags, Ints
from nlpstudio.core.kernels import helper, kernel
from nlpstudio.core.text.scanner import LINE_GAP, NO_GAP, PARAGRAPH_GAP, SYMBOL
from nlpstudio.core.text.tokenizer import Tokens

# What a form can be to a sentence, as bits.
_STOP, _PERIOD, _WIDE_STOP, _CLOSER, _SYMBOL, _TITLE, _SHORT, _LOWER, _CAPITAL, _OPENING = (
    1 << bit for bit in range(10)
)
_STOPS, _WIDE_STOPS, _CLOSERS = ".!?…।؟۔։።", "。！？", "\"'”’»)]}_*」』）"

# After a title the sentence always goes on. After another abbreviation it ends only before an opening word.
_TITLES = frozenset("mr mrs ms mme mlle messrs dr prof rev hon capt lt sgt col cf vs viz e.g. i.e.".split())
_ABBREVIATIONS = frozenset(
    """etc inc ltd co corp bros dept univ assn jr sr esq st mt ft ave rd blvd gen gov sen rep maj adm
    jan feb apr aug sept sep oct nov dec vol vols pp ch chap fig figs eq sec nos al ca approx
    oz lb lbs mi hr hrs min tel ph calif fla conn""".split()
)
_BEFORE_NUMBERS = frozenset({"no", "art", "mar"})  # ordinary words, unless a number follows
_OPENING_WORDS = frozenset(
    """the a an this that these those there he she it we they you i his her its our their my your but and
    yet so if when while as in on at for from with by after before however what who why how then now""".split()
)
_LINES_A_STOP = 20  # a document with fewer stops than one in this many lines has a sentence on each line


def sentence_starts(tokens: Tokens, lowered_forms: Sequence[str], presplit: Flags) -> Ints:
    """The first token of every sentence. `lowered_forms` are the forms, normalized and in lower case.

    In the documents that are `presplit`, only blank lines end sentences.
    """
    roles = np.array(list(map(_role, tokens.forms, lowered_forms, tokens.form_kinds.tolist())), np.int16)
    is_start = np.zeros(len(tokens.form_ids), np.bool_)
    _mark_starts(tokens.form_ids, tokens.gaps, roles, tokens.document_starts, presplit, is_start)
    return np.flatnonzero(is_start)


def line_starts(tokens: Tokens) -> Ints:
    """The first token of every line."""
    return np.flatnonzero(tokens.gaps >= LINE_GAP)


def _role(form: str, lowered: str, kind: int) -> int:
    first = form[0]
    if kind == SYMBOL:
        if first in _WIDE_STOPS:
            return _SYMBOL | _STOP | _WIDE_STOP
        return _SYMBOL | _STOP * (first in _STOPS) | _PERIOD * (form == ".") | _CLOSER * (first in _CLOSERS)
    role = _LOWER if first.islower() else _CAPITAL if first.isupper() else 0
    if form[-1] == ".":  # initials such as U.S. hold their own stop
        role |= _STOP | _SHORT
    if lowered in _TITLES:
        return role | _TITLE
    if lowered in _OPENING_WORDS and role & _CAPITAL:
        role |= _OPENING
    if lowered in _BEFORE_NUMBERS:
        return role | _TITLE | _SHORT
    initial = len(form) == 1 and form != "I" and (role & _CAPITAL or form in "pv")
    return role | _SHORT if initial or lowered in _ABBREVIATIONS else role


@helper
def _ends_sentence(stop: int, before: int, closed: bool, following: int, cased: bool) -> bool:
    """Whether a stop ends its sentence, from its role and those of the words on either side."""
    abbreviation = before & (_TITLE | _SHORT) if stop & _PERIOD else stop & (_TITLE | _SHORT)
    if abbreviation == _TITLE:
        return False
    if abbreviation == _SHORT:
        return following & _OPENING != 0
    if abbreviation:  # "No. 5"
        return following & (_LOWER | _CAPITAL) != 0
    # “Why?” she asked.
    return not (cased and following & _LOWER != 0 and (closed or stop & _PERIOD == 0))


@kernel
def _mark_starts(
    form_ids: Ints, gaps: Ints, roles: Ints, document_starts: Ints, presplit: Flags, is_start: Flags
) -> None:
    for document in range(len(document_starts) - 1):
        first, last = document_starts[document], document_starts[document + 1]
        if presplit[document]:
            for token in range(first, last):
                is_start[token] = gaps[token] == PARAGRAPH_GAP
            continue
        stops = lines = seen = 0
        for token in range(first, last):
            stops += roles[form_ids[token]] & _STOP
            seen |= roles[form_ids[token]]
            lines += gaps[token] >= LINE_GAP
        breaking_gap = LINE_GAP if stops * _LINES_A_STOP < lines else PARAGRAPH_GAP
        stop = before = previous = 0
        closed = False
        for token in range(first, last):
            role, gap = roles[form_ids[token]] + 0, gaps[token]
            if gap >= breaking_gap:
                is_start[token], stop = True, 0
            elif stop and gap == NO_GAP and role & (_CLOSER | _STOP) and role & _SYMBOL:
                closed = True
            elif stop:
                following = roles[form_ids[min(token + 1, last - 1)]] + 0 if role & _SYMBOL else role
                if (gap != NO_GAP or stop & _WIDE_STOP) and not role & _PERIOD:
                    is_start[token] = _ends_sentence(stop, before, closed, following, seen & _CAPITAL != 0)
                stop = 0
            if role & _STOP and not stop:
                stop, before, closed = role, previous, False
            previous = role
