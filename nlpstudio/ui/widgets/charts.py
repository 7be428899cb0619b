"""What a chart is, and how matplotlib is set up to draw one in the studio's style."""

import io
import logging
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.ui.theme import Theme

DPI = 96  # so that a figure's pixels are Qt's device-independent ones
_OTHER_SCRIPTS = [
    *("Segoe UI", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI"),
    *("Arial Unicode MS", "Hiragino Sans", "Apple SD Gothic Neo"),
    *("Noto Sans CJK JP", "Noto Sans Devanagari", "Noto Sans Thai", "Droid Sans Fallback"),
]
_INSTALLED = {font.name for font in font_manager.fontManager.ttflist}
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
    locate: Callable[[Any], tuple[Floats, Floats]]  # the x and y of one id or an array of them
    describe: Callable[[int], str]
    margins: tuple[float, float, float, float] = (4.6, 1.2, 1.0, 3.6)  # left, top, right, bottom, in ems
    by_row: bool = False  # pointing anywhere on a thing's row picks it


def blank_axes(chart: Chart, theme: Theme, size: tuple[int, int], em: float, scale: float) -> Axes:
    """Styled axes on a new figure. Margins are given, because measuring them would double the drawing time."""
    width, height = max(size[0], 1), max(size[1], 1)
    matplotlib.rcParams.update(
        {
            "font.size": 0.9 * em * 72 / DPI,
            "text.color": theme.text,
            "axes.labelcolor": theme.muted,
            "axes.edgecolor": theme.edge,
            "axes.facecolor": theme.surface,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "grid.color": theme.border,
            "legend.frameon": False,
            "xtick.color": theme.edge,
            "ytick.color": theme.edge,
            "xtick.labelcolor": theme.muted,
            "ytick.labelcolor": theme.muted,
        }
    )
    figure = Figure((width / DPI, height / DPI), DPI * scale, facecolor=theme.surface)
    FigureCanvasAgg(figure)
    left, top, right, bottom = (margin * em for margin in chart.margins)
    inside = max(1 - (left + right) / width, 0.05), max(1 - (top + bottom) / height, 0.05)
    return figure.add_axes((left / width, bottom / height, *inside))


def export(chart: Chart, theme: Theme, size: tuple[int, int], em: float, ending: str) -> bytes:
    axes = blank_axes(chart, theme, size, em, scale=3)
    chart.draw(axes, theme)
    assert isinstance(axes.figure, Figure)
    axes.figure.savefig(stream := io.BytesIO(), format=ending, dpi=axes.figure.dpi)
    return stream.getvalue()
