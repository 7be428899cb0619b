"""What a trend runs along: numbers, dates or categories of the metadata, or the position in the text."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints, offsets, ranges
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.source import Field, Source
from nlpstudio.core.corpus.subsets import choosable_fields
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.search.dates import dates_of, looks_like_dates
from nlpstudio.core.search.dispersion import Parts
from nlpstudio.core.text.numerals import number_in
from nlpstudio.core.wording import quoted

POSITION = "position in the text"
DATE_STEPS = {"day": 1, "week": 7, "month": 30.44, "year": 365.25}  # in days
_TIME = re.compile("year|date|time", re.IGNORECASE)
_MOST_POINTS, _USUAL_POINTS = 300, 60  # without a step; with one that was chosen automatically
_STRETCHES = 20
_FEW_CATEGORIES = 60


@dataclass(frozen=True, eq=False)
class Axis:
    """Groups of a corpus's parts. A part may be in no group, or in several categories."""

    name: str
    kind: Literal["number", "date", "category"]
    parts: Parts
    labels: Sequence[str]  # by group
    members: tuple[Ints, Ints]  # pairs of a part and its group, in order of the part
    places: Floats  # by group: its number, or its days since 1970
    exact: Floats  # by part: its own number or day, or NaN
    step: str = ""  # the width of a group; "" where each value is one


def axis_of(corpus: Corpus, name: str, step: str, progress: Progress) -> Axis:
    """Without a name it takes the likeliest field, and without a step one that gives a readable number of points."""
    name = name or likeliest_axis(corpus.source)
    if name == POSITION:
        parts = Parts.stretches(corpus, _STRETCHES)
        edges = 100 * parts.starts / corpus.size
        labels = [f"{start:.0f}% to {end:.0f}%" for start, end in pairwise(edges.tolist())]
        middles = (edges[:-1] + edges[1:]) / 2
        return Axis(name, "number", parts, labels, (np.arange(len(labels)),) * 2, middles, middles)
    field = _field(corpus, name)
    codes = field.codes[corpus.documents]
    if field.numbers is not None:
        return _number_axis(corpus, name, field.numbers[codes], step)
    if (dates := dates_of(field, progress)) is not None:
        return _date_axis(corpus, name, dates[codes], step)
    return category_axis(corpus, name)


def category_axis(corpus: Corpus, name: str) -> Axis:
    """A group for each value of a field, in order of first appearance."""
    field = _field(corpus, name)
    codes = field.codes[corpus.documents]
    numbers: dict[str, int] = {}
    groups: list[int] = []  # those of every value, one value after another
    lengths = np.zeros(len(field.values), np.int64)
    for code in np.unique(codes).tolist():
        value = field.values.words[code]
        listed = dict.fromkeys((field.members or {}).get(value, [value] if value else []))
        groups += [numbers.setdefault(each, len(numbers)) for each in listed]
        lengths[code] = len(listed)
    if not numbers:
        raise _no_values(corpus, name)
    parts = np.repeat(np.arange(len(codes)), lengths[codes])
    members = parts, np.array(groups)[ranges(offsets(lengths)[codes], lengths[codes])]
    places = np.arange(len(numbers), dtype=np.float64)
    return Axis(name, "category", Parts.documents(corpus), list(numbers), members, places, np.full(len(codes), np.nan))


def _field(corpus: Corpus, name: str) -> Field:
    fields = choosable_fields(corpus.source)
    if name not in fields:
        raise StudioError(f"The documents have no metadata called {quoted(name)}. They have: {', '.join(fields)}.")
    return fields[name]


def likeliest_axis(source: Source) -> str:
    """A time if there is one, or else a category with few values, or else the position in the text."""
    fields = source.shown_fields.values()
    for field in fields:
        if (field.numbers is not None and _TIME.search(field.name)) or looks_like_dates(field):
            return field.name
    return next((field.name for field in fields if 1 < len(field.values) <= _FEW_CATEGORIES), POSITION)


def steps_along(source: Source, name: str) -> list[str]:
    """The widths of a group that would suit an axis. This is quick."""
    field = source.fields.get(name or likeliest_axis(source))
    if field and field.numbers is not None:
        return _number_steps(field.numbers[~np.isnan(field.numbers)])
    return list(DATE_STEPS) if field and looks_like_dates(field) else []


def _number_steps(values: Floats) -> list[str]:
    extent = float(np.ptp(values))
    are_whole = bool((values == values.round()).all())
    power = math.floor(math.log10(extent or 1))
    widths = [each * 10.0**exponent for exponent in range(power - 2, power + 1) for each in (1, 2, 5)]
    return [f"{each:.15g}" for each in widths if each <= extent / 2 and (each > 1 or not are_whole)]


def _number_axis(corpus: Corpus, name: str, numbers: Floats, step: str) -> Axis:
    known = np.flatnonzero(~np.isnan(numbers))
    if not len(known):
        raise _no_values(corpus, name)
    values = numbers[known]
    are_whole = bool((values == values.round()).all())
    if not step and len(np.unique(values)) > _MOST_POINTS:
        step = next(each for each in _number_steps(values) if np.ptp(values) / float(each) <= _USUAL_POINTS)
    width = number_in(step) if step else 0
    if width is None or (step and not 1e-15 < width < 1e15):
        raise StudioError(f"The step along {quoted(name)} must be a number above 0, not {quoted(step)}.")
    starts = np.floor(np.round(values / width, 9)) * width if width else values
    places, groups = np.unique(starts, return_inverse=True)
    labels = [_range_label(start, width, are_whole) for start in places.tolist()]
    return Axis(name, "number", Parts.documents(corpus), labels, (known, groups), places, numbers, step)


def _range_label(start: float, width: float, are_whole: bool) -> str:
    if not width or (are_whole and width == 1):
        return f"{start:.15g}"
    if are_whole and width == round(width):
        return f"{start:.15g}–{start + width - 1:.15g}"
    return f"{start:.12g} to under {start + width:.12g}"


def _date_axis(corpus: Corpus, name: str, dates: Array, step: str) -> Axis:
    known = np.flatnonzero(~np.isnat(dates))
    if not len(known):
        raise _no_values(corpus, name)
    days = dates[known].astype(np.int64)
    step = step or next(
        (each for each, length in DATE_STEPS.items() if np.ptp(days) <= 2 * _USUAL_POINTS * length), "year"
    )
    if step not in DATE_STEPS:
        raise StudioError(f"The step along {quoted(name)} must be one of {', '.join(DATE_STEPS)}, not {quoted(step)}.")
    if step == "week":
        starts = dates[known] - ((days + 3) % 7).astype("timedelta64[D]")  # day 0 was a Thursday
    else:
        starts = dates[known].astype(f"datetime64[{step[0].upper()}]")
    firsts, groups = np.unique(starts, return_inverse=True)
    labels = ["week of " * (step == "week") + str(each) for each in firsts]
    places = firsts.astype("datetime64[D]").astype(np.float64)
    exact = np.where(np.isnat(dates), np.nan, dates.astype(np.float64))
    return Axis(name, "date", Parts.documents(corpus), labels, (known, groups), places, exact, step)


def _no_values(corpus: Corpus, name: str) -> StudioError:
    return StudioError(f"No document of {quoted(corpus.name)} has a value for {quoted(name)}. Choose other metadata.")
