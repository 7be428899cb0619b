"""What a chart is, and how matplotlib is set up to draw one in the studio's style."""

import logging
import math
import re
import textwrap
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import BinaryIO, Literal

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import Bbox

from nlpstudio.core.arrays import Array, Ints
from nlpstudio.core.progress import Progress
from nlpstudio.core.wording import compact as compact
from nlpstudio.core.wording import unabridged
from nlpstudio.ui.theme import Theme

Limits = tuple[tuple[float, float], tuple[float, float]]  # of x, then of y
DRAWING = threading.Lock()  # matplotlib is not thread-safe, so whoever draws holds this
DPI = 96  # so that a figure's pixels are Qt's device-independent ones
_USUAL_EM = 13
_NUDGE = 1e-6  # or rounding could lose a pixel, and blur the image
_SMALLEST_TYPE = 0.7  # of the usual size
_LEAST_SAVED_EMS = 28, 16  # of the axes, across and down
_CLEARANCE = 0.04  # inches
_CAPTION_LINE_EMS = 1.4
_CAPTION_LETTER_EMS = 0.52
_OTHER_SCRIPTS = [
    *("Segoe UI", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI"),
    *("Arial Unicode MS", "Hiragino Sans", "Apple SD Gothic Neo"),
    *("Noto Sans CJK JP", "Noto Sans Devanagari", "Noto Sans Thai", "Droid Sans Fallback"),
]
_INSTALLED = set(font_manager.get_font_names())
matplotlib.rcParams.update(
    {
        "text.parse_math": False,  # `$$` is a word like any other
        "font.family": ["DejaVu Sans", *(name for name in _OTHER_SCRIPTS if name in _INSTALLED)],
        "pdf.fonttype": 42,
    }
)
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # fallback fonts have no bold
warnings.filterwarnings("ignore", "Glyph .* missing from font")


@dataclass(frozen=True, eq=False)
class Chart:
    """A drawing, and the things in it that can be pointed at. Each thing has an integer id."""

    name: str
    draw: Callable[[Axes, Theme], None]
    ids: Ints
    locate: Callable[[Ints], tuple[Array, Array]]  # the x and y of some ids
    describe: Callable[[int], str]
    margins: tuple[float, float, float, float] = (4.6, 1.2, 1.0, 3.6)  # left, top, right, bottom, in ems
    picking: Literal["point", "row", "column", "cell"] = "point"  # where the mouse must be to pick a thing
    thing_at: Callable[[float, float], int | None] | None = None  # by x and y, for things that have an area
    zoomed: Callable[[Limits], "Chart"] | None = None  # the same chart within narrower limits
    caption: tuple[str, ...] = ()  # for a saved figure: its title, then lines that name its data and method
    key: str = ""  # for a saved figure too: what its shades or marks mean, if it has no legend for them
    in_full: Callable[[], "Chart"] | None = None  # what is saved, if the screen has no room for all of it
    least_size: tuple[float, float] = (0, 0)  # of a saved figure, in ems


def blank_axes(chart: Chart, theme: Theme, size: tuple[int, int], em: float, scale: float) -> Axes:
    """Styled axes on a new figure. Margins are given, because measuring them would double the drawing time."""
    width, height = max(size[0], 1), max(size[1], 1)
    matplotlib.rcParams.update(
        {
            "font.size": 0.9 * _USUAL_EM * 72 / DPI,
            "text.color": theme.text,
            "axes.labelcolor": theme.muted,
            "axes.edgecolor": theme.edge,
            "axes.facecolor": theme.surface,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "grid.color": theme.border,
            "xtick.color": theme.edge,
            "ytick.color": theme.edge,
            "xtick.labelcolor": theme.muted,
            "ytick.labelcolor": theme.muted,
        }
    )
    density = DPI * em / _USUAL_EM  # so that lines and markers grow with the type
    figure = Figure(((width + _NUDGE) / density, (height + _NUDGE) / density), density * scale, facecolor=theme.surface)
    FigureCanvasAgg(figure)
    left, top, right, bottom = (margin * em for margin in chart.margins)
    inside = max(1 - (left + right) / width, 0.05), max(1 - (top + bottom) / height, 0.05)
    return figure.add_axes((left / width, bottom / height, *inside))


def legend(
    axes: Axes,
    theme: Theme,
    corner: Literal["lower right", "upper right", "upper left", "lower left", "center right"],
    title: str = "",
) -> None:
    for line in axes.lines:  # matplotlib leaves out labels that begin with "_", such as those it gives unnamed lines
        line.set_label(re.sub(r"^_(?!child\d+$)", "\N{ZERO WIDTH SPACE}_", str(line.get_label())))
    frame = axes.legend(
        loc=corner, title=title or None, facecolor=theme.surface, edgecolor=theme.border, handlelength=1.6
    )
    frame.set_zorder(10)


def type_for_rows(axes: Axes, rows: float) -> float:
    """The size of type, in points, at which so many lines fit down the axes."""
    usual: float = matplotlib.rcParams["font.size"]
    return float(min(usual, max(axes.bbox.height * 72 / axes.figure.dpi / rows / 1.1, _SMALLEST_TYPE * usual)))


def fit_titles(axes: Axes) -> None:
    """Move an axis's title from the middle, and then shrink it, if it would run off the figure."""
    figure, frame = axes.figure.bbox, axes.bbox
    for side, title in enumerate((axes.xaxis.label, axes.yaxis.label)):
        if title.get_text():
            length, room = title.get_window_extent().size[side], 0.98 * figure.size[side]
            title.set_fontsize(float(title.get_fontsize()) * max(min(room / length, 1), _SMALLEST_TYPE))
            half = min(length, room) / 2 + 0.01 * room
            middle = min(max(frame.p0[side] + frame.size[side] / 2, half), figure.size[side] - half)
            (title.set_y if side else title.set_x)((middle - frame.p0[side]) / frame.size[side])


def logarithmic(axes: Axes, x: tuple[float, float], y: tuple[float, float] | None = None) -> None:
    """Log scales between these limits, with plain ticks: matplotlib's own are typeset, which is slow."""
    for name, axis, limits in (("x", axes.xaxis, x), ("y", axes.yaxis, y)):
        if limits:
            axes.set(**{f"{name}scale": "log"})
            axes.set(**{f"{name}lim": limits})
            decades = math.log10(limits[1] / limits[0])
            axis.set_major_locator(
                LogLocator(subs=(1,) if decades > (2.3 if name == "y" else 1.9) else (1, 2, 5), numticks=9)
                if decades > 0.8
                else MaxNLocator(4, integer=limits[0] >= 0.5)
            )
            axis.set_major_formatter(compact)
            axis.set_minor_locator(NullLocator())


def export(
    chart: Chart, theme: Theme, size: tuple[int, int], em: float, ending: str, stream: BinaryIO, _: Progress
) -> None:
    """For a worker: on the GUI thread, a file would stall the window for a fifth of a second."""
    caption = *chart.caption, chart.key
    if chart.in_full:
        with unabridged():
            chart = chart.in_full()
    left, top, right, bottom = chart.margins
    width = max(size[0], round(em * max(chart.least_size[0], left + _LEAST_SAVED_EMS[0] + right)))
    height = max(size[1], round(em * max(chart.least_size[1], top + _LEAST_SAVED_EMS[1] + bottom)))

    letters = int((width / em - 2) / _CAPTION_LETTER_EMS)
    lines = [(line, place == 0) for place, text in enumerate(caption) for line in textwrap.wrap(text, letters)]
    caption_ems = _CAPTION_LINE_EMS * len(lines) + bool(lines)
    chart = replace(chart, margins=(left, top + caption_ems, right, bottom))
    height += round(caption_ems * em)
    with DRAWING, unabridged():
        axes = blank_axes(chart, theme, (width, height), em, scale=3)
        chart.draw(axes, theme)
        fit_titles(axes)
        for place, (line, is_title) in enumerate(lines):
            y = 1 - (0.7 + _CAPTION_LINE_EMS * place) * em / height
            colour, weight = (theme.text, "bold") if is_title else (theme.muted, "normal")
            axes.figure.text(em / width, y, line, va="top", color=colour, weight=weight)
        assert isinstance(axes.figure, Figure)
        whole = Bbox.union(
            [axes.figure.bbox_inches, axes.figure.get_tightbbox().padded(_CLEARANCE)]
        )  # a long label may hang over
        axes.figure.savefig(stream, format=ending, dpi=axes.figure.dpi, bbox_inches=whole)
