"""The working of a chart's cells."""

from collections.abc import Sequence

from nlpstudio.core.syntax.grammar import written
from nlpstudio.core.syntax.parsing.chart import Chart, Item, Way, true_log
from nlpstudio.core.syntax.parsing.cky import Scores
from nlpstudio.core.syntax.parsing.normal_form import NormalForm
from nlpstudio.core.syntax.parsing.sentence import why_no_parse
from nlpstudio.core.wording import quoted, shortened
from nlpstudio.core.working import Block, Formula, Heading, joined
from nlpstudio.model.syntax.amounts import amount, sum_of, value

_MOST_WAYS = 4
_MOST_NAMES = 6
_LONGEST_CHAIN = 20


def helper_notes(form: NormalForm, symbols: Sequence[int]) -> list[str]:
    """A sentence on what the helpers among some symbols stand for, if there are any."""
    helpers = [symbol for symbol in dict.fromkeys(symbols) if symbol >= form.binary.categories]
    meanings = (shortened(" ".join(map(written, form.binary.meaning(symbol))), 60) for symbol in helpers)
    said = [f"{form.names[symbol]} stands for {meaning}" for symbol, meaning in zip(helpers, meanings, strict=True)]
    return [f"In normal form, {'; '.join(said[:_MOST_NAMES])}."] if said else []


class ChartWorking:
    """A span runs from `start` up to, but not including, `end`."""

    def __init__(self, chart: Chart, totals: Scores) -> None:
        """`totals` are inside probabilities if the grammar has any, and otherwise counts."""
        self._chart = chart
        self._form = chart.form
        self._totals = totals
        self._weighted = chart.form.grammar.is_probabilistic
        self._failure = None if chart.succeeded else why_no_parse(chart)

    def parts(self, item: Item, *, every: bool) -> list[Item]:
        """The items in other cells that it is made of: by its best way, or by those that its working lists."""
        ways = self._chart.ways(item)
        found = (self._through_links(item, ways[place]) for place in range(min(len(ways), _MOST_WAYS if every else 1)))
        return [part for way in found for part in way.children if 0 < part.end - part.start < item.end - item.start]

    def item(self, item: Item) -> list[Block]:
        """The ways to make one symbol over one span."""
        ways = self._chart.ways(item)
        name = self._form.names[item.symbol]
        shown = [ways[place] for place in range(min(len(ways), _MOST_WAYS))]
        working: list[Block] = [Heading(f"{name} over {self._words(item.start, item.end)}")]
        working += self._recurrence(item.start, item.end, name)
        for place, way in enumerate(shown):
            working += self._way(item, way, bold=place == 0 if self._weighted else len(ways) == 1)
        if len(ways) > len(shown):
            working.append(f"There are {len(ways) - len(shown):,} more ways to make it.")
        total = self._totals.log(*item)
        if not self._weighted and len(ways) > 1:
            working += self._count(item)
        elif self._weighted and total > self._chart.score(item) + 1e-9:
            working.append(f"The cell keeps the largest. All its {name} trees add up to {amount(total, 4)}.")
        return working + helper_notes(self._form, [item.symbol, *(c.symbol for way in shown for c in way.children)])

    def cell(self, start: int, end: int, items: Sequence[Item]) -> list[Block]:
        """The best way to make each of a span's first items, or why it has none."""
        working: list[Block] = [Heading(self._words(start, end)), *self._recurrence(start, end, "A")]
        for item in items[:_MOST_WAYS]:
            ways = self._chart.ways(item)
            if self._weighted or len(ways) == 1:
                working += self._way(item, ways[0], bold=True)
            else:
                working += self._count(item)
        if len(items) > _MOST_WAYS:
            names = ", ".join(self._form.names[item.symbol] for item in items)
            working.insert(1, f"This cell has {len(items):,} symbols: {names}.")
        if items:
            working += helper_notes(self._form, [item.symbol for item in items[:_MOST_WAYS]])
            working.append("Click a symbol in the cell, or press Enter, for all the ways to make it.")
        elif end == start + 1:
            working.append("No rule has this word, so the cell is empty.")
        else:
            cuts = [(self._names(start, k), self._names(k, end)) for k in range(start + 1, end)]
            pairs = [f"{left} then {right}" for left, right in cuts if left and right]
            tried = f"No rule joins {', nor '.join(pairs[:_MOST_WAYS])}" if pairs else "Every cut has an empty side"
            working.append(f"{tried}, so the cell is empty.")
        return working + self.verdict(start, end)

    def verdict(self, start: int, end: int) -> list[Block]:
        """Why there is no parse, for the span of a whole sentence that has none."""
        return [Heading("No parse"), self._failure] if self._failure and (start, end) == self._chart.root[:2] else []

    def question(self, start: int, end: int) -> list[Block]:
        """How to fill a cell, without giving it away."""
        task = (
            "Type every symbol that has a rule for this word."
            if end == start + 1
            else "Cut the words in two at each place. Type every A with a rule A → B C, where B is in the lit cell "
            "for the left part and C in the one for the right."
        )
        rewritten = self._form.links or len(self._form.names) > self._form.binary.categories
        more = ["Use the rules under Normal form, helpers such as X1 included."] if rewritten else []
        return [Heading(self._words(start, end)), *self._recurrence(start, end, "A"), task, *more]

    def _recurrence(self, start: int, end: int, name: str) -> list[Block]:
        if end == start + 1:
            right = "P(#A → #w)" if self._weighted else "1 if #A → #w"
        elif self._weighted:
            right = "max P(#A → B C) × π_{#i,k}(B) × π_{k,#j}(C)"
        else:
            right = "Σ_{#A → B C, k} n_{#i,k}(B) × n_{k,#j}(C)"
        left = "π" if self._weighted else "n"
        return [Formula(f"{left}_{{#i,#j}}(#A) = {right}", A=name, i=start, j=end, w=self._chart.words[start])]

    def _way(self, item: Item, way: Way, *, bold: bool) -> list[Block]:
        rule = self._form.rules[way.rule]
        text = str(self._form.binary.spelt(rule))
        inner = [c for c in way.children if c[:2] == item[:2]]
        if inner:
            empties = [f", with {self._form.names[c.symbol]} empty" for c in way.children if c.start == c.end]
            right = self._form.binary.spelt(self._form.rules[self._through_links(item, way).rule]).right
            normal = f"{self._form.names[item.symbol]} → {' '.join(map(written, right))}"
            text += f"{''.join(empties)}, from this same cell (in normal form, {normal})"
        elif way.children:
            cut = way.children[0].end
            text += f", cut at k = {cut}, after {quoted(self._chart.words[cut - 1])}"
        if self._weighted:
            factors = [rule.probability, *(value(true_log(self._chart.score(child))) for child in way.children)]
            return [f"{text}:", joined(factors, "×", value(true_log(way.score)), bold=bold)]
        logs = [self._totals.log(*child) for child in way.children]
        return [f"{text}:", joined([value(log) for log in logs], "×", value(sum(logs)), bold=bold)]

    def _count(self, item: Item) -> list[Block]:
        """Its number of trees, as a sum with a product for each way to make it."""
        name = self._form.names[item.symbol]
        total = value(self._totals.log(*item))
        if self._is_cyclic(item):
            cycles = "Trees that go round a cycle of rules are not counted."
            return [Formula("n(#A) = #result", A=name, result=total), cycles]
        ways = self._chart.ways(item)
        terms = [sum(self._totals.log(*child) for child in ways[place].children) for place in range(len(ways))]
        introduction = f"{name} can be made in {len(ways):,} ways. Their numbers of trees add up:"
        return [introduction, *sum_of(terms, self._totals.log(*item), most=_MOST_WAYS)]

    def _through_links(self, item: Item, way: Way) -> Way:
        """Follow the best ways within the cell, down to the rule that leaves it."""
        for _ in range(_LONGEST_CHAIN):
            inner = [child for child in way.children if child[:2] == item[:2]]
            if not inner:
                break
            way = self._chart.ways(inner[0])[0]
        return way

    def _is_cyclic(self, item: Item) -> bool:
        return bool(self._form.inlets[item.symbol] != item.symbol)

    def _words(self, start: int, end: int) -> str:
        return quoted(" ".join(self._chart.words[start:end]))

    def _names(self, start: int, end: int) -> str:
        return "/".join(self._form.names[symbol] for symbol in self._chart.symbols(start, end)[:_MOST_NAMES])
