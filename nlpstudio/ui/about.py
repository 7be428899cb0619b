"""The Help menu's commands."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QIcon
from PySide6.QtWidgets import QMessageBox, QWidget

from nlpstudio.core.files import resource
from nlpstudio.core.version import __version__
from nlpstudio.ui.preferences import log_file
from nlpstudio.ui.theme import em

_BY_3 = '<a href="https://creativecommons.org/licenses/by/3.0/">CC&nbsp;BY&nbsp;3.0</a>'
_BY_4 = '<a href="https://creativecommons.org/licenses/by/4.0/">CC&nbsp;BY&nbsp;4.0</a>'
_BY_SA_3 = '<a href="https://creativecommons.org/licenses/by-sa/3.0/">CC&nbsp;BY&#8209;SA&nbsp;3.0</a>'
_RESOURCES = QUrl.fromLocalFile(resource("")).toString(QUrl.ComponentFormattingOption.FullyEncoded)
_ABOUT = f"""<p><b>NLP Studio {__version__}</b></p>
<p>A studio for classic NLP in which every number shows its working.
The code is under the MIT licence. The built-in tables are derived from these sources.</p>
<p><b>Sample corpus:</b> Gerhard Peters and John T. Woolley, The American Presidency Project.</p>
<p><b>Spelling:</b> SCOWL and VarCon, by Kevin Atkinson and others; Google Books Ngrams ({_BY_3}), by way of SymSpell;
codespell's dictionaries ({_BY_SA_3}, as are our error and context models); FrameNet ({_BY_3}); WordNet;
the Carnegie Mellon Pronouncing Dictionary; MASC; and the reviews named below.</p>
<p><b>Sentiment:</b> VADER, by C. J. Hutto and Eric Gilbert; reviews collected by Bo Pang and Lillian Lee,
and by Minqing Hu and Bing Liu ({_BY_4}).</p>
<p><b>Tagging:</b> MASC, by Nancy Ide and others.</p>
<p>The full credits and notices are in the <a href="{_RESOURCES}">resources folder</a>. Begin with README.md.</p>"""


def show_about(parent: QWidget) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "About NLP Studio", _ABOUT, QMessageBox.StandardButton.Close, parent)
    box.setTextFormat(Qt.TextFormat.RichText)
    box.button(QMessageBox.StandardButton.Close).setIcon(QIcon())  # Qt's is black in either theme
    box.setIconPixmap(parent.windowIcon().pixmap(em(parent, 5)))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def show_log() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(log_file()))
