"""The Alignment tab: the edit-distance table of two strings."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSizePolicy

from nlpstudio.core.alignment.costs import MAX_COST, UniformCosts
from nlpstudio.core.alignment.table import MARKS, Alignment, align
from nlpstudio.core.progress import Progress
from nlpstudio.ui.alignment.figure import AlignmentFigure
from nlpstudio.ui.alignment.grid import Grid
from nlpstudio.ui.alignment.strip import HEIGHT_EMS, Strip
from nlpstudio.ui.alignment.working import explain_cell
from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.basics import button, card, label, scrolling, text_field
from nlpstudio.ui.widgets.controls import Fold, heading, labelled
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.wording import counted, number
from nlpstudio.ui.workspace import Workspace

_NOUNS = {"substitute": "substitution", "delete": "deletion", "insert": "insertion", "transpose": "transposition"}


class AlignmentPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._aligner = self.new_task()
        self.source, self.target = text_field("Source", "intention"), text_field("Target", "execution")
        self.costs = {
            edit: QDoubleSpinBox(decimals=1, maximum=MAX_COST, singleStep=0.5, value=1)
            for edit in ("insertion", "deletion", "substitution", "transposition")
        }
        self.transpositions = QCheckBox("Allow transpositions")
        self.grid, self.strip, self.summary = Grid(), Strip(), label(style="note")
        self.picture = AlignmentFigure(self.grid, self.strip, self.saver)
        self._grid_area, self._strip_area = (scrolling(self.grid, sideways=True), scrolling(self.strip, sideways=True))
        below = card(self.summary, self._strip_area, margin=8)
        below.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.lay_out(
            [
                heading("Source"),
                self.source,
                heading("Target"),
                self.target,
                button("Swap", lambda: self.show_words(self.target.text(), self.source.text())),
                heading("Costs"),
                *(labelled(edit.capitalize(), self.costs[edit]) for edit in ("insertion", "deletion", "substitution")),
                Fold(self.transpositions, labelled("Transposition", self.costs["transposition"])),
                label("Click a cell, or move with the arrow keys, to see how it was filled.", "note"),
            ],
            [card(self._grid_area), below],
        )
        for field in (self.source, self.target):
            field.textChanged.connect(self._align)
        for box in self.costs.values():
            box.setMinimumWidth(1)
            box.valueChanged.connect(self._align)
        self.setFocusProxy(self.source)
        self.transpositions.toggled.connect(self._align)
        self.grid.cell_chosen.connect(self._reveal)
        self.strip.cell_chosen.connect(self._reveal)
        self._align()

    def show_words(self, *words: str) -> None:
        self.source.setText(words[0])
        self.target.setText(words[1])

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange) and self.layout():
            self._strip_area.setFixedHeight(em(self, HEIGHT_EMS) + 10)  # with room for a scroll bar
        return super().event(event)

    def _align(self) -> None:
        self.costs["transposition"].setEnabled(self.transpositions.isChecked())
        costs = UniformCosts(**{edit: box.value() for edit, box in self.costs.items() if box.isEnabled()})
        self._aligner.start(partial(_align, self.source.text(), self.target.text(), costs), partial(self._show, costs))

    def _show(self, costs: UniformCosts, alignment: Alignment) -> None:
        self.banner.hide()
        self.title.setText(f"{costs.name} distance: {number(alignment.distance, 6)}")
        self.grid.set_alignment(alignment)
        self.strip.set_edits(alignment.edits)
        kinds = Counter(edit.kind for edit in alignment.edits)
        edits = [
            f"{counted(kinds[kind], _NOUNS[kind])} ({mark})"
            for kind, mark in MARKS.items()
            if kind in _NOUNS and kinds[kind]
        ]
        self.summary.setText(f"A best alignment, source over target: {', '.join(edits) or 'no edits'}")
        self.grid.resize(self.grid.minimumSizeHint().expandedTo(self._grid_area.viewport().size()))
        self._reveal(len(alignment.source), len(alignment.target))

    def _reveal(self, row: int, column: int) -> None:
        self._explain(row, column)
        centre = self.grid.cell_rect(row, column).center().toPoint()
        self._grid_area.ensureVisible(centre.x(), centre.y())

    def _explain(self, row: int, column: int) -> None:
        if self.grid.alignment:
            self.grid.select((row, column))
            self.strip.select((row, column))
            self.working.set_working(explain_cell(self.grid.alignment, row, column))


def _align(source: str, target: str, costs: UniformCosts, progress: Progress) -> Alignment:
    alignment = align(source, target, costs, progress)
    _ = alignment.edits  # traced here, not on the GUI thread
    return alignment
