"""Picking a worked example."""

import tomllib
from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from nlpstudio.core.files import resource
from nlpstudio.ui.widgets.basics import column, label
from nlpstudio.ui.widgets.controls import Picker, heading
from nlpstudio.ui.widgets.fields import State

_OWN = ""


class Examples(QWidget):
    """Offers the tables of a TOML file, each a `title`, a `note` and a `state`, and names whichever is on screen.

    What the user last made is kept as the last entry, so that looking at an example loses nothing.
    """

    def __init__(self, file: str, show: Callable[[State], object], free: Collection[str] = ()) -> None:
        """An example is still itself when its `free` fields are changed."""
        super().__init__()
        self.examples: dict[str, Any] = tomllib.loads(resource(file).read_text(encoding="utf-8"))
        self._free, self._show = free, show
        self._own: State = {}
        titles = {key: each["title"] for key, each in self.examples.items()}
        self.picker, self.note = Picker("Example", titles | {_OWN: "Your own"}, _OWN), label(style="note")
        self.setLayout(column(heading("Example"), self.picker, self.note, spacing=6))
        self.picker.currentIndexChanged.connect(self._picked)

    def recognise(self, state: State) -> None:
        def is_shown(example: State) -> bool:
            return all(name in self._free or state[name] == value for name, value in example.items())

        key = next((key for key, each in self.examples.items() if is_shown(each["state"])), _OWN)
        self._own = state if key == _OWN else self._own
        with QSignalBlocker(self.picker):
            self.picker.pick(key)
        self.note.setText("" if key == _OWN else self.examples[key]["note"])
        self.note.setVisible(key != _OWN)

    def _picked(self) -> None:
        self.note.setText("")
        self._show(self._own if (key := self.picker.currentData()) == _OWN else self.examples[key]["state"])
