"""The bigram grid, or two of them. A cell is one unit wide and one high."""

from dataclasses import dataclass

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.wording import number, shortened
from nlpstudio.model.lm.grid import BigramGrid
from nlpstudio.ui.theme import LIGHT, Theme
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.letter_widths import LETTER_EMS, letters_in

_ROW_EMS = 1.35
_TALLEST_ROW_EMS = 3.0
_HEAD_ROWS = 2.1  # above a grid: its title and the second words
_GAP = 0.35  # between two grids
_USUAL_SHAPE = 1.5  # of the plot: its width over its height
_LARGEST_TYPE = 1.7  # of the usual size
_LONGEST_WORD = 14
_UNSEEN_DEPTH = 0.7  # amber is the louder hue
_CORNERS = 0.5 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_LUMINANCE = 0.2126, 0.7152, 0.0722
_MIDDLE_GREY = 0.24  # above which dark type is clearer than white


@dataclass(frozen=True, eq=False)
class Layout:
    """Two grids stand side by side, unless one over the other gives much larger type."""

    cell_ems: float  # a cell's width
    origins: Floats  # by method: the centre of its first cell
    width: float
    height: float

    @classmethod
    def of(cls, grid: BigramGrid, cell_letters: float, label_letters: float) -> "Layout":
        """For the longest text in a column, and the longest first word."""
        methods, rows, columns = grid.values.shape
        cell_ems = LETTER_EMS * (cell_letters + 1)
        labels = LETTER_EMS * (label_letters + 1.5) / cell_ems
        totals = 0 if grid.totals is None else LETTER_EMS * (len(number(grid.totals.max())) + 2) / cell_ems
        first = np.array([labels + 0.5, _HEAD_ROWS + 0.5])
        size = np.array([labels + columns + totals, _HEAD_ROWS + rows])

        def arranged(step: tuple[float, float]) -> "Layout":
            shifts = np.arange(methods)[:, None] * np.array(step)
            return cls(cell_ems, first + shifts, *(size + shifts[-1]))

        across = arranged((labels + columns + _GAP, 0))
        down = arranged((0, size[1] + _GAP))
        return across if across.extent <= 1.15 * down.extent else down

    @property
    def extent(self) -> float:
        """The width in ems of the smallest plot of the usual shape that holds it."""
        return max(self.width * self.cell_ems, _USUAL_SHAPE * self.height * _ROW_EMS)


def grid_chart(grid: BigramGrid, longest: int = _LONGEST_WORD) -> Chart:
    """Pairs that training saw have one hue, and those that owe all to smoothing another. Both grids share a scale."""
    firsts, seconds = ([shortened(word, longest) for word in side] for side in (grid.firsts, grid.seconds))
    texts = [grid.written(value) for value in grid.values.ravel().tolist()]
    cell_letters = max(3, *map(letters_in, texts), *(1.1 * letters_in(word) for word in seconds))
    layout = Layout.of(grid, cell_letters, 1.1 * max(map(letters_in, firsts)))
    methods, rows, columns = np.indices(grid.values.shape).reshape(3, -1)
    centres = layout.origins[methods] + np.column_stack([columns, rows])
    things = np.arange(-grid.values.size, 0)

    def draw(axes: Axes, theme: Theme) -> None:
        size = _fit(axes, layout)
        _draw_cells(axes, theme, grid, centres, texts, size)
        for method, (left, top) in enumerate(layout.origins.tolist()):
            room = (len(seconds) + 0.3) * layout.cell_ems / (1.1 * LETTER_EMS * len(grid.names[method]))
            title_size = size * (min(1.05, room) if left < layout.origins[-1, 0] else min(1.05, 1.2 * room))
            axes.text(
                left - 0.5, top - 2, grid.names[method], size=title_size, weight="bold", va="center", color=theme.accent
            )
            for row, word in enumerate(firsts):
                axes.text(left - 0.5, top + row, f"{word}  ", size=size, weight="bold", ha="right", va="center")
            for column, word in enumerate(seconds):
                axes.text(left + column, top - 1, word, size=size, weight="bold", ha="center", va="center")
            if grid.totals is not None and left == layout.origins[-1, 0]:
                for row, text in enumerate(["C", *map(number, grid.totals.tolist())], -1):
                    axes.text(layout.width, top + row, text, size=size, color=theme.muted, ha="right", va="center")
        axes.set_xlabel(_key(grid), labelpad=7)

    def locate(chosen: Ints) -> tuple[Array, Array]:
        cells = [np.ravel_multi_index(grid.cell(thing), grid.values.shape) for thing in chosen.tolist()]
        return centres[cells, 0], centres[cells, 1]

    def describe(thing: int) -> str:
        method, row, column = grid.cell(thing)
        return f"{firsts[row]} {seconds[column]}\n{number(grid.values[method, row, column])}"

    def thing_at(x: float, y: float) -> int | None:
        under = things[(np.abs(centres - (x, y)) <= 0.5).all(axis=1)]
        return under.item(0) if len(under) else None

    return Chart(
        "bigram grid",
        draw,
        things,
        locate,
        describe,
        (0.6, 0.3, 0.8, 2.2),
        picking="cell",
        thing_at=thing_at,
        in_full=lambda: grid_chart(grid, max(map(len, grid.firsts + grid.seconds))),
        least_size=(layout.width * layout.cell_ems + 2, layout.height * _ROW_EMS + 3),
    )


def _fit(axes: Axes, layout: Layout) -> float:
    """Centre the grids, and give the size of type that they have room for."""
    width, height = np.array(axes.bbox.size) * 72 / axes.figure.dpi
    largest = _LARGEST_TYPE * matplotlib.rcParams["font.size"]
    size = min(width / layout.width / layout.cell_ems, height / layout.height / _ROW_EMS, largest)
    across = max(width / (1.5 * size * layout.cell_ems) - layout.width, 0) / 2  # to spare, on each side
    down = max(height / (size * _TALLEST_ROW_EMS) - layout.height, 0) / 2
    axes.set(xlim=(-across, layout.width + across), ylim=(layout.height + down, -down), xticks=[], yticks=[])
    axes.spines[:].set_visible(False)
    return float(max(size, 1))


def _draw_cells(axes: Axes, theme: Theme, grid: BigramGrid, centres: Floats, texts: list[str], size: float) -> None:
    values = grid.values.ravel()
    is_seen = np.broadcast_to(True if grid.counts is None else grid.counts > 0, grid.values.shape).ravel()
    depths = np.where(values > 0, 0.14 + 0.86 * np.sqrt(values / (values.max() or 1)), 0)
    depths *= np.where(is_seen, 1, _UNSEEN_DEPTH)
    hues = np.where(is_seen[:, None], to_rgb(theme.accent), to_rgb(theme.series[1]))
    fills = depths[:, None] * hues + (1 - depths[:, None]) * to_rgb(theme.surface)
    fills[values == 0] = to_rgb(theme.window)
    squares = list(centres[:, None] + _CORNERS)
    axes.add_collection(PolyCollection(squares, facecolors=fills, edgecolors=theme.surface, linewidths=1.5))

    is_light = fills**2.2 @ _LUMINANCE > _MIDDLE_GREY
    for cell, (x, y) in enumerate(centres.tolist()):
        ink = theme.muted if values[cell] == 0 else LIGHT.text if is_light[cell] else LIGHT.surface
        style = "normal" if is_seen[cell] or values[cell] == 0 else "italic"
        axes.text(x, y, texts[cell], size=size, color=ink, style=style, ha="center", va="center_baseline")


def _key(grid: BigramGrid) -> str:
    if grid.counts is None:
        return "A column's word follows a row's."
    key = "A column's word follows a row's. C is the row's count."
    return f"{key} Amber italics: never seen." if ((grid.counts == 0) & (grid.values > 0)).any() else key
