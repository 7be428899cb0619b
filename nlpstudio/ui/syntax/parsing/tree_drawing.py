"""Laying out and painting a parse tree."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from nlpstudio.core.syntax.parsing.binary import NO_RULE
from nlpstudio.core.syntax.parsing.ranking import Parse
from nlpstudio.core.wording import shortened
from nlpstudio.ui import theme

_CENTRE = Qt.AlignmentFlag.AlignCenter
_LEVEL_LINES = 2.0
_NOTE_GAP = 3  # pixels
_DEEPEST_ALIGNED = 9  # in a deeper tree, a row of words at the foot would be out of sight


class TreeDrawing:
    """`notes` go beside the nodes, and the `marked` ones are boxed."""

    def __init__(self, parse: Parse, notes: Sequence[str], marked: Collection[int], font: QFont) -> None:
        self.parse = parse
        self._notes = notes
        self._marked = marked
        self._fonts = theme.resized(font, 1, bold=True), theme.resized(font, 1.05), theme.resized(font, 0.78)
        category, word, note = map(QFontMetricsF, self._fonts)
        nodes = parse.nodes
        children = parse.children
        self._line = category.height()
        self._labels = [shortened(node.label) for node in nodes]
        own = [
            (word if node.rule == NO_RULE else category).horizontalAdvance(label) + 0.5 * self._line
            for node, label in zip(nodes, self._labels, strict=True)
        ]
        beside = [note.horizontalAdvance(text) + _NOTE_GAP if text else 0 for text in notes]
        # Each subtree reaches some way to the left and right of its root.
        reaches = [(0.0, 0.0)] * len(nodes)
        shifts = [0.0] * len(nodes)
        for number in reversed(range(len(nodes))):
            end = 0.0
            places = []
            for child in children[number]:
                places.append(end + reaches[child][0])
                end += sum(reaches[child]) + 0.3 * self._line
            middle = (places[0] + places[-1]) / 2 if places else 0
            for child, place in zip(children[number], places, strict=True):
                shifts[child] = place - middle
            half = own[number] / 2
            reaches[number] = max(middle, half), max(end - 0.3 * self._line - middle, half + beside[number])
        xs = [reaches[0][0] + 2]
        depths = [0]
        for number, node in enumerate(nodes[1:], 1):
            xs.append(xs[node.parent] + shifts[number])
            depths.append(depths[node.parent] + 1)
        foot = max(depth + (n.rule != NO_RULE) for n, depth in zip(nodes, depths, strict=True))
        level = _LEVEL_LINES * self._line
        if foot > _DEEPEST_ALIGNED:
            level *= 0.85
        else:
            depths = [foot if node.rule == NO_RULE else depth for node, depth in zip(nodes, depths, strict=True)]
        self.boxes = [
            QRectF(x - width / 2, 2 + level * depth, width, self._line)
            for x, depth, width in zip(xs, depths, own, strict=True)
        ]
        self.width = sum(reaches[0]) + 4
        self.height = foot * level + self._line + 4

    def node_at(self, point: QPointF) -> int | None:
        """The node whose label is at or near a point."""
        slack = self._line / 3
        near = (n for n, box in enumerate(self.boxes) if box.adjusted(-slack, -slack, slack, slack).contains(point))
        return next(near, None)

    def paint(self, painter: QPainter, selected: int | None = None) -> None:
        """At its own size, from the origin."""
        colours = theme.current()
        nodes = self.parse.nodes
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for number, (node, box) in enumerate(zip(nodes, self.boxes, strict=True)):
            is_word = node.rule == NO_RULE
            if number:
                above = self.boxes[node.parent]
                lit = node.parent == selected or node.parent in self._marked
                colour = colours.accent if node.parent == selected else colours.series[5] if lit else colours.muted
                painter.setPen(
                    QPen(QColor(colour), 2 if lit else 1, Qt.PenStyle.DotLine if is_word else Qt.PenStyle.SolidLine)
                )
                painter.drawLine(QLineF(above.center().x(), above.bottom() + 1, box.center().x(), box.top() - 1))
            if number == selected or number in self._marked:
                painter.setPen(QPen(QColor(colours.accent if number == selected else colours.series[5]), 1.4))
                painter.setBrush(QColor(colours.accent_soft if number == selected else colours.warning_soft))
                painter.drawRoundedRect(box, 4, 4)
            painter.setPen(QColor(colours.accent if is_word else colours.text))
            painter.setFont(self._fonts[is_word])
            painter.drawText(box, _CENTRE | Qt.TextFlag.TextDontClip, self._labels[number])
            painter.setPen(QColor(colours.muted))
            if not is_word and not self.parse.children[number]:
                painter.drawText(box.translated(0, self._line), _CENTRE, "ε")
            painter.setFont(self._fonts[2])
            painter.drawText(QPointF(box.right() + _NOTE_GAP, box.center().y() + self._line / 5), self._notes[number])
