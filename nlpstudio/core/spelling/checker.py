"""Finding the problems in a text: non-words, and real words that their neighbours speak against."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from nlpstudio.core.arrays import Flags, Ints
from nlpstudio.core.progress import Progress, part, silent, slices
from nlpstudio.core.spelling.hints import likelier_words
from nlpstudio.core.spelling.neighbours import neighbours, neighbours_of
from nlpstudio.core.spelling.suggester import SIMPLE, SLIP_RATE, Suggester, Suggestion
from nlpstudio.core.text.scanner import WORD
from nlpstudio.core.text.tokenizer import Tokens, normalize, to_utf8, tokenize

_PART = re.compile("[^-\u2010\u2011]+")
_AFFIXES = frozenset("anti co de ex inter intra mid mis multi neo non post pre pro re semi sub un esque ish".split())
_ENDINGS = rb"(?:com|org|net|edu|gov|io|uk|de|txt|pdf|docx?|xlsx?|csv|tsv|json|html?|xml|py|png|jpe?g|zip)\b"
_NAME_GOES_ON = re.compile(rb"(?:\.[\w-]{1,63}){0,4}\." + _ENDINGS)
_NAME_ENDS = re.compile(rb"(?<=[@#])|(?<=\w\.)" + _ENDINGS)
_WORD_BEFORE, _WORD_AFTER = re.compile(r"(?<![^\s(“\"])[^\W\d_]+ $"), re.compile(r" [^\W\d_]+(?![\w'’@/-])")
_LONGEST_HALF, _PLACES_A_SLICE = 30, 500


class Problem(NamedTuple):
    start: int  # in code points
    end: int
    word: str
    is_real: bool = False


@dataclass(frozen=True, eq=False)
class Findings:
    """Problems in order of appearance."""

    words: tuple[str, ...]
    starts: Ints
    ends: Ints
    are_real: Flags
    checked: int  # how many words the text has

    def between(self, start: int, end: int) -> "Findings":
        """Those that start in a stretch of the text."""
        some = slice(*self.starts.searchsorted([start, end]).tolist())
        return Findings(self.words[some], self.starts[some], self.ends[some], self.are_real[some], self.checked)

    def moved(self, distance: int) -> "Findings":
        return replace(self, starts=self.starts + distance, ends=self.ends + distance)


def find_problems(text: str, suggester: Suggester, progress: Progress = silent, *, hints: bool = True) -> Findings:
    tokens = tokenize([to_utf8(text)], progress=part(progress, 0, 0.1))
    problems = list(_non_words(text, tokens, suggester, part(progress, 0.1, 0.4)))
    if hints and suggester.uses_context and suggester.lexicon.is_english:
        joined = {place for each in problems if " " in each.word for place in range(each.start, each.end)}
        real = _real_words(text, tokens, suggester, part(progress, 0.4, 1))
        problems = sorted([*problems, *(each for each in real if each.start not in joined)])
    starts, ends, words, are_real = zip(*problems, strict=True) if problems else ((),) * 4
    return Findings(
        words, np.array(starts, np.int64), np.array(ends, np.int64), np.array(are_real, np.bool_), count_words(tokens)
    )


def count_words(tokens: Tokens) -> int:
    return int((tokens.form_kinds == WORD)[tokens.form_ids].sum())


def suggest_at(text: str, start: int, end: int, suggester: Suggester) -> list[Suggestion]:
    """For a stretch of a text, between its neighbours there."""
    if suggester.uses_context:
        return suggester.suggest(text[start:end], neighbours(text, start, end))
    return suggester.suggest(text[start:end])


def suggest_for_all(text: str, found: Findings, suggester: Suggester) -> list[list[str]]:
    """The other words that `suggest_at` offers for each problem. Those of one word are ranked together."""
    by_word: dict[str, list[int]] = defaultdict(list)
    for problem, word in enumerate(found.words):
        by_word[word].append(problem)
    offered: list[list[str]] = [[]] * len(found.words)
    for word, problems in by_word.items():
        for first, last in slices(len(problems), _PLACES_A_SLICE, silent, ""):
            some = problems[first:last]
            places = neighbours_of(text, [(found.starts.item(each), found.ends.item(each)) for each in some])
            for problem, texts in zip(some, suggester.texts(word, places), strict=True):
                offered[problem] = [each for each in texts if each != word]
    return offered


def _non_words(text: str, tokens: Tokens, suggester: Suggester, progress: Progress) -> Iterator[Problem]:
    faults: dict[int, list[re.Match[str]]] = {}
    words = np.flatnonzero(tokens.form_kinds == WORD)
    for first, last in slices(len(words), 1000, part(progress, 0, 0.6), "Checking spelling"):
        for form in words[first:last].tolist():
            if parts := list(_faulty_parts(tokens.forms[form], suggester)):
                faults[form] = parts
    is_faulty = np.zeros(len(tokens.forms), np.bool_)
    is_faulty[list(faults)] = True
    done = 0
    for start, form in _places(tokens, np.flatnonzero(is_faulty[tokens.form_ids]), part(progress, 0.6, 1)):
        for fault in faults[form]:
            if start + fault.start() >= done:
                problem = Problem(start + fault.start(), start + fault.end(), fault[0])
                yield (problem := _with_its_other_half(text, problem, done, suggester))
                done = problem.end


def _real_words(text: str, tokens: Tokens, suggester: Suggester, progress: Progress) -> Iterator[Problem]:
    suspects = likelier_words(tokens, 0.5 / SLIP_RATE, part(progress, 0, 0.7))
    for start, form in _places(tokens, suspects, part(progress, 0.7, 1)):
        word = tokens.forms[form]
        around = neighbours(text, start, end := start + len(word))
        may_be_name = not word.islower() and (around.before or not word.istitle())
        if (
            not may_be_name
            and suggester.lexicon.accepts(plain := normalize(word))
            and not suggester.own_words.accepts(plain)
        ):
            best = suggester.suggest(word, around, count=1)
            if best and best[0].entry.lower() != plain.lower():
                yield Problem(start, end, word, is_real=True)


def _places(tokens: Tokens, chosen: Ints, progress: Progress) -> Iterator[tuple[int, int]]:
    """The code point offset and the form of each token that is not part of a file's or a site's name."""
    byte, offset = int(tokens.document_offsets[0]), 0
    for first, last in slices(len(chosen), 100, progress, "Checking spelling"):
        some = chosen[first:last]
        for start, form in zip(tokens.starts[some].tolist(), tokens.form_ids[some].tolist(), strict=True):
            byte, offset = start, offset + len(tokens.text[byte:start].decode())
            end = start + int(tokens.form_sizes[form])
            if not (_NAME_ENDS.match(tokens.text, start) or _NAME_GOES_ON.match(tokens.text, end)):
                yield offset, form


def _faulty_parts(form: str, suggester: Suggester) -> Iterator[re.Match[str]]:
    """The parts of a word, between its hyphens, that are not words."""
    if not suggester.lexicon.judges(form) or ((whole := normalize(form)) and suggester.accepts(whole)):
        return
    for piece in _PART.finditer(form):
        word = normalize(piece[0])
        is_affix = piece[0] != form and word.lower() in _AFFIXES
        if word and not is_affix and not (piece[0] != form and suggester.accepts(word)):
            yield piece


def _with_its_other_half(text: str, problem: Problem, earliest: int, suggester: Suggester) -> Problem:
    """A word that a stray space has cut in two is one problem, if that explains it best."""
    start, end, word, _ = problem
    reach = max(start - _LONGEST_HALF, earliest)
    before = _WORD_BEFORE.search(text, max(text.rfind(" ", reach, max(start - 1, 0)), reach), start)
    after = _WORD_AFTER.match(text, end)
    spans = [(before.start(), end)] if before else []
    for first, last in spans + ([(start, after.end())] if after else []):
        joined = normalize(both := text[first:last]).replace(" ", "")
        if suggester.corrector != SIMPLE and len(word) < _LONGEST_HALF and suggester.accepts(joined):
            best = suggest_at(text, first, last, suggester)
            if best and best[0].entry.lower() == joined.lower():
                return Problem(first, last, both)
    return problem
