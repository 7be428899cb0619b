"""The CKY chart."""

import math

from nlpstudio.core.errors import StudioError
from nlpstudio.core.exercises.dice import Dice
from nlpstudio.core.exercises.question import Exercise, Grid, Part, Passage, Slip, Solution
from nlpstudio.core.progress import silent
from nlpstudio.core.syntax.grammar import read_grammar
from nlpstudio.core.syntax.parsing.chart import Chart, Item
from nlpstudio.core.syntax.parsing.normal_form import NormalForm
from nlpstudio.core.syntax.parsing.ranking import best_parses
from nlpstudio.core.wording import number
from nlpstudio.core.working import Block, joined
from nlpstudio.model.exercises.topics.common import grid_of
from nlpstudio.model.syntax.parsing.sheet import ChartSheet
from nlpstudio.model.syntax.parsing.working import ChartWorking

_SENTENCES = (
    "kids saw owls with torches",
    "cooks serve fish with rice",
    "spies watch ships from towers",
    "cats chase mice in barns",
    "poets write songs about rivers",
)


def draw(dice: Dice) -> Exercise:
    """A prepositional phrase that can attach to the verb or to its object."""
    words = dice.pick(_SENTENCES).split()
    subject, verb, thing, preposition, last = words
    while True:
        plain, attached = dice.tenths(2)
        longer, *nouns = dice.tenths(4)
        if attached != longer:
            break
    grammar = f"""
        S -> NP VP [1.0]
        VP -> V NP [{plain}] | VP PP [{attached}]
        PP -> P NP [1.0]
        NP -> NP PP [{longer}] | '{subject}' [{nouns[0]}] | '{thing}' [{nouns[1]}] | '{last}' [{nouns[2]}]
        V -> '{verb}' [1.0]
        P -> '{preposition}' [1.0]
    """
    return cky(Chart(NormalForm(read_grammar(grammar, silent), silent), words, silent))


def cky(chart: Chart) -> Exercise:
    """The number of parses; and if the grammar has probabilities, the best parse's and the sentence's."""
    if not chart.succeeded or chart.is_endless():
        raise StudioError("A question needs a sentence that has a parse, and not endlessly many.")
    grammar = chart.form.grammar
    is_weighted = grammar.is_probabilistic
    totals = chart.inside() if is_weighted else chart.counts()
    count = chart.parse_count()
    parses = best_parses(chart, min(count, 6))
    best = parses[0]
    sheet = ChartSheet(chart, totals, best.items)

    listed = [f"{place}. {parse}" for place, parse in enumerate(parses, 1)]
    hint = "Count every way to make each symbol in a cell, at every place where its words can be cut in two."
    parts = [Part("How many parses does the sentence have?", Solution(count), hint, listed)]
    if is_weighted:
        most = math.exp(best.log_probability)
        total = math.exp(totals.log(*chart.root))
        terms = [math.exp(parse.log_probability) for parse in parses]
        if count > len(parses):
            terms.append(total - sum(terms))
        slips = [Slip(total, "That is the sum over all the parses. A cell keeps only the largest.")]
        slips += [Slip(each, "That is another parse's probability, and not the best.") for each in terms[1:2]]
        parts += [
            Part(
                "What is the probability of the best parse?",
                Solution(most).minding(slips),
                "A symbol's probability is its rule's times those of its two parts. Keep the largest in each cell.",
                ["It is in the chart's top right cell, and is that of the first parse."],
            ),
            Part(
                "What is the probability of the sentence?",
                Solution(total).minding([Slip(most, "That is the best parse alone. Add up all the parses.")]),
                "Add up the probabilities of all its parses.",
                ["It is the sum over all the parses:", joined(terms, "+", total)],
            ),
        ]
    statement: Passage = [
        f"Parse “{' '.join(chart.words)}” by CKY. The start symbol is {grammar.start}.",
        _rules(chart),
    ]
    return Exercise("CKY parsing", statement, parts, _groundwork(sheet, ChartWorking(chart, totals), best.items))


def _rules(chart: Chart) -> Grid:
    """In two columns."""
    rules = chart.form.grammar.rules
    texts = [str(rule) if rule.probability is None else f"{rule}   [{number(rule.probability)}]" for rule in rules]
    half = (len(texts) + 1) // 2
    return grid_of(["Grammar", ""], ["\n".join(texts[:half]), "\n".join(texts[half:])])


def _groundwork(sheet: ChartSheet, working: ChartWorking, best: frozenset[Item]) -> Passage:
    """The chart, and how each phrase of the best parse is made."""

    def text(cell: tuple[int, int]) -> str:
        return "\n".join(entry.text for entry in sheet.entries(cell)) if sheet.has(cell) else ""

    columns = range(len(sheet.columns))
    rows = [[name, *(text((row, column)) for column in columns)] for row, name in enumerate(sheet.rows)]
    marked = [(item.start + 1, item.end) for item in sorted(best)]
    phrases = sorted(
        (item for item in best if item.end - item.start > 1), key=lambda item: (item.end - item.start, item)
    )
    blocks: list[Block] = [block for item in phrases for block in working.item(item)]
    return ["The chart, with the best parse in bold:", Grid([["From, to", *sheet.columns], *rows], marked), *blocks]
