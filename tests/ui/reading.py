"""Reading what is on screen."""


def cells(table, column):
    return [table.model.index(row, column).data() for row in range(min(table.model.rowCount(), 50))]


def tile(page, key):
    return page.tiles.tiles[key].text()
