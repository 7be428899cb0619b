"""Files to score vectors on: word pairs with ratings, as WordSim-353 and SimLex-999, and analogy questions."""

import csv
import math
import re
from dataclasses import dataclass
from pathlib import Path

from nlpstudio.core.errors import FileError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.text.readers import read_utf8

MOST_BYTES = 10_000_000
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?", re.I)
_NUMBERED_HEADING = re.compile(r"(?:word|term|w)[ _]?[12ab]", re.I)
_SHAPES = "Give two words and a rating on each line, or four words for an analogy"


@dataclass(frozen=True, eq=False)
class RatedPairs:
    words: list[list[str]]
    ratings: list[float]
    skipped: list[int]  # the lines that were not understood


@dataclass(frozen=True, eq=False)
class Questions:
    words: list[list[str]]  # a is to b as c is to d
    sections: list[str]  # by question
    skipped: list[int]


def read_yardstick(path: Path, progress: Progress = silent) -> str:
    """The text of a file that `parse_yardstick` understands."""
    if path.is_file() and path.stat().st_size > MOST_BYTES:
        raise FileError(path.name, f"is larger than the limit of {MOST_BYTES // 10**6} MB for pairs or analogies")
    parse_yardstick(path.name, text := read_utf8(path, path.name, progress).decode())
    return text


def parse_yardstick(name: str, text: str) -> RatedPairs | Questions:
    """Whichever most lines are. Titles, headings and comments are passed over."""
    lines = [
        (number, line) for number, line in enumerate(map(str.strip, text.splitlines()), 1) if line.strip(',;|\t "')
    ]
    lines = [(number, line) for number, line in lines if not line.startswith("#")]
    entries = [line for _, line in lines if not line.lstrip('"').startswith(":")]
    separator = next((each for each in "\t;|," if 2 * sum(line.count(each) > 1 for line in entries) > len(entries)), "")
    pairs, questions = RatedPairs([], [], []), Questions([], [], [])
    section, has_sections = "", len(entries) < len(lines)
    for number, line in lines:
        if line.lstrip('"').startswith(":"):
            section = line.strip(':,;|\t "') or "unnamed"
            continue
        cells = _cells(name, line, separator)
        if len(cells) > 3 and cells[0].isdigit() and not _NUMBER.fullmatch(cells[1]):  # the rows are numbered
            cells = cells[1:]
        elif len(cells) == 3 and _NUMBER.fullmatch(cells[0]) and not _NUMBER.fullmatch(cells[2]):  # the rating leads
            cells = [*cells[1:], cells[0]]
        rating = next((float(cell.replace(",", ".")) for cell in cells[2:] if _NUMBER.fullmatch(cell)), math.nan)
        is_title = len(cells) < 2 or (has_sections and not section) or any(map(_NUMBERED_HEADING.fullmatch, cells))
        if is_title and math.isnan(rating) and not pairs.words and not questions.words:
            continue
        if math.isfinite(rating):
            pairs.words.append(cells[:2])
            pairs.ratings.append(rating)
        else:
            pairs.skipped.append(number)
        if len(cells) == 4 and math.isnan(rating):
            questions.words.append(cells)
            questions.sections.append(section or "all")
        else:
            questions.skipped.append(number)
    found = pairs if len(pairs.words) >= len(questions.words) else questions
    if 2 * len(found.words) < len(entries) - 3 or not found.words:
        raise FileError(name, f"is neither rated word pairs nor analogy questions. {_SHAPES}")
    return found


def _cells(name: str, line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True)) if separator else line.split()
    except csv.Error as error:
        raise FileError(name, f"is not a table ({error}). {_SHAPES}") from error
    return [cell.strip() for cell in cells if cell.strip()]
