"""Files to score vectors on: word pairs with ratings, as WordSim-353 and SimLex-999, and analogy questions."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

from nlpstudio.core.errors import FileError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.text.rows import filled, has_cells, lines_of, number_in, read_list, split_lines, usual_separator

MOST_BYTES = 10_000_000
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
    parse_yardstick(path.name, text := read_list(path, progress, MOST_BYTES))
    return text


def parse_yardstick(name: str, text: str) -> RatedPairs | Questions:
    """Whichever most lines are. Titles, headings and comments are passed over."""
    lines = [
        (number, line)
        for number, line in enumerate(map(str.strip, lines_of(text)), 1)
        if has_cells(line) and not line.startswith("#")
    ]
    entries = [line for _, line in lines if not line.lstrip('"').startswith(":")]
    rows = iter(split_lines(entries, usual_separator(entries, "\t;|,", times=2)))
    pairs, questions = RatedPairs([], [], []), Questions([], [], [])
    section, has_sections = "", len(entries) < len(lines)
    for number, line in lines:
        if line.lstrip('"').startswith(":"):
            section = line.strip(':,;|\t "') or "unnamed"
            continue
        cells, rating = _entry(filled(next(rows)))
        is_header = any(map(_NUMBERED_HEADING.fullmatch, cells)) or (not section and cells == [*"abcd"])
        is_title = len(cells) < 2 or (has_sections and not section) or is_header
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


def _entry(cells: list[str]) -> tuple[list[str], float]:
    """The cells from the first word on, and the rating, or NaN."""
    if len(cells) > 3 and cells[0].isdigit() and number_in(cells[1]) is None:  # an id
        cells = cells[1:]
    elif len(cells) == 3 and number_in(cells[0]) is not None and number_in(cells[2]) is None:  # the rating leads
        cells = [*cells[1:], cells[0]]
    return cells, next((each for each in map(number_in, cells[2:]) if each is not None), math.nan)
