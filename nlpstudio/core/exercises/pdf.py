"""Papers as PDF, typeset by the Typst library. Every text reaches it as a string, and so is never read as markup."""

import io
import math
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

import pypdfium2
import typst

from nlpstudio.core.exercises.paper import INSTRUCTIONS, Paper, Section
from nlpstudio.core.exercises.question import AnswerLine, Grid, Passage, letter
from nlpstudio.core.pdfium import PDFIUM
from nlpstudio.core.wording import number, scientific
from nlpstudio.core.working import working_text
from nlpstudio.core.working.blocks import Formula, Fraction, Group, Heading, Number, Part, Script, Symbol, Word

_ESCAPED = re.compile(r'[\\"\x00-\x1f]')
_SIGNS = "=≈+−×·<>→←∈±≤≥"  # which bring their own room, and at which a line may break
_NARROW_TABLE = 42  # characters that surely fit a column of a key
_LONGEST_STRIP = 56  # characters in a table of two rows
_STYLE = """
#let accent = rgb("1f4e8c")
#let tint = rgb("e8eff8")
#set text(font: ("Libertinus Serif", "New Computer Modern Math"))
#set par(leading: 0.6em, spacing: 0.85em)
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
#show heading: set text(size: 1em, fill: accent)
#let word(it) = text(font: ("Libertinus Serif", "New Computer Modern Math"), it)
#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { body } else { scale(room.width / width * 100%, reflow: true, box(width: width, body)) }
})
#let cells(count, is-list, marked, ..texts) = table(
  columns: count, inset: (x: 0.6em, y: 0.42em), stroke: 0.4pt + luma(170),
  align: (x, y) => if x == 0 or is-list { left + horizon } else { center + horizon },
  fill: (x, y) => if y == 0 { luma(240) } else if (y, x) in marked { tint },
  ..texts,
)
#let centred(body) = block(breakable: false, width: 100%, align(center, body))
#let ask(name, prompt, is-key) = if is-key {
  block(spacing: 0.6em, grid(columns: (1.7em, 1fr), name, prompt))
} else {
  let room = grid.cell(align: bottom, line(length: 100%, stroke: 0.4pt))
  block(above: 1.35em, grid(columns: (1.8em, 1fr, 1em, 3.6cm), name, prompt, none, room))
}
#let question(title, marks, body) = block(breakable: false, above: 1.9em, width: 100%, {
  heading(depth: 2, title + h(1fr) + text(weight: "regular", size: 0.85em, marks))
  body
})
#let step(it) = block(sticky: true, above: 1em, emph(it))
#let answer(it) = block(sticky: true, above: 1.1em, width: 100%, fill: tint, inset: 0.45em, strong(it))
#let paper(title, student, note, is-key, body) = {
  set text(size: if is-key { 9.5pt } else { 11pt })
  set page(paper: "a4", margin: if is-key { 1.7cm } else { 2.2cm }, columns: if is-key { 2 } else { 1 },
    footer: context text(8.5pt, fill: luma(90), box(student) + h(1fr) + counter(page).display()))
  let ruled = block.with(width: 100%, stroke: (bottom: 0.8pt + accent), inset: (bottom: 0.7em))
  place(top, float: true, scope: "parent", ruled({
    text(1.6em, weight: "bold", fill: accent, title)
    parbreak()
    text(1.2em, student)
    parbreak()
    text(0.92em, note)
  }))
  body
}
"""


def paper_pdf(paper: Paper) -> bytes:
    """On A4 pages."""
    return compiled(f"#set document(title: {literal(paper.heading)})\n{_STYLE}\n{_paper(paper)}", "pdf")


def pile_of(files: Iterable[bytes]) -> bytes:
    """Several PDFs as one. Each starts on the front of a leaf, so that the pile can be printed on both sides."""
    content = io.BytesIO()
    with PDFIUM, pypdfium2.PdfDocument.new() as pile:
        for file in files:
            if len(pile) % 2:
                pile.new_page(*pile.get_page_size(0)).close()
            with pypdfium2.PdfDocument(file) as document:
                pile.import_pages(document)
        pile.save(content)
    return content.getvalue()


def compiled(source: str, kind: "typst.OutputFormat") -> bytes:
    """A Typst document as one file."""
    content = typst.compile(source.encode(errors="replace"), font_paths=typst_fonts(), format=kind, pdf_tags=False)
    assert isinstance(content, bytes)
    return content


def literal(text: str) -> str:
    """A string in Typst's code."""
    return '"' + _ESCAPED.sub(lambda found: _code_point(found[0]), text) + '"'


@cache
def typst_fonts() -> typst.Fonts:
    """Typst's own have Latin, Greek, Cyrillic and Hebrew. Other scripts come from this computer's."""
    return typst.Fonts()


def _paper(paper: Paper) -> str:
    note = paper.marks if paper.is_key else f"{paper.marks}. {INSTRUCTIONS}"
    texts = ", ".join(map(literal, (paper.heading, paper.student, note)))
    sections = (_section(place, section, paper.is_key) for place, section in enumerate(paper.sections, 1))
    return f"#paper({texts}, {str(paper.is_key).lower()}, {_joined(sections)})"


def _section(place: int, section: Section, is_key: bool) -> str:
    question = section.question
    prompts = [
        f"ask({literal(letter(part))}, {literal(prompt)}, {str(is_key).lower()})"
        for part, prompt in enumerate(question.prompts)
    ]
    body = _joined([*_passage(question.statement), *prompts])
    asked = f"question({literal(f'{place}. {question.title}')}, {literal(section.marks)}, {body})"
    return "\n".join([asked, "v(0.4em)", *_passage(section.working)])


def _joined(lines: Iterable[str]) -> str:
    return "{\n" + "\n".join(lines) + "\n}"


def _passage(passage: Passage) -> Iterable[str]:
    for block in passage:
        match block:
            case AnswerLine(text):
                yield f"answer({literal(text)})"
            case Heading(text):
                yield f"step({literal(text)})"
            case Formula():
                yield f"par(hanging-indent: 1.5em, first-line-indent: 0em, h(0.5em) + ${_row(block.parsed())}$)"
            case Grid():
                yield from map(_table, _folded(block))
            case _:
                yield f"par({literal(working_text([block]))})"


def _folded(grid: Grid) -> list[Grid]:
    """A long table of two rows is cut into several, each with the rows' names. Whole, it would be shrunk to fit."""
    if len(grid.rows) != 2 or grid.marked:
        return [grid]
    names, *columns = zip(*grid.rows, strict=True)
    across = math.ceil(len(columns) / math.ceil(_characters_across(grid) / _LONGEST_STRIP)) or 1
    pieces = [columns[first : first + across] for first in range(0, len(columns), across)] or [[]]
    return [replace(grid, rows=[list(row) for row in zip(names, *piece, strict=True)]) for piece in pieces]


def _characters_across(grid: Grid) -> int:
    widths = [max(len(line) for text in column for line in text.split("\n")) for column in zip(*grid.rows, strict=True)]
    return sum(widths) + 3 * len(widths)


def _table(grid: Grid) -> str:
    cells = [
        f"strong({literal(text)})" if down == 0 or (down, across) in grid.marked else literal(text)
        for down, row in enumerate(grid.rows)
        for across, text in enumerate(row)
    ]
    marked = "".join(f"{cell}, " for cell in grid.marked)
    table = f"cells({len(grid.rows[0])}, {str(grid.is_list).lower()}, ({marked}), {', '.join(cells)})"
    is_narrow = _characters_across(grid) <= _NARROW_TABLE  # measuring a table takes as long as setting it
    return f"centred({table if is_narrow else f'fitted({table})'})"


def _row(group: Group) -> str:
    pieces: list[str] = []
    for place, part in enumerate(group.parts):
        neighbours = group.parts[max(place - 1, 0) : place + 2]
        if isinstance(part, Script):
            base = pieces.pop() if pieces else '""'
            pieces.append(f"attach({base}, {'br' if part.sign == '_' else 'tr'}: {_maths(part.part)})")
        elif isinstance(part, Symbol) and part.text.isspace():
            if not any(isinstance(each, Symbol) and each.text in _SIGNS for each in neighbours):
                pieces.append("med")
        elif place and neighbours[0] == Symbol("√"):
            pieces[-1] = f"sqrt({_maths(part)})"
        else:
            pieces.append(_maths(part))
    return "/**/".join(pieces) or '""'  # a comment, since a space would show beside a string


def _maths(part: Part) -> str:
    match part:
        case Symbol(text) if text in _SIGNS or (len(text) == 1 and text.isalpha() and text != "Σ"):
            return _code_point(text)
        case Symbol(text):
            return literal(text)
        case Word(text):
            return f"word({literal(text)})"
        case Number(value, is_result):
            digits, power = scientific(value)
            written = literal(digits)
            if power:  # as one piece, which no line break divides
                written = f"attach({literal(f'{digits} × 10')}, tr: {literal(number(power))})"
            return f"bold({written})" if is_result else written
        case Fraction(top, bottom):
            return f"display(frac({_maths(top)}, {_maths(bottom)}))"
        case Script():
            return _row(Group([part]))
        case Group():
            return _row(part)


def _code_point(character: str) -> str:
    return f"\\u{{{ord(character):x}}}"
