"""Asking which files to open."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

Mode = QFileDialog.FileMode


def ask_to_open(
    parent: QWidget, title: str, use: Callable[[list[Path]], object], mode: Mode = Mode.ExistingFile, kinds: str = ""
) -> None:
    """Qt starts the dialog in the folder that was last used."""
    dialog = QFileDialog(parent, title, fileMode=mode)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if kinds:
        dialog.setNameFilters([kinds, "All files (*)"])
    dialog.filesSelected.connect(lambda names: use([Path(name) for name in names]))
    dialog.open()
