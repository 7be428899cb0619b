"""The Help menu's commands."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMessageBox, QWidget

from nlpstudio import __version__
from nlpstudio.ui.preferences import log_file
from nlpstudio.ui.theme import em

_ABOUT = f"""NLP Studio {__version__}

A studio for classic NLP in which every number shows its working. MIT licence.

Sample corpus: Gerhard Peters and John T. Woolley, The American Presidency Project.
Word list: SCOWL, by Kevin Atkinson and others.
Word frequencies: Google Books Ngrams, by way of SymSpell."""


def show_about(parent: QWidget) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "About NLP Studio", _ABOUT, QMessageBox.StandardButton.Close, parent)
    box.setIconPixmap(parent.windowIcon().pixmap(em(parent, 5)))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def show_log() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(log_file()))
