"""Checking a text again after an edit, by looking only near what changed."""

import re
from dataclasses import replace

import numpy as np

from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.spelling.checker import Findings, count_words, find_problems
from nlpstudio.core.spelling.letters import Letters
from nlpstudio.core.spelling.suggester import Suggester
from nlpstudio.core.text.tokenizer import to_utf8, tokenize

_MARGIN = 200  # characters: further than a word's neighbours can be
_SPACE = re.compile(r"[ \n]|\Z")


def recheck(
    old: str, found: Findings, new: str, suggester: Suggester, progress: Progress = silent, *, hints: bool = True
) -> Findings:
    """What `find_problems` would find in `new`, given what it `found` in `old`."""
    before, after = Letters.codes_of(old), Letters.codes_of(new)
    shared = min(len(old), len(new))
    head = int(np.append(before[:shared] != after[:shared], True).argmax())
    tail = int(
        np.append(before[len(old) - shared + head :][::-1] != after[len(new) - shared + head :][::-1], True).argmax()
    )
    # Problems that start from `first` to `last` are found anew, in the wider stretch that holds their neighbours.
    first, last = _back(new, head), _on(new, len(new) - tail)
    opening, closing, growth = _back(new, first), _on(new, last), len(new) - len(old)
    fresh = find_problems(new[opening:closing], suggester, progress, hints=hints)
    parts = [
        found.between(0, first),
        fresh.between(first - opening, last - opening).moved(opening),
        found.between(last - growth, len(old)).moved(growth),
    ]
    gone = count_words(tokenize([to_utf8(old[opening : closing - growth])]))
    arrays = {name: np.concatenate([getattr(part, name) for part in parts]) for name in ("starts", "ends", "are_real")}
    return replace(
        found, words=sum((part.words for part in parts), ()), checked=found.checked - gone + fresh.checked, **arrays
    )


def _back(text: str, place: int) -> int:
    limit = max(place - _MARGIN, 0)
    return max(text.rfind(" ", 0, limit), text.rfind("\n", 0, limit), 0)


def _on(text: str, place: int) -> int:
    space = _SPACE.search(text, min(place + _MARGIN, len(text)))
    assert space
    return space.start()
