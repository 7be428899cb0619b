"""A table as CSV or LaTeX."""

import re
from typing import BinaryIO

import numpy as np

from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.tables import Column, write_csv
from nlpstudio.ui.widgets.board.sheet import Cell, Sheet

MOST_IN_LATEX = 100  # symbols a side, beyond which TeX runs out of page
_ARROWS = {(1, 1): r"\nwarrow", (1, 0): r"\uparrow", (0, 1): r"\leftarrow"}
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "␣": r"\textvisiblespace{}", "[": "{[}", "*": "{*}"}
    | {"−": "$-$", "∞": r"$\infty$", "ε": r"$\varepsilon$", "→": r"$\to$", "⇥": r"$\mapsto$", "●": r"$\bullet$"}
)
_POWER = re.compile("×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def write_sheet_csv(sheet: Sheet, stream: BinaryIO, progress: Progress) -> None:
    values = sheet.values()
    columns = [Column(name, values[:, place]) for place, name in enumerate(sheet.columns)]
    headings = Column(sheet.corner, np.array(sheet.rows, object))
    write_csv([headings, *columns], range(len(sheet.rows)), stream, progress)


def write_sheet_latex(sheet: Sheet, stream: BinaryIO, _: Progress) -> None:
    """A tabular that needs no package. The best path is bold."""
    if max(sheet.shape) > MOST_IN_LATEX + 1:
        raise StudioError(f"A LaTeX table holds at most {MOST_IN_LATEX} symbols a side. Save it as CSV or a figure.")
    path, columns = set(sheet.path), range(len(sheet.columns))
    lines = [
        rf"\begin{{tabular}}{{r|{'c' * len(columns)}}}",
        " & ".join(map(_escaped, [sheet.corner, *sheet.columns])) + r" \\ \hline",
    ]
    for row, name in enumerate(sheet.rows):
        cells = (_latex_cell(sheet, (row, column), (row, column) in path) for column in columns)
        lines.append(" & ".join([_escaped(name), *cells]) + r" \\")
    stream.write("\n".join([*lines, r"\end{tabular}", ""]).encode("utf-8", "replace"))


def _latex_cell(sheet: Sheet, cell: Cell, on_path: bool) -> str:
    lines = []
    for entry in sheet.entries(cell) if sheet.has(cell) else ():
        text = rf"\textbf{{{_escaped(entry.text)}}}" if on_path or entry.best else _escaped(entry.text)
        if sheet.style == "grid" and entry.pointers:
            jumps = ((cell[0] - row, cell[1] - column) for row, column in entry.pointers)
            arrows = "".join(_ARROWS.get(jump, rf"\nwarrow_{{{jump[0]},{jump[1]}}}") for jump in jumps)
            text = rf"$\scriptstyle{arrows}$\,{text}"
        lines.append(text)
    return r"\shortstack{" + r" \\ ".join(lines) + "}" if len(lines) > 1 else "".join(lines)


def _escaped(text: str) -> str:
    return _POWER.sub(lambda power: rf"$\times 10^{{{power[1].translate(_LOWERED)}}}$", text.translate(_ESCAPES))
