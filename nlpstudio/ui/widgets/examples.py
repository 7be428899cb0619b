"""Picking a worked example."""

import tomllib
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from nlpstudio.core.files import resource
from nlpstudio.ui.widgets.basics import column, label
from nlpstudio.ui.widgets.controls import Picker, heading
from nlpstudio.ui.widgets.fields import State


class Examples(QWidget):
    """Offers the tables of a TOML file, each a `title`, a `note` and a `state`. It names whichever is on screen."""

    def __init__(self, file: str, show: Callable[[State], object]) -> None:
        super().__init__()
        self.examples: dict[str, Any] = tomllib.loads(resource(file).read_text(encoding="utf-8"))
        titles = {key: each["title"] for key, each in self.examples.items()}
        self.picker = Picker("Example", titles | {"": "Your own"}, "")
        self.note = label(style="note")
        self.setLayout(column(heading("Example"), self.picker, self.note, spacing=6))
        self.picker.currentIndexChanged.connect(
            lambda: show(self.examples[key]["state"]) if (key := self.picker.currentData()) else self.note.hide()
        )

    def recognise(self, state: State) -> None:
        same = (key for key, each in self.examples.items() if each["state"].items() <= state.items())
        key = next(same, "")
        with QSignalBlocker(self.picker):
            self.picker.pick(key)
        self.note.setText(self.examples[key]["note"] if key else "")
        self.note.setVisible(bool(key))
