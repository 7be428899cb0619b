"""The strings to align, and what edits cost."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QWidget

from nlpstudio.core.alignment.costs import MAX_COST, Costs, UniformCosts
from nlpstudio.core.alignment.presets import FOR_CHARACTERS, UNIFORM
from nlpstudio.ui.alignment.sheet import Request
from nlpstudio.ui.widgets.basics import STRETCH, TextBox, button, column, label, row
from nlpstudio.ui.widgets.controls import Picker, heading, labelled
from nlpstudio.ui.widgets.fields import Fields

_PRESETS = {
    "levenshtein": "Levenshtein",
    "substitution-2": "Substitution costs 2",
    "transpositions": "With transpositions",
    "keyboard": "Keyboard distance",
    "spelling": "Spelling channel",
    "custom": "Your own",
}
_NOTES = {
    "keyboard": "A substitution costs half the distance between its keys on a US keyboard, up to 2. Others cost 1.",
    "spelling": "Each edit costs −ln of its probability, as learned from real errors. The total is the channel cost "
    "on the Spelling tab.",
}
_SIDES = {"words": ("Reference", "Hypothesis"), "spelling": ("Word meant", "Word typed")}


class Settings(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._held = False
        self.source, self.target = _Text("Source", "intention"), _Text("Target", "execution")
        self.unit = Picker("Align by", {"characters": "By characters", "words": "By words"}, "characters")
        self.fold = QCheckBox("Ignore case and marks")
        self.fold.setToolTip("Compare the words in lower case, without punctuation")
        self.preset, self._note = Picker("Costs", _PRESETS, "levenshtein"), label(style="note")
        self.costs = {
            edit: QDoubleSpinBox(decimals=2, maximum=MAX_COST, singleStep=0.5, value=1)
            for edit in asdict(UniformCosts())
        }
        self.transpositions, self._boxes = QCheckBox("Transposition"), QWidget()
        self.costs["transposition"].setAccessibleName("Transposition cost")
        swapping = row(self.transpositions, self.costs["transposition"], spacing=6)
        swapping.setStretch(0, 3)
        swapping.setStretch(1, 2)
        plain = (labelled(edit.capitalize(), self.costs[edit]) for edit in ("insertion", "deletion", "substitution"))
        self._boxes.setLayout(column(*plain, swapping, spacing=4))
        self._headings = heading(""), heading("")
        self.swap_button = button("Swap", self._swap, "compact")
        sides = self._headings[0], self.source, row(self._headings[1], STRETCH, self.swap_button), self.target
        costs = heading("Costs"), self.preset, self._boxes, self._note
        self.setLayout(column(*sides, self.unit, self.fold, *costs, spacing=6))
        for each in self._headings:
            each.setWordWrap(False)
        for box in self.costs.values():
            box.setMinimumWidth(1)
            box.valueChanged.connect(self._costs_edited)
        self.transpositions.toggled.connect(self._costs_edited)
        self.preset.currentIndexChanged.connect(self._preset_picked)
        self.unit.currentIndexChanged.connect(self._unit_picked)
        for signal in (self.source.textChanged, self.target.textChanged, self.fold.toggled):
            signal.connect(self._announce)
        self._announce()

    def fields(self) -> Fields:
        texts = {"source": self.source, "target": self.target, "unit": self.unit, "fold": self.fold}
        return {**texts, "costs": self.preset, **self.costs, "transpositions": self.transpositions}

    def request(self, channel: Costs | None) -> Request:
        preset = self.preset.currentData()
        costs = channel if preset == "spelling" else None if preset in FOR_CHARACTERS else self._uniform()
        texts = self.source.toPlainText(), self.target.toPlainText()
        return Request(*texts, preset, costs, self.unit.currentData() == "words", self.fold.isChecked())

    @contextmanager
    def as_one_change(self) -> Iterator[None]:
        held, self._held = self._held, True
        try:
            yield
        finally:
            self._held = held
            self._announce()

    def _uniform(self) -> UniformCosts:
        costs = {edit: box.value() for edit, box in self.costs.items()}
        return UniformCosts(
            **{edit: cost for edit, cost in costs.items() if edit != "transposition" or self.transpositions.isChecked()}
        )

    def _swap(self) -> None:
        source, target = self.source.toPlainText(), self.target.toPlainText()
        with self.as_one_change():
            self.source.setPlainText(target)
            self.target.setPlainText(source)

    def _preset_picked(self) -> None:
        with self.as_one_change():
            if (preset := self.preset.currentData()) in FOR_CHARACTERS:
                self.unit.pick("characters")
            elif preset in UNIFORM:
                with QSignalBlocker(self.transpositions):
                    self.transpositions.setChecked(UNIFORM[preset].transposition is not None)
                for edit, cost in asdict(UNIFORM[preset]).items():
                    with QSignalBlocker(self.costs[edit]):
                        self.costs[edit].setValue(1 if cost is None else cost)

    def _unit_picked(self) -> None:
        with self.as_one_change():
            if self.unit.currentData() == "words" and self.preset.currentData() in FOR_CHARACTERS:
                self.preset.pick("levenshtein")

    def _costs_edited(self) -> None:
        with self.as_one_change():
            if UNIFORM.get(self.preset.currentData()) not in (None, self._uniform()):
                self.preset.pick("custom")

    def _announce(self) -> None:
        if self._held:
            return
        preset, unit = self.preset.currentData(), self.unit.currentData()
        for each, name in zip(
            self._headings, _SIDES.get(unit) or _SIDES.get(preset) or ("Source", "Target"), strict=True
        ):
            each.setText(name.upper())
        self.fold.setVisible(unit == "words")
        self._boxes.setVisible(preset not in FOR_CHARACTERS)
        self._note.setText(_NOTES.get(preset, ""))
        self._note.setVisible(preset in _NOTES)
        self.costs["transposition"].setEnabled(self.transpositions.isChecked())
        self.changed.emit()


class _Text(TextBox):
    """Two lines, so that a sentence can be read. Enter moves on, as in a one-line field."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__(name, text)
        self.document().setDocumentMargin(1)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 16)
