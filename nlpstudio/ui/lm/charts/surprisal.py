"""A sentence as a row of tokens, each shaded by its surprisal."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.lm.sentences import ScoredSentence
from nlpstudio.core.lm.stream import MARKERS, START, UNKNOWN
from nlpstudio.core.wording import number, shortened
from nlpstudio.model.lm.gpt.sentence import Readings
from nlpstudio.model.lm.gpt.wording import GPT, OWN
from nlpstudio.ui.theme import Theme
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.letter_widths import LETTER_EMS, letters_in

_LINE_LETTERS = 74
_DARKEST_BITS = 16
_MOST_SHOWN = 60
_SHAPE = 7  # how much wider than high a long sentence is set
_LINE_EMS = 3.3
_PAIRED_LINE_EMS = 4.8


def surprisal_chart(sentence: ScoredSentence, *, in_full: bool = False) -> Chart:
    """Thing t is token t; the opening ⟨s⟩ is drawn but has no probability."""
    tokens = sentence.tokens if in_full else [shortened(token, 20) for token in sentence.tokens[:_MOST_SHOWN]]
    names = [MARKERS[START], *tokens]
    bits = sentence.bits[: len(tokens)]
    notes = ["given", *map(_note, bits)]
    widths = np.array([_width(name, note) for name, note in zip(names, notes, strict=True)])
    lefts, lines = _wrapped(widths, _LINE_EMS)
    extent = (lefts + widths).max(), lines[-1] + 0.85

    def draw(axes: Axes, theme: Theme) -> None:
        size = fit_letters(axes, extent, _LINE_EMS)
        shades = [_shade(theme.series[1], each) for each in (0, *bits)]
        axes.add_collection(boxes(lefts, widths, lines, 0.85, shades, theme.edge))
        for place, (name, note) in enumerate(zip(names, notes, strict=True)):
            centre = lefts[place] + widths[place] / 2
            style = "italic" if sentence.stream[place] == UNKNOWN else "normal"
            axes.text(centre, lines[place] + 0.4, name, ha="center", va="baseline", size=size, style=style)
            axes.text(centre, lines[place] + 0.72, note, ha="center", va="baseline", size=0.75 * size)
        more = f" The table has all {len(sentence.tokens)} tokens." if len(sentence.tokens) > len(tokens) else ""
        unknown = " Italics: unknown." if UNKNOWN in sentence.stream else ""
        axes.set_xlabel(f"Under each token is its surprisal in bits. More shade is more surprise.{unknown}{more}")

    def describe(token: int) -> str:
        text = f"P = {number(sentence.probabilities[token])}"
        return f"{text} (as ⟨unk⟩)" if sentence.stream[token + 1] == UNKNOWN else text

    chart = _boxed_chart(draw, describe, lefts, widths, lines, _LINE_EMS, 0.85)
    return replace(chart, in_full=lambda: surprisal_chart(sentence, in_full=True))


def readings_chart(readings: Readings, *, in_full: bool = False) -> Chart:
    """Thing t is row t. Each box has a band for each model, and the first box names them."""
    rows = readings.rows if in_full else readings.rows[:_MOST_SHOWN]
    names = ["", *(row.text if in_full else shortened(row.text, 20) for row in rows)]
    bits = np.column_stack([np.zeros(2), readings.bits[:, : len(rows)]])
    notes = [[title, *map(_note, of_model[1:])] for title, of_model in zip((OWN, GPT), bits, strict=True)]
    widths = np.array([_width(name, max(pair, key=len)) for name, *pair in zip(names, *notes, strict=True)])
    lefts, lines = _wrapped(widths, _PAIRED_LINE_EMS)
    extent = (lefts + widths).max(), lines[-1] + 1

    def draw(axes: Axes, theme: Theme) -> None:
        size = fit_letters(axes, extent, _PAIRED_LINE_EMS)
        centres = lefts + widths / 2
        for model, top in enumerate((0.36, 0.63)):
            shades = [_shade(theme.series[model], each, 0.5) for each in np.nan_to_num(bits[model, 1:])]
            axes.add_collection(boxes(lefts[1:], widths[1:], lines[1:] + top, 0.27, shades, "none"))
            for centre, line, note in zip(centres, lines, notes[model], strict=True):
                axes.text(centre, line + top + 0.145, note, ha="center", va="center", size=0.78 * size)
        axes.add_collection(boxes(lefts[1:], widths[1:], lines[1:], 0.9, "none", theme.edge))
        for row, name in enumerate(names[1:]):
            style = "italic" if readings.is_unknown(row) else "normal"
            axes.text(centres[row + 1], lines[row + 1] + 0.26, name, ha="center", size=size, style=style)
        own, gpt = map(_note, readings.totals)
        unknown = " Italics: unknown to the n-gram." if UNKNOWN in readings.sentence.stream else ""
        more = f" Only {len(rows)} words are shown." if len(readings.rows) > len(rows) else ""
        axes.set_xlabel(f"Surprisal in bits. In all, the n-gram needs {own} and GPT-2 {gpt}.{unknown}{more}")

    def describe(row: int) -> str:
        return f"{OWN}: {notes[0][row + 1]} bits\n{GPT}: {notes[1][row + 1]} bits"

    chart = _boxed_chart(draw, describe, lefts, widths, lines, _PAIRED_LINE_EMS, 0.99)
    return replace(chart, in_full=lambda: readings_chart(readings, in_full=True))


def boxes(lefts: Floats, widths: Floats, tops: Floats, height: float, faces: Any, edges: Any) -> PolyCollection:
    """Rectangles, in some colours."""
    rights = lefts + widths
    corners = np.array([(lefts, tops), (rights, tops), (rights, tops + height), (lefts, tops + height)])
    return PolyCollection(list(corners.transpose(2, 0, 1)), facecolors=faces, edgecolors=edges)


def fit_letters(axes: Axes, extent: tuple[float, float], line_ems: float) -> float:
    """Centre so many letters and lines on bare axes, and return the size of type that they need."""
    room = np.array(axes.bbox.size) * 72 / axes.figure.dpi / (LETTER_EMS, line_ems)
    size = min(0.99 * (room / extent).min(), 1.7 * matplotlib.rcParams["font.size"])
    across, down = (room / size - extent) / 2  # to spare, on each side
    axes.set(xlim=(-across, extent[0] + across), ylim=(extent[1] + down, -down), xticks=[], yticks=[])
    axes.spines[:].set_visible(False)
    return float(size)


def _boxed_chart(
    draw: Callable[[Axes, Theme], None],
    describe: Callable[[int], str],
    lefts: Floats,
    widths: Floats,
    lines: Floats,
    line_ems: float,
    foot: float,
) -> Chart:
    """Its things are the boxes after the first. The chosen one is marked at its `foot`, within its line."""

    def locate(things: Ints) -> tuple[Floats, Floats]:
        shown = np.minimum(things + 1, len(lefts) - 1)
        return lefts[shown] + widths[shown] / 2, np.where(things + 1 < len(lefts), lines[shown] + foot, np.nan)

    def thing_at(x: float, y: float) -> int | None:
        under = np.flatnonzero((lefts <= x) & (x <= lefts + widths) & (lines == np.floor(y)))
        return under.item(0) - 1 if len(under) and under[0] else None

    least_size = LETTER_EMS * (lefts + widths).max() + 1, line_ems * (lines[-1] + 0.9) + 3
    things = np.arange(len(lefts) - 1)
    margins = 0.5, 0.4, 0.5, 1.8
    return Chart("surprisal", draw, things, locate, describe, margins, thing_at=thing_at, least_size=least_size)


def _note(bits: float) -> str:
    return "∞" if np.isinf(bits) else "–" if np.isnan(bits) else f"{bits:.1f}"


def _shade(colour: str, bits: float, deepest: float = 0.7) -> tuple[float, float, float, float]:
    return to_rgba(colour, deepest * min(bits / _DARKEST_BITS, 1))


def _width(name: str, note: str) -> float:
    """Of a token's box, in letters."""
    return max(letters_in(name), 0.75 * len(note)) + 1.4


def _wrapped(widths: Floats, line_ems: float) -> tuple[Floats, Floats]:
    """The left edge and the line of each box."""
    lefts = np.zeros(len(widths))
    lines = np.zeros(len(widths))
    line_letters = max(_LINE_LETTERS, (_SHAPE * (widths + 0.4).sum() * line_ems / LETTER_EMS) ** 0.5)
    for place in range(1, len(widths)):
        left = lefts[place - 1] + widths[place - 1] + 0.4
        wraps = left + widths[place] > line_letters
        lefts[place] = 0 if wraps else left
        lines[place] = lines[place - 1] + wraps
    return lefts, lines
