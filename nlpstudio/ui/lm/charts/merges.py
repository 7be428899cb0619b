"""Words as rows of pieces."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from nlpstudio.core.wording import compact
from nlpstudio.model.lm.merges import WORDS_SHOWN, Merges
from nlpstudio.ui.lm.charts.surprisal import boxes, fit_letters
from nlpstudio.ui.theme import Theme
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.letter_widths import letters_in

_LINE_EMS = 2.3
_FEWEST_LINES = 5
_PADDING = 0.7  # in letters, as the next two
_GAP = 0.25
_BETWEEN_COLUMNS = 3
_TITLES = "Training words", "New words"


def merges_chart(merges: Merges, step: int) -> Chart:
    """The piece that the step has made is picked out. No thing in it can be chosen."""
    pairs = merges.pairs
    newest = "".join(pairs.pair(step - 1)) if step else ""
    counted = merges.words_at(step)
    counts = [f"{compact(float(f'{count:.3g}'))} ×" for _, count in counted]

    is_toy = np.count_nonzero(pairs.word_counts) <= WORDS_SHOWN
    placed = []  # each piece, with its left edge, its width and its line
    edges = []
    edge = max(map(letters_in, counts)) + 0.5
    for title, words in zip(_TITLES, ([word for word, _ in counted], merges.new_words), strict=True):
        edges.append(edge)
        right = edge + 0.85 * len(title)
        for line, word in enumerate(words, 1):
            left = edge
            for piece in merges.cut(word, step):
                width = letters_in(piece) + _PADDING
                placed.append((piece, left, width, line))
                left += width + _GAP
            right = max(right, left)
            if is_toy:  # room for its characters, so that nothing moves from step to step
                right = max(right, edge + letters_in(word) + (len(word) + 1) * (_PADDING + _GAP) + 1)
        edge = right + _BETWEEN_COLUMNS
    pieces = [piece for piece, *_ in placed]
    lefts, widths, lines = np.array([place for _, *place in placed]).T
    is_unknown = pairs.pieces.ids(pieces) < 0

    def draw(axes: Axes, theme: Theme) -> None:
        size = fit_letters(axes, (edge - _BETWEEN_COLUMNS, max(lines.max(), _FEWEST_LINES) + 1), _LINE_EMS)
        faces = [to_rgba(theme.series[1], 0.6) if piece == newest else to_rgba(theme.accent, 0.1) for piece in pieces]
        axes.add_collection(boxes(lefts, widths, lines, 0.78, faces, theme.edge))
        for piece, x, line, unknown in zip(pieces, lefts + widths / 2, lines, is_unknown, strict=True):
            axes.text(x, line + 0.54, piece, ha="center", size=size, style="italic" if unknown else "normal")
        for line, count in enumerate(counts, 1):
            axes.text(edges[0] - 0.5, line + 0.54, count, ha="right", size=0.85 * size, color=theme.muted)
        for title, left in zip(_TITLES, edges, strict=True):
            axes.text(left, 0.6, title, size=0.85 * size, color=theme.muted)
        note = f"The newest piece is “{newest[:24]}”." if step else "Each character is a piece."
        axes.set_xlabel(f"{note} Italics: unknown." if is_unknown.any() else note)

    nothing = np.zeros(0, np.int64)
    return Chart("byte pairs", draw, nothing, lambda ids: (ids, ids), str, (0.5, 0.4, 0.5, 1.8))
