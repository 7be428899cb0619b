"""Drawing a table: the same for the screen and for a figure."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from nlpstudio.core.arrays import Array, Ints
from nlpstudio.ui import theme
from nlpstudio.ui.widgets.board.arrows import arrow_lines
from nlpstudio.ui.widgets.board.geometry import Geometry
from nlpstudio.ui.widgets.board.sheet import NO_CELL, Cell, Entry, Sheet

_CENTRE = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextDontClip.value | Qt.TextFlag.TextSingleLine.value
_DEEPEST_UNDER_TEXT, _DEEPEST = 0.42, 0.95
_MOST_PATH_POINTS = 300


@dataclass(frozen=True)
class Painting:
    geometry: Geometry
    font: QFont
    filled: int  # steps
    path: Ints  # the best path's cells, or none while it is to be withheld
    hidden: Collection[Cell] = ()
    missed: Collection[Cell] = ()
    selected: Cell | None = None
    entry: int | None = None
    lit: Sequence[Cell] = ()
    focused: bool = False

    @property
    def sheet(self) -> Sheet:
        return self.geometry.measures.sheet

    def paint(self, painter: QPainter) -> None:
        self._headings(painter)
        painter.save()
        painter.setClipRect(self.geometry.body.adjusted(-3, -4, 4, 3))
        if self.geometry.readable:
            self._cells(painter)
        else:
            self._heat_map(painter)
        self._selection(painter)
        painter.restore()

    def _levels(self, rows: Ints, columns: Ints) -> Array:
        """Each cell's place in the colour table: 0 if it has no shade."""
        sheet, (low, high) = self.sheet, self.sheet.shade_range
        if sheet.shades is None:
            return np.zeros((len(rows), len(columns)), np.uint8)
        shades = sheet.shades[rows[:, None], columns].astype(np.float32)
        shown = np.isfinite(shades)
        if sheet.steps is not None or self.filled < sheet.step_count:
            steps = sheet.steps_of(rows, columns)
            shown &= (steps != NO_CELL) & (steps < self.filled)
        shades -= low
        shades *= 254 / ((high - low) or 1)
        levels: Array = np.where(shown, shades.clip(0, 254) + 1, 0).astype(np.uint8)
        return levels

    def _heat_map(self, painter: QPainter) -> None:
        """One sample a pixel at most, so that the cost does not depend on the table's size."""
        geometry, (rows, columns) = self.geometry, self.geometry.visible
        if not rows or not columns:
            return
        down, across = (max(int(1 / side), 1) for side in reversed(geometry.cell_size))
        sampled = (np.arange(r.start - r.start % step, r.stop, step) for r, step in ((rows, down), (columns, across)))
        levels = np.ascontiguousarray(self._levels(top := next(sampled), left := next(sampled)))
        if self.hidden:
            levels[:] = 0
        image = QImage(levels.data, len(left), len(top), len(left), QImage.Format.Format_Indexed8)
        image.setColorTable([colour.rgb() for colour in _colour_table(theme.current(), _DEEPEST)])
        corner = geometry.rect((int(top[-1]) + down, int(left[-1]) + across)).topLeft()
        painter.drawImage(QRectF(geometry.rect((int(top[0]), int(left[0]))).topLeft(), corner), image)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        path = self._visible_path()
        kept = [*path[:: len(path) // _MOST_PATH_POINTS + 1].tolist(), *path[-1:].tolist()]
        painter.setPen(QPen(QColor(theme.current().series[5]), 2))
        painter.drawLines([QLineF(*ends) for ends in pairwise(geometry.rect(cell).center() for cell in kept)])

    def _visible_path(self) -> Ints:
        rows, columns = self.geometry.visible
        near = (self.path >= (rows.start - 1, columns.start - 1)) & (self.path <= (rows.stop, columns.stop))
        places = np.flatnonzero(near.all(axis=1))
        return self.path[max(places[0] - 1, 0) : places[-1] + 2] if len(places) else self.path[:0]

    def _cells(self, painter: QPainter) -> None:
        geometry, sheet, colours = self.geometry, self.sheet, theme.current()
        rows, columns = (np.arange(each.start, each.stop) for each in geometry.visible)
        table, path = _colour_table(colours, _DEEPEST_UNDER_TEXT), list(map(tuple, self._visible_path().tolist()))
        on_path, highlight = set(path), _mixed(colours.surface, colours.series[1], 0.36)
        boxes, full = [], []
        levels, steps = self._levels(rows, columns).tolist(), sheet.steps_of(rows, columns).tolist()
        for row, row_levels, row_steps in zip(rows.tolist(), levels, steps, strict=True):
            for column, level, step in zip(columns.tolist(), row_levels, row_steps, strict=True):
                if step != NO_CELL:
                    boxes.append(box := geometry.box(cell := (row, column)))
                    if step < self.filled and cell not in self.hidden:
                        painter.fillRect(box, highlight if cell in on_path else table[level])
                        full.append((cell, box, sheet.entries(cell)))
        painter.setPen(QPen(QColor(colours.border if sheet.style == "grid" else colours.edge), 1))
        painter.drawRects(boxes)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if sheet.style != "chart":
            links = [(cell, origin) for cell, _, entries in full for entry in entries for origin in entry.pointers]
            self._arrows(painter, links, colours.muted, 1 if len(links) > 200 else max(0.6 * geometry.scale, 1))
        self._arrows(painter, zip(path[1:], path, strict=False), colours.series[5], max(1.3 * geometry.scale, 2))
        plain, bold = self._font(geometry.text_size), self._font(geometry.text_size, bold=True)
        painter.setPen(QColor(colours.text))
        painter.setFont(plain)
        for cell, box, entries in full:
            if sheet.style == "grid" and len(entries) == 1 and cell not in on_path:
                painter.drawText(box, _CENTRE, entries[0].text)
            else:
                self._lines(painter, cell, entries, bold if cell in on_path else plain, highlight)
                painter.setFont(plain)
        painter.setFont(bold)
        for cell in self.hidden:
            if cell[0] in geometry.visible[0] and cell[1] in geometry.visible[1]:
                painter.setPen(QColor(colours.error if cell in self.missed else colours.accent))
                painter.drawText(geometry.box(cell), _CENTRE, "✗" if cell in self.missed else "?")

    def _lines(self, painter: QPainter, cell: Cell, entries: Sequence[Entry], font: QFont, highlight: QColor) -> None:
        places = shown_entries(self.sheet, len(entries), self.entry if cell == self.selected else None)
        for place, rect in zip(places, self.geometry.line_rects(cell, len(places)), strict=True):
            entry = Entry(f"+{len(entries) - len(places) + 1:,} more") if place is None else entries[place]
            best = entry.best and self.filled == self.sheet.step_count and not self.hidden
            if best:
                painter.fillRect(rect.adjusted(2, 0, -1, 0), highlight)
            if cell == self.selected and place is not None and place == self.entry:
                painter.drawRoundedRect(rect.adjusted(3, 0, -3, 0), 3, 3)
            painter.setFont(self._font(font.pixelSize(), bold=True) if best else font)
            if (share := (rect.width() - 4) / max(painter.fontMetrics().horizontalAdvance(entry.text), 1)) < 1:
                painter.setFont(self._font(int(font.pixelSize() * max(share, 0.7)), bold=painter.font().bold()))
            painter.drawText(rect, _CENTRE, _elided(painter, entry.text, rect.width()))

    def _arrows(self, painter: QPainter, links: Iterable[tuple[Cell, Cell]], colour: str, width: float) -> None:
        painter.setPen(QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines(arrow_lines(self.geometry, links))

    def _selection(self, painter: QPainter) -> None:
        if self.selected is None:
            return
        geometry, colours = self.geometry, theme.current()
        box = geometry.box(self.selected)
        if geometry.readable:
            painter.setPen(QPen(QColor(colours.accent), 2, Qt.PenStyle.DashLine))
            painter.drawRects([geometry.box(cell).adjusted(1.5, 1.5, -1.5, -1.5) for cell in set(self.lit)])
            if self.sheet.style == "chart" and self.selected not in self.hidden:
                entries = self.sheet.entries(self.selected)[self.entry or 0 :][:1]
                links = [(self.selected, origin) for entry in entries for origin in entry.pointers]
                self._arrows(painter, links, colours.series[5], 2.5)
        else:
            box.adjust(-3, -3, 3, 3)
        painter.setPen(QPen(QColor(colours.text), 3 if self.focused else 2))
        painter.drawRect(box.adjusted(0.5, 0.5, -0.5, -0.5))

    def _headings(self, painter: QPainter) -> None:
        geometry, colours, body = self.geometry, theme.current(), self.geometry.body
        (left, top), em = geometry.headings, geometry.measures.em
        for axis, names in enumerate((self.sheet.rows, self.sheet.columns)):
            side, unit = geometry.cell_size[1 - axis], (geometry.measures.height, geometry.measures.width)[axis]
            is_named = side >= 0.5 * unit
            every = 1 if is_named else _round_number((2.5, 4.5)[axis] * em / side)
            size = min(max(geometry.scale, 1), 1.7) * em if is_named else 0.85 * em
            painter.save()
            painter.setFont(self._font(round(size if side >= unit or not is_named else 0.85 * em), bold=is_named))
            strip = QRectF(body.x(), body.y() - top, body.width(), top)
            strip = strip if axis else QRectF(body.x() - left, body.y(), left, body.height())
            painter.setClipRect(strip if is_named else strip.adjusted(-em, -em, em, em))
            places = geometry.visible[axis]
            places = places if is_named else places[: len(places) - every // 3]  # the last would hang over the edge
            for place in places[-places.start % every :: every]:
                rect = geometry.rect((place, place))
                rect = QRectF(rect.x(), strip.y(), side, top) if axis else QRectF(strip.x(), rect.y(), left, side)
                is_chosen = self.selected is not None and self.selected[axis] == place
                painter.setPen(QColor(colours.muted if not is_named else colours.accent if is_chosen else colours.text))
                name = names[place] if is_named else str(place)
                painter.drawText(rect, _CENTRE, _elided(painter, name, rect.width()) if is_named and name[1:] else name)
            painter.restore()

    def _font(self, size: int, *, bold: bool = False) -> QFont:
        font = QFont(self.font)
        font.setPixelSize(max(size, 1))
        font.setBold(bold)
        return font


def shown_entries(sheet: Sheet, count: int, chosen: int | None) -> list[int | None]:
    """The entry on each line of a cell. None is the line that counts the rest."""
    if count <= sheet.most_lines:
        return list(range(count))
    room = max(sheet.most_lines - 1, 1)
    first = max((chosen or 0) - room + 1, 0)
    return [*range(first, first + room), None]


def _elided(painter: QPainter, text: str, width: float) -> str:
    return painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(width))


def _round_number(least: float) -> int:
    power = 10 ** max(math.floor(math.log10(least)), 0)
    return next(int(digit * power) for digit in (1, 2, 5, 10) if digit * power >= least)


@cache
def _colour_table(colours: theme.Theme, deepest: float) -> list[QColor]:
    shades = (_mixed(colours.surface, colours.accent, 0.03 + deepest * level / 254) for level in range(255))
    return [QColor(colours.surface), *shades]


def _mixed(under: str, over: str, share: float) -> QColor:
    channels = zip(bytes.fromhex(under[1:]), bytes.fromhex(over[1:]), strict=True)
    red, green, blue = (round(low + share * (high - low)) for low, high in channels)
    return QColor(red, green, blue)
