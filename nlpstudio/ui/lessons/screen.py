"""What a page shows, whichever tab it is of."""

from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel, QWidget

from nlpstudio.core.lessons.questions import Screen
from nlpstudio.ui.widgets.board import Board
from nlpstudio.ui.widgets.lazy_tabs import LazyTabs
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.table import Table
from nlpstudio.ui.widgets.tiles import Tiles

Widget = TypeVar("Widget", bound=QWidget)


def screen_of(page: Page) -> Screen:
    """Nothing in it changes afterwards, so a worker may read it."""
    tables = sorted(_shown(page, Table), key=lambda table: table is not page.table)
    # A page may hide its own tiles, when the title has all that they would say.
    in_use = [each for each in page.findChildren(Tiles) if each.isVisibleTo(page) or each.parent() is page]
    return Screen(
        {key: tile.text() for tiles in in_use for key, tile in tiles.tiles.items()},
        [(table.model.columns, table.model.rows) for table in tables],
        next((board.sheet for board in _shown(page, Board)), None),
        [page.title.text(), page.working.text(), *(label.text() for label in _shown(page, QLabel))],
    )


def views_of(page: Page) -> list[str]:
    """The title of the view on show, then that of the view within it."""
    return [tabs.titles[tabs.currentIndex()] for tabs in _shown(page, LazyTabs)]


def is_working(page: Page) -> bool:
    """Whether a job is running or about to."""
    is_due = any(
        timer.isActive() and timer.isSingleShot() and timer.interval() < 100 for timer in page.findChildren(QTimer)
    )
    return is_due or page.job_bar.busy or page.workspace.loading


def _shown(page: Page, kind: type[Widget]) -> list[Widget]:
    return [each for each in page.findChildren(kind) if each.isVisibleTo(page)]
