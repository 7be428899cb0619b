"""The grammar on its way to Chomsky normal form."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.syntax.parsing.binary import NO_RULE
from nlpstudio.core.syntax.parsing.chains import NOTHING
from nlpstudio.core.syntax.parsing.listing import (
    Derived,
    chomsky_rules,
    empty_probability,
    short_rules,
    without_empties,
)
from nlpstudio.core.syntax.parsing.normal_form import NormalForm
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import counted, probability, shortened
from nlpstudio.core.working import Block, Heading, Value, Working, joined
from nlpstudio.model.results import Result
from nlpstudio.model.syntax.parsing.chart import normal_form
from nlpstudio.model.syntax.parsing.working import helper_notes

STAGES = {
    "short": "1. Split long rules, and set words apart",
    "no-empties": "2. Remove empty rules",
    "normal": "3. Remove unit rules: Chomsky normal form",
}
_PURPOSES = {
    "short": "A word among other symbols gets its own helper. A → B C D becomes A → X1 D and X1 → B C, where the "
    "helper's rule has probability 1.",
    "no-empties": "If C can derive nothing, A → B C gains a copy A → B, with the empty C's probability multiplied in.",
    "normal": "If A reaches B by unit rules, A gets each of B's other rules, with the probabilities along the way "
    "multiplied in. Every rule is then A → B C or A → 'word', which is what CKY needs.",
}
_MOST_STEPS = 12


@dataclass(frozen=True, eq=False, repr=False)
class Conversion(Result):
    """A row for each rule at one stage."""

    form: NormalForm
    rules: Sequence[Sequence[Any]]
    """A list for each field of `Derived`: a treebank's 200,000 rules as objects would stall the garbage collector."""

    def working_for(self, thing: int) -> Working:
        return _explain(self.form, Derived(*(values[thing] for values in self.rules)))


def convert(text: str, stage: str, progress: Progress) -> Conversion:
    """List a grammar's rules after one of the `STAGES`."""
    form = normal_form(text, part(progress, 0, 0.2))
    listers = {"short": short_rules, "no-empties": without_empties}
    short = [str(form.binary.spelt(rule)) for rule in form.rules]
    fields: list[list[Any]] = [[] for _ in Derived._fields]
    texts = []
    origins = []
    for rule in listers[stage](form) if stage in listers else chomsky_rules(form, part(progress, 0.2, 1)):
        for values, value in zip(fields, rule, strict=True):
            values.append(value)
        texts.append(str(rule.spelt(form)))
        origins.append(_origin(form, short, rule))
    if not texts:
        raise StudioError("No rule is left at this stage: the grammar derives no words.")
    columns = [Column("Rule", Phrases.of(texts)), Column("Comes from", Phrases.of(origins), look="wide")]
    if form.grammar.is_probabilistic:
        columns.insert(1, Column("Probability", np.array(fields[-1]), probability))
    sizes = f"The grammar has {counted(len(form.grammar.rules), 'rule')} as written, and {len(texts):,} at this stage."
    working: list[Block] = [
        Heading(STAGES[stage]),
        _PURPOSES[stage],
        sizes,
        "Choose a rule to see how it came about. The trees are shown with all this undone.",
    ]
    if stage != "short" and 0 in form.nullable:
        working.append(f"{form.grammar.start} can also be empty, which no rule of this form can say.")
    return Conversion(form, fields, columns=columns, working=working)


def _steps(rule: Derived) -> list[tuple[int, int]]:
    """The short rules that it is made of, each with the symbol that it leaves out."""
    steps = [(link.rule, link.dropped) for link in rule.chain]
    return steps if rule.last is None else [*steps, (rule.last, NOTHING)]


def _origin(form: NormalForm, short: Sequence[str], rule: Derived) -> str:
    if rule.chain:
        steps = _steps(rule)[:_MOST_STEPS]
        return ",  then  ".join(
            short[n] + ("" if gone == NOTHING else f" with {form.names[gone]} empty") for n, gone in steps
        )
    last = rule.last or 0
    origin = form.rules[last].origin
    if origin == NO_RULE:
        return "a helper"
    written = str(form.grammar.rules[origin])
    return "as written" if written == short[last] else written


def _explain(form: NormalForm, rule: Derived) -> Working:
    steps = _steps(rule)
    factors: list[Value] = []
    symbols = []
    working: list[Block] = [Heading(str(rule.spelt(form)))]
    for number, gone in steps[:_MOST_STEPS]:
        short = form.rules[number]
        text = str(form.binary.spelt(short))
        if short.origin != NO_RULE:
            source = form.grammar.rules[short.origin]
            as_written = "" if str(source) == text else f" ({shortened(str(source), 80)})"
            text += f", from line {source.line:,}{as_written}"
        factors.append(short.probability)
        if gone != NOTHING:
            text += f", with {form.names[gone]} empty"
            factors.append(empty_probability(form, gone))
        working.append(f"{text}.")
        symbols += [short.parent, *short.children]
    if len(steps) > _MOST_STEPS:
        factors.append("…")
    if form.grammar.is_probabilistic:
        working.append(joined(factors, "×", rule.probability, lead="P = "))
        if rule.chain:
            working.append("If several chains lead here, this is the likeliest.")
    return [*working, *helper_notes(form, symbols)]
