"""Working a dynamic-programming board."""


def click_cell(user, board, cell):
    user.click(board.canvas.viewport(), board.canvas.view().rect(cell).center().toPoint())
