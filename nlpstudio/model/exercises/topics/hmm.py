"""Viterbi and the forward algorithm."""

import math
from collections.abc import Sequence
from itertools import takewhile

from nlpstudio.core.errors import StudioError
from nlpstudio.core.exercises.dice import Dice
from nlpstudio.core.exercises.question import Exercise, Grid, Part, Passage, Slip, Solution
from nlpstudio.core.syntax.tagging.forward import ForwardTrellis
from nlpstudio.core.syntax.tagging.model import Hmm
from nlpstudio.core.syntax.tagging.trellis import Trellis
from nlpstudio.core.syntax.tagging.written import read_model
from nlpstudio.core.wording import number, quoted
from nlpstudio.core.working import Block, Formula, joined
from nlpstudio.model.board.sheet import Cell
from nlpstudio.model.exercises.topics.common import grid_of, without_sentences
from nlpstudio.model.syntax.tagging.forward import ForwardSheet
from nlpstudio.model.syntax.tagging.sheet import TrellisSheet

_VOCABULARIES = ("fish swim race", "dogs bark run", "plants water light", "bears watch play", "cooks taste work")
_TAGS = "N", "V"
_TIE = 1e-9


def draw_viterbi(dice: Dice) -> Exercise:
    """Two tags and three words, with one best path."""
    while True:
        model, words = _draw_model(dice)
        if _has_one_best_path(TrellisSheet(Trellis(model, words))):
            return viterbi(model, words)


def draw_forward(dice: Dice) -> Exercise:
    """Two tags and three words."""
    return forward(*_draw_model(dice))


def viterbi(model: Hmm, words: Sequence[str]) -> Exercise:
    """A cell, the best path's probability, and the path itself unless it ties with another."""
    sheet = TrellisSheet(Trellis(model, words))
    other = ForwardSheet(ForwardTrellis(model, words))
    slip = "That adds the ways in, as the forward algorithm does. Viterbi keeps the largest."
    hint = "For each tag before, multiply its cell by the transition and the emission. Keep the largest."
    parts = [
        _cell_part(sheet, other, hint, slip),
        Part(
            "What is the probability of the words together with their best tags?",
            _total(sheet, other, slip),
            "Fill in every column, and take the largest cell of the last.",
            ["It is the largest cell of the last column."],
        ),
    ]
    if _has_one_best_path(sheet):
        tags = " ".join(model.tags.words[tag] for tag in sheet.trellis.path)
        greedy = " ".join(model.tags.words[tag] for tag in sheet.trellis.scores[:, :-1].argmax(axis=0))
        slips = [Slip(greedy, "That takes each column's largest cell. Follow the back-pointers from the end.")]
        hint = "Start at the largest cell of the last column, and follow the back-pointers."
        working = ["Follow the back-pointers from that cell. The path is in bold in the table."]
        parts.append(Part("What are the best tags, in order?", Solution(tags).minding(slips), hint, working))
    return Exercise("Viterbi", _statement(sheet, "Viterbi's algorithm"), parts, _groundwork(sheet))


def forward(model: Hmm, words: Sequence[str]) -> Exercise:
    """A cell, and the probability of the words."""
    sheet = ForwardSheet(ForwardTrellis(model, words))
    other = TrellisSheet(Trellis(model, words))
    slip = "That keeps the largest way in, as Viterbi does. The forward algorithm adds them."
    hint = "For each tag before, multiply its cell by the transition and the emission. Add them up."
    last = [math.exp(sheet.log_of(cell)) for cell in sheet.cells if cell[1] == len(sheet.columns) - 1]
    whole = Part(
        "What is the probability of the words, whatever their tags?",
        _total(sheet, other, slip),
        "Fill in every column, and add up the last.",
        ["It is the sum of the last column:", joined(last, "+", math.exp(sheet.trellis.log_probability))],
    )
    parts = [_cell_part(sheet, other, hint, slip), whole]
    return Exercise("The forward algorithm", _statement(sheet, "the forward algorithm"), parts, _groundwork(sheet))


def _draw_model(dice: Dice) -> tuple[Hmm, list[str]]:
    words = dice.pick(_VOCABULARIES).split()
    lines = [_rules(state, _TAGS, dice) for state in ("START", *_TAGS)]
    lines += [_rules(tag, [f"'{word}'" for word in words], dice) for tag in _TAGS]
    return read_model("\n".join(lines), 2), dice.some(words, 3)


def _rules(state: str, outcomes: Sequence[str], dice: Dice) -> str:
    choices = zip(outcomes, dice.tenths(len(outcomes)), strict=True)
    return f"{state} -> " + " | ".join(f"{outcome} [{probability}]" for outcome, probability in choices)


def _statement(sheet: TrellisSheet, algorithm: str) -> Passage:
    trellis, model = sheet.trellis, sheet.model
    if trellis.log_probability == -math.inf:
        raise StudioError("This sentence has probability 0, so there is nothing to work out. Type another.")
    tags = [tag for tag in range(trellis.edge) if trellis.emissions[:, tag].any()]
    names = [model.tags.words[tag] for tag in tags]
    onward = [*tags, trellis.edge] if model.has_end else tags
    transitions = model.transitions.probabilities
    emissions = dict(zip(trellis.words, trellis.emissions.tolist(), strict=True))
    words = sorted(emissions)
    ending = "The last tag leads to the end." if model.has_end else "There is no end state."
    return [
        f"Use {algorithm} on “{' '.join(trellis.words)}” with this hidden Markov model. {ending} "
        "A row gives the probability of the next tag, and of each word, given the row's tag.",
        grid_of(
            ["Tag", *(f"→ {name}" for name in [*names, "end"][: len(onward)]), *map(quoted, words)],
            ["start", *transitions[trellis.edge, tags].tolist(), *[""] * (model.has_end + len(words))],
            *(
                [name, *transitions[tag, onward].tolist(), *(emissions[word][tag] for word in words)]
                for tag, name in zip(tags, names, strict=True)
            ),
        ),
    ]


def _groundwork(sheet: TrellisSheet) -> Passage:
    def text(cell: Cell) -> str:
        return number(math.exp(sheet.log_of(cell))) if sheet.has(cell) else ""

    columns = range(len(sheet.columns))
    rows = [[name, *(text((row, column)) for column in columns)] for row, name in enumerate(sheet.rows)]
    table = Grid([["Tag", *sheet.columns], *rows], [(row + 1, column + 1) for row, column in sheet.path])
    return [*(block for cell in sheet.cells for block in _cell_working(sheet, cell)), table]


def _cell_working(sheet: TrellisSheet, cell: Cell) -> list[Block]:
    """Up to the second heading, where the tab goes on to other matters."""
    if sheet.log_of(cell) == -math.inf:
        return []
    title, *rest = without_sentences(sheet.explain(cell, None))
    return [title, *takewhile(lambda block: isinstance(block, Formula), rest)]


def _cell_part(sheet: TrellisSheet, other: TrellisSheet, hint: str, slip: str) -> Part:
    column = min(1, len(sheet.trellis.words) - 1)
    cell = next(each for each in sheet.cells if each[1] == column and sheet.log_of(each) > -math.inf)
    value, mistaken = (math.exp(each.log_of(cell)) for each in (sheet, other))
    return Part(
        f"What is in the cell of {sheet.rows[cell[0]]} at word {column + 1}, {quoted(sheet.columns[column])}?",
        Solution(value).minding([Slip(mistaken, slip)]),
        hint,
        [f"It is in the table's row for {sheet.rows[cell[0]]}, under word {column + 1}."],
    )


def _total(sheet: TrellisSheet, other: TrellisSheet, slip: str) -> Solution:
    value, mistaken = (math.exp(each.trellis.log_probability) for each in (sheet, other))
    return Solution(value).minding([Slip(mistaken, slip)])


def _has_one_best_path(sheet: TrellisSheet) -> bool:
    best = sheet.trellis.log_probability
    ends = [cell for cell in sheet.cells if cell[1] == len(sheet.columns) - 1 and sheet.log_of(cell) > best - _TIE]
    return len(ends) == 1 and all(len(sheet.entries(cell)[0].pointers) <= 1 for cell in sheet.path)
