"""Lexicons as people keep them: a table of words and scores, or a plain list of words of one polarity."""

import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from nlpstudio.core.errors import FileError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.sentiment.cells import unescaped
from nlpstudio.core.sentiment.labels import polarity_of
from nlpstudio.core.sentiment.lexicon import Entry, Lexicon, averaged, is_score, spelling
from nlpstudio.core.text.readers.headers import names_a_total
from nlpstudio.core.text.rows import are_quoted, filled, lines_of, number_in, read_list, split_lines, usual_separator

MOST_ENTRIES = 300_000
_SEPARATORS = ("\t", ",", ";", "|", ": ", " = ", "->", " ")
_HEADINGS = ("word", "words", "term", "x")  # R calls a lone column x


def read_lexicon(paths: Sequence[Path], progress: Progress = silent) -> tuple[Lexicon, int]:
    """One lexicon from some files, and how many of their lines were not entries."""
    entries: list[Entry] = []
    skipped = 0
    for path in paths:
        found, lines = _read_entries(path, progress)
        entries, skipped = entries + found, skipped + lines - len(found)
    return Lexicon(", ".join(path.name for path in paths), averaged(entries)), skipped


def _read_entries(path: Path, progress: Progress) -> tuple[list[Entry], int]:
    lines = [line.strip(" ") for line in lines_of(read_list(path, progress)) if line.strip()]
    if (size := len(lines)) > MOST_ENTRIES:
        raise FileError(path.name, f"has {size:,} lines, and a lexicon may have {MOST_ENTRIES:,}")
    entries = _entries(_split(lines, usual_separator(lines, "\t") or _best_separator(lines[:500])))
    signs = {polarity_of(word) for word in re.findall("[a-z]{3,}", path.stem.lower())} - {None, 0}
    if len(entries) <= size / 2 and len(signs) == 1:  # a plain list, such as positive-words.txt
        sign = float(signs.pop() or 0)
        entries = [(spelling(word), sign) for word in _listed_words(lines)]
        size = max(size, len(entries))
    if not entries:
        raise FileError(
            path.name,
            "holds no entries. Give a word and its score on each line, "
            "or put “positive” or “negative” in the name of a plain list of words",
        )
    return entries, size


def _best_separator(lines: Sequence[str]) -> str:
    """Splitting "good;1,5" at the comma gives an entry too, but one that still holds a separator."""
    return max(_SEPARATORS, key=lambda each: sum(1 - 0.5 * (";" in e) for e, _ in _entries(_split(lines, each))))


def _listed_words(lines: Sequence[str]) -> list[str]:
    lines = [line for line in lines if line[0] not in ";#"]
    rows = split_lines(lines, usual_separator(lines, "\t,;") or ",")
    words = [cell for row in rows for cell in filled(row)]
    return words[1:] if words and words[0].lower() in _HEADINGS else words


def _split(lines: Sequence[str], separator: str) -> list[list[str]]:
    """Among spaces, only the last divides: an entry may be a phrase."""
    if separator == " " and not are_quoted(lines):
        return [line.rsplit(None, 1) for line in lines]
    return split_lines(lines, separator)


def _entries(rows: Iterable[Sequence[str]]) -> list[Entry]:
    """The first two cells are a word and its score, either way round; or the score follows a part of speech."""
    table = [cells for row in rows if len(cells := [cell.strip() for cell in row if cell.strip()]) > 1]
    table = _flagged(table) or _unnumbered(table) or table
    best: list[Entry] = []
    for word, place in ((0, 1), (1, 0), (0, 2)):
        if 2 * len(best) <= len(table):
            scored = ((row[word], _score(row[place])) for row in table if len(row) > place)
            found = [(entry, s) for cell, s in scored if s is not None and (entry := spelling(unescaped(cell)))]
            best = max(best, found, key=len)
    return best[:-1] if _ends_in_total(best) else best


def _ends_in_total(entries: Sequence[Entry]) -> bool:
    """With any other score, "total" is a word like the rest."""
    if len(entries) < 3 or not names_a_total(entries[-1][0]):
        return False
    return math.isclose(entries[-1][1], sum(score for _, score in entries[:-1]), abs_tol=0.005)


def _unnumbered(table: list[list[str]]) -> list[list[str]]:
    """The rows without their numbers, if they have any, as pandas and R write them."""
    rows = [row for row in table if len(row) > 2 and row[0].isdecimal() and _score(row[2]) is not None]
    is_numbered = 2 * len(rows) >= len(table) and len({row[0] for row in rows}) == len(rows) > 1
    return [row[1:] for row in rows] if is_numbered else []


def _flagged(table: list[list[str]]) -> list[list[str]]:
    """The classes marked 1, if each word has a line for every class with 0 or 1, as in the NRC lexicon."""
    rows = [row for row in table if row[2:] in (["0"], ["1"]) and row[1].isalpha()]
    is_flagged = 2 * len(rows) > len(table) and 2 * len({row[0] for row in rows}) <= len(rows)
    return [row[:2] for row in rows if row[2] == "1"] if is_flagged else []


def _score(cell: str) -> float | None:
    if (score := number_in(cell := unescaped(cell))) is None:
        return None if (sign := polarity_of(cell)) is None else float(sign)
    return score if is_score(score) else None
