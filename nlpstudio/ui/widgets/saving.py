"""Asking where to save something, and saving it on a worker."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import BinaryIO

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMainWindow, QWidget

from nlpstudio.core.errors import FileError
from nlpstudio.core.files import saving
from nlpstudio.core.progress import Progress
from nlpstudio.ui.runner import Task

Writer = Callable[[BinaryIO, Progress], object]
FIGURE_FORMATS = {"png": "PNG image", "svg": "SVG drawing", "pdf": "PDF document"}


def ask_and_save(
    parent: QWidget, task: Task, name: str, formats: Mapping[str, str], prepare: Callable[[str], Writer]
) -> None:
    """`formats` names each file ending. `prepare` gets the chosen one, and runs on the GUI thread."""
    filters = {f"{description} (*.{ending})": ending for ending, description in formats.items()}
    dialog = QFileDialog(parent, f"Save {name}", acceptMode=QFileDialog.AcceptMode.AcceptSave)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.selectFile(name.replace(" ", "-"))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))

    def save(chosen: str) -> None:
        path = Path(chosen)
        if (ending := path.suffix[1:].lower()) not in formats:
            endings = ", ".join(f".{each}" for each in formats)
            task.failed.emit(str(FileError(path.name, f"was not saved. End its name in one of {endings}")))
            return
        write = prepare(ending)

        def job(progress: Progress) -> None:
            with saving(path) as stream:
                write(stream, progress)

        task.start(job, lambda _: _announce(parent, f"Saved {path}"))

    dialog.fileSelected.connect(save)
    dialog.open()


def _announce(widget: QWidget, message: str) -> None:
    if isinstance(window := widget.window(), QMainWindow):
        window.statusBar().showMessage(message, 5000)
