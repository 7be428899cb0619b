"""The Viterbi trellis as the board shows it."""

import math
from collections.abc import Sequence

import numpy as np

from nlpstudio.core.syntax.tagging.trellis import Arrival, Trellis
from nlpstudio.core.syntax.tagging.written import END
from nlpstudio.core.wording import number, quoted
from nlpstudio.core.working import Block, Formula, Heading, Working, joined
from nlpstudio.model.board.sheet import NO_CELL, Cell, Entry, Sheet
from nlpstudio.model.syntax.amounts import amount, value
from nlpstudio.model.syntax.tagging.working import explain_emission, explain_transition, tag_name

_FEW_TAGS = 8  # with more, the cells of tags that cannot emit their word are left out
MOST_TERMS = 5
_TIE = 1e-9
_TINY = math.log(1e-4)  # below this, a power of ten takes the room of a digit


class TrellisSheet(Sheet):
    """A row for each tag that some word can have. A step fills one cell, down each column in turn."""

    style = "trellis"
    symbol = "v"  # of what a cell holds
    operator = "max"  # that combines the ways into a cell

    def __init__(self, trellis: Trellis) -> None:
        self.trellis = trellis
        self.model = trellis.model
        edge = trellis.edge
        present = np.zeros(trellis.scores.shape, np.bool_)
        present[:-1, :-1] = (trellis.emissions.T > 0) | (edge <= _FEW_TAGS)
        present[-1, -1] = self.model.has_end
        self._tags = np.flatnonzero(present.any(axis=1)).tolist()
        self._rows = {tag: row for row, tag in enumerate(self._tags)}
        columns = [*trellis.words, "(end)"] if self.model.has_end else trellis.words
        super().__init__([tag_name(self.model, tag, END) for tag in self._tags], columns)
        present = present[self._tags, : len(columns)]
        scores = trellis.scores[self._tags, : len(columns)]
        self.steps = np.where(present, np.cumsum(present.T).reshape(present.T.shape).T - 1, NO_CELL)
        with np.errstate(invalid="ignore"):
            self.shades = np.exp((scores - scores.max(axis=0)) / 2)
        path = [*trellis.path, edge] if trellis.path and self.model.has_end else trellis.path
        self.path = [(self._rows[tag], column) for column, tag in enumerate(path)]
        self._entries = {(r, c): self._entry((r, c)) for r, c in np.argwhere(present).tolist()}
        self.cell_ems = 5.4, min(max(11 / len(self._tags), 1.4), 2.8)

    def entries(self, cell: Cell) -> Sequence[Entry]:
        return [self._entries[cell]]

    def sources(self, cell: Cell, entry: int | None) -> Sequence[Cell]:
        return self._origins(cell, self._arrivals(cell))

    def log_of(self, cell: Cell) -> float:
        """The log of the probability in a cell."""
        score: float = self.trellis.scores.item(self._tags[cell[0]], cell[1])
        return score

    def explain(self, cell: Cell, entry: int | None) -> Working:
        tag = self._tags[cell[0]]
        column = cell[1]
        arrivals = self._arrivals(cell)
        if not arrivals:
            reason = f"{self.rows[cell[0]]} never emits {quoted(self.columns[column])}, so no path comes through here."
            return [*self._recurrence(cell), Formula("= #result", result=0), reason]
        working = [*self._recurrence(cell), *self._terms(cell)]
        best = arrivals[0]
        if self.model.order == 3:
            working.append("With trigrams a state is a pair of tags. A cell stands for the pairs that end in its tag.")
        if self.model.transitions.bigrams:
            working += explain_transition(self.model, best.earlier, best.previous, tag)
            working += explain_emission(self.model, self.columns[column], tag) if tag != self.trellis.edge else []
        return working

    def question(self, cell: Cell) -> Working:
        working = self._recurrence(cell)
        name = self.rows[cell[0]]
        column = cell[1]
        arrivals = self._arrivals(cell)
        if not arrivals:
            return [*working, Formula("P(#w | #t) = 0", w=self.columns[column], t=name)]
        given = f"Take {self.symbol} from the lit cells, and these from the model:"
        working.append(given if column else "From the model:")
        for each in arrivals:
            working.append(Formula("P(#t | #h) = #p", t=name, h=self._via(each), p=each.transition))
            if self.model.order == 3 and column and each.before < self.trellis.scores[each.previous, column - 1]:
                pair = f"The pair {self._via(each)} has {self.symbol} = {amount(each.before, 4)}"
                working.append(f"{pair}, less than its cell shows.")
        return working + [Formula("P(#w | #t) = #p", w=self.columns[column], t=name, p=p) for p in self._emission(cell)]

    def _entry(self, cell: Cell) -> Entry:
        score = self.log_of(cell)
        return Entry(amount(score, 3 if score > _TINY else 2), math.exp(score), self._origins(cell, self._kept(cell)))

    def _kept(self, cell: Cell) -> list[Arrival]:
        """The ways in that have an arrow."""
        return [each for each in self._arrivals(cell) if each.score > self.log_of(cell) - _TIE]

    def _origins(self, cell: Cell, arrivals: list[Arrival]) -> list[Cell]:
        rows = dict.fromkeys(self._rows[each.previous] for each in arrivals if cell[1])
        return [(row, cell[1] - 1) for row in rows]

    def _terms(self, cell: Cell) -> list[Block]:
        """The ways in, and what the cell makes of them."""
        arrivals = self._arrivals(cell)
        best = arrivals[0]
        working: list[Block] = [self._term(cell, each, bold=each is best) for each in arrivals[:MOST_TERMS]]
        if len(arrivals) > MOST_TERMS:
            working.append(f"{len(arrivals) - MOST_TERMS} more score lower.")
        if best.score == -math.inf:
            working.append("Every way in has probability 0, so there is no back-pointer.")
        elif cell[1]:
            sources = " and ".join(self.rows[row] for row, _ in self._entries[cell].pointers)
            working.append(f"The cell keeps the largest, and a back-pointer to {sources}.")
        if cell == self.last_cell() and self.path:
            working.append("Following the back-pointers from here gives the best path, last tag first.")
        return working

    def _term(self, cell: Cell, arrival: Arrival, *, bold: bool) -> Formula:
        before = [value(arrival.before)] if cell[1] else []
        factors = [*before, arrival.transition, *self._emission(cell)]
        lead = "#path: " if cell[1] else "= "
        return joined(factors, "×", value(arrival.score), lead=lead, bold=bold, path=self._via(arrival))

    def _arrivals(self, cell: Cell) -> list[Arrival]:
        return self.trellis.arrivals(self._tags[cell[0]], cell[1])

    def _emission(self, cell: Cell) -> list[float]:
        tag = self._tags[cell[0]]
        return [] if tag == self.trellis.edge else [self.trellis.emissions.item(cell[1], tag)]

    def _via(self, arrival: Arrival) -> str:
        tags = (arrival.earlier, arrival.previous)[3 - self.model.order :]
        return " ".join(tag_name(self.model, tag) for tag in tags)

    def _recurrence(self, cell: Cell) -> list[Block]:
        name = self.rows[cell[0]]
        column = cell[1]
        is_end = column == len(self.trellis.words)
        past = "t" if self.model.order == 2 else "s, t"
        combined = f"{self.operator}_{{{past}}} {self.symbol}_#i({past}) × P(#t | {past})"
        before = combined if column else "P(#t | #start)"
        emission = "" if is_end else " × P(#w | #t)"
        template = f"{self.symbol}_#j(#t) = {before}{emission}"
        start = tag_name(self.model, self.trellis.edge)
        return [
            Heading(
                "The end of the sentence"
                if is_end
                else f"Word {number(column + 1)}, {quoted(self.columns[column])}, as {name}"
            ),
            Formula(template, j=column + 1, i=column, t=name, w=self.columns[column], start=start),
        ]
