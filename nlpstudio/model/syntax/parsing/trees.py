"""The parses, ranked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.syntax.grammar import Grammar
from nlpstudio.core.syntax.parsing.binary import NO_RULE
from nlpstudio.core.syntax.parsing.ranking import Parse, best_parses
from nlpstudio.core.syntax.parsing.sentence import why_no_parse
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import number, quoted
from nlpstudio.core.working import Block, Formula, Heading, Value, Working, joined
from nlpstudio.model.results import Result
from nlpstudio.model.syntax.amounts import amount, value
from nlpstudio.model.syntax.parsing.chart import CkyTable, cky_table, grammar_call

MOST_TREES = 100
_MOST_FACTORS = 24
_MOST_TERMS = 5


@dataclass(frozen=True, eq=False, repr=False)
class Trees(Result):
    """A row for each of the best parses. A `rank` is a row, and so is counted from 0."""

    table: CkyTable
    parses: Sequence[Parse]

    @property
    def grammar(self) -> Grammar:
        """As it was written."""
        return self.table.chart.form.grammar

    def differences(self, rank: int) -> set[int]:
        """The nodes that its rival does not build in the same way. The best one's rival is the second."""
        if len(self.parses) == 1:
            return set()
        theirs = set(_signatures(self.parses[0 if rank else 1]))
        return {node for node, signature in enumerate(_signatures(self.parses[rank])) if signature not in theirs}

    def notes(self, rank: int) -> list[str]:
        """By node: the probability of its rule, if it has one."""
        rules = self.grammar.rules
        own = (None if node.rule == NO_RULE else rules[node.rule].probability for node in self.parses[rank].nodes)
        return ["" if each is None else number(each, 2) for each in own]

    def working_for(self, thing: int) -> Working:
        parse = self.parses[thing]
        working: list[Block] = [Heading(f"Parse {thing + 1} of {amount(self.table.log_count)}")]
        used = [self.grammar.rules[node.rule] for node in parse.nodes if node.rule != NO_RULE]
        if self.grammar.is_probabilistic:
            working += self._probabilities(parse, [rule.probability or 0 for rule in used])
        else:
            working += [
                Formula("rules used = #result", result=len(used)),
                "Without probabilities, smaller trees come first.",
            ]
        if len(self.parses) > 1:
            working.append(
                f"The boxed phrases are built otherwise in parse {1 if thing else 2}. Click any node for its rule."
            )
        if self.table.log_count > math.log(len(self.parses) + 0.5):
            working.append(f"The first {len(self.parses)} are listed.")
        if self.table.is_endless:
            working.append(
                "A category can contain itself over the same words, so there are endlessly many more parses. They are "
                "neither listed nor counted, but any probability that they have is in the sentence's."
            )
        return working

    def working_of_node(self, rank: int, place: int) -> Working:
        """For a word, that of the node above it."""
        parse = self.parses[rank]
        if parse.nodes[place].rule == NO_RULE:
            place = parse.nodes[place].parent
        node = parse.nodes[place]
        rule = self.grammar.rules[node.rule]
        words = " ".join(self.table.chart.words[node.start : node.end])
        working: list[Block] = [Heading(f"{node.label} over {quoted(words) if words else 'no words'}")]
        working.append(f"It uses {rule}, from line {rule.line:,} of the grammar.")
        if rule.probability is not None:
            below = [parse.probabilities[c] for c in parse.children[place] if parse.nodes[c].rule != NO_RULE]
            working.append(joined([rule.probability, *below], "×", parse.probabilities[place], lead="P = "))
            if below:
                working.append("The rule's probability, times that of each tree under it.")
        return working

    def _probabilities(self, parse: Parse, used: list[float]) -> list[Block]:
        total = self.table.log_probability
        own = parse.log_probability
        factors: list[Value] = [*used[:_MOST_FACTORS]]
        if len(used) > _MOST_FACTORS:
            factors.append("…")
        terms = [value(each.log_probability) for each in self.parses[:_MOST_TERMS]]
        if len(self.parses) > _MOST_TERMS or self.table.is_endless:
            terms.append("…")
        working: list[Block] = [
            joined(factors, "×", value(own), lead="P(tree) = "),
            "The product of its rules, from the top down. The sentence's probability adds up all its trees:",
            joined(terms, "+", value(total), lead="P(sentence) = "),
        ]
        if total > -math.inf:
            template = r"P(tree | sentence) = \frac{#p}{#s} = #result"
            working.append(Formula(template, p=value(own), s=value(total), result=value(own - total)))
        return working


def rank_trees(text: str, sentence: str, progress: Progress) -> Trees:
    """The likeliest parses or, without probabilities, the smallest."""
    table = grammar_call(cky_table, text, sentence).value(part(progress, 0, 0.7))
    parses = best_parses(table.chart, MOST_TREES, part(progress, 0.7, 1))
    if not parses:
        raise StudioError(why_no_parse(table.chart))
    columns = [Column("Rank", np.arange(1, len(parses) + 1))]
    if table.chart.form.grammar.is_probabilistic:
        logs = np.array([each.log_probability for each in parses])
        shares = np.exp(logs - table.log_probability) if table.log_probability > -math.inf else np.zeros(len(logs))
        columns.append(Column("Probability", np.exp(logs), number))
        columns.append(Column("Share", shares, "{:.1%}".format, bar=True))
    columns.append(Column("Tree", Phrases.of([str(each) for each in parses]), look="wide"))
    trees = Trees(table, parses, columns=columns, figures=table.figures)
    return replace(trees, working=trees.working_for(0))


def _signatures(parse: Parse) -> list[object]:
    return [
        (*node[2:], *(parse.nodes[c].end for c in below))
        for node, below in zip(parse.nodes, parse.children, strict=True)
    ]
