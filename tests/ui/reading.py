"""Reading what is on screen."""

from PySide6.QtWidgets import QMenu


def cells(table, column):
    return [table.model.index(row, column).data() for row in range(min(table.model.rowCount(), 50))]


def tile(page, key):
    return page.tiles.tiles[key].text()


def submenu(menu, title):
    """Not through `QAction.menu`, whose result PySide6 6.9 takes for deleted once the action is out of scope."""
    return next(each for each in menu.findChildren(QMenu) if each.title() == title)
