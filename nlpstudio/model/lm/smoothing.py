"""Why the smoothers are as they are: three tables of the training counts."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, falling_order
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.diagnostics import TuringTable, turing_table, words_before
from nlpstudio.core.lm.stream import MARKERS
from nlpstudio.core.lm.tallies import tally_of
from nlpstudio.core.lm.tuning import ALPHAS, alpha_curve
from nlpstudio.core.lm.typed_counts import TypedExperiment
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import Precise, compact, counted, number, quoted, times
from nlpstudio.core.working import Block, Formula, Heading, Working
from nlpstudio.model.lm.captions import Captioned
from nlpstudio.model.lm.split import Divided, Split, divide
from nlpstudio.model.lm.titles import in_a_row, ngram_name
from nlpstudio.model.lm.training import Setup, train_model

Table = TypeVar("Table", bound=Captioned)
_COMMONEST_DRAWN = 4000
_FIRST_ROWS_DRAWN = 200
_HOLES: Working = (
    Heading("Holes"),
    "The formula for a count c needs some n-grams that were seen c + 1 times. Among large counts there are often "
    "none, and c* would be 0. Simple Good-Turing fills these holes from a fitted line.",
)


@dataclass(frozen=True, eq=False, repr=False)
class TuringCounts(Captioned):
    """Good-Turing's table, beside the counts really found in held-out text."""

    n: int
    table: TuringTable
    raw: Floats  # by row: c*
    simple: Floats  # by row: c* of Simple Good-Turing
    has_held_out: bool
    shows_holes: bool  # which of its two charts is wanted
    within_sentences: tuple[int, int]  # N(1) and n, without the n-grams that hold a marker

    @property
    def noun(self) -> str:
        """What is counted."""
        return ngram_name(self.n)

    def working_for(self, thing: int) -> Working:
        table = self.table
        c = table.counts.item(thing)
        size = table.sizes.item(thing)
        blocks: list[Block] = [
            Heading(f"{counted(round(size), self.noun)} {f'seen {times(c)}' if c else 'never seen'}"),
            "Good-Turing expects each to occur c* times in a new text of the same size, n tokens.",
            *table.spectrum.explain_share(c),
        ]
        once, tokens = self.within_sentences
        if c == 0 and 0 < tokens < table.spectrum.tokens:
            blocks.append("Without the sentence markers, which the Corpus tab does not count, that is")
            blocks.append(Formula(r"\frac{N_1}{n} = \frac{#N}{#n} = #result", N=once, n=tokens, result=once / tokens))
        if self.has_held_out:
            occurrences = table.occurrences.item(thing)
            blocks += [
                Heading("What really happens"),
                f"In the held-out text they occur {times(occurrences)}. For each, in as much text as training had:",
                Formula(
                    r"scale × \frac{found}{N_c} = #scale × \frac{#o}{#N} = #result",
                    scale=table.scale,
                    o=occurrences,
                    N=size,
                    result=table.found.item(thing),
                ),
            ]
        return [*blocks, Heading("Further step: Simple Good-Turing"), *table.spectrum.explain_simple(c)]


def turing_counts(split: Split, n: int, shows_holes: bool, progress: Progress) -> TuringCounts:
    """A row for 0, and for each count that an n-gram has."""
    divided = divide(split, part(progress, 0, 0.1))
    experiment = divided.experiment
    n = min(n, experiment.highest_order)
    counts = _every_count(divided, n, part(progress, 0.1, 1))
    table = turing_table(counts, n, experiment.held_out)
    if len(table.counts) < 2:
        raise StudioError(f"No sentence is long enough to hold a {n}-gram.")
    raw = table.spectrum.raw[table.counts]
    simple = table.spectrum.simple[table.counts]
    has_held_out = len(experiment.held_out) > 0
    columns = [
        Column("c", table.counts, number),
        Column("N(c)", table.sizes, _size_text),
        Column("c*", raw, _count_text),
        Column("c*/n", raw / table.spectrum.tokens, lambda share: number(share, 3)),
        Column("Simple", simple, _count_text),
    ]
    if has_held_out:
        columns.append(Column("Held-out", table.found, _count_text))
    _, inner = counts.inner_counts(n)
    within_sentences = int(np.count_nonzero(inner == 1)), int(inner.sum())
    result = TuringCounts(n, table, raw, simple, has_held_out, shows_holes, within_sentences, columns=columns)
    subject = f"Good-Turing's {'holes' if shows_holes else 'adjusted counts'} for {ngram_name(n)}s"
    working = [*(_HOLES if shows_holes else ()), *result.working_for(1)]
    return _captioned(replace(result, working=working), subject, divided)


@dataclass(frozen=True, eq=False, repr=False)
class ContinuationCounts(Captioned):
    """Continuation counts against raw counts: the "Francisco" effect."""

    counts: NgramCounts
    ids: Ints  # by row
    words: Phrases
    raw: Ints
    contexts: Ints  # by row: how many different words come before it
    tokens: int
    pairs: int
    drawn: Ints  # the rows that the chart has room for

    def working_for(self, thing: int) -> Working:
        ids, pair_counts = words_before(self.counts, self.ids.item(thing))
        commonest = ", ".join(
            f"{quoted(self.counts.vocabulary.words[word])} ({count:,})"
            for word, count in zip(ids[:3].tolist(), pair_counts[:3].tolist(), strict=True)
        )
        count = self.raw.item(thing)
        types = self.contexts.item(thing)
        return [
            Heading(quoted(self.words.item(thing))),
            f"It occurs {times(count)}, after {counted(types, 'different word')}, most often {commonest}.",
            Formula(
                r"P_{ML} = \frac{c(w)}{N} = \frac{#c}{#N} = #result", c=count, N=self.tokens, result=count / self.tokens
            ),
            "After a new context, what matters is how many contexts it is known to follow:",
            Formula(
                r"P_{KN} = \frac{N_{1+}(• w)}{N_{1+}(• •)} = \frac{#c}{#N} = #result",
                c=types,
                N=self.pairs,
                result=types / self.pairs,
            ),
            "So a word like “Francisco”, common only after “San”, is a poor guess anywhere else.",
        ]


def continuation_counts(split: Split, progress: Progress) -> ContinuationCounts:
    """A row for each word; first those that follow the fewest contexts for their count."""
    divided = divide(split, part(progress, 0, 0.1))
    counts = _every_count(divided, 2, part(progress, 0.1, 1))
    all_raw = counts.levels[0].counts
    all_contexts = tally_of(counts, 1, continuation=True).counts
    ratios = all_raw / np.maximum(all_contexts, 1)
    ids = len(MARKERS) + falling_order(ratios[len(MARKERS) :])
    ids = ids[all_raw[ids] > 0]
    words = Phrases(counts.vocabulary, (ids,))
    raw = all_raw[ids]
    contexts = all_contexts[ids]
    drawn = np.union1d(falling_order(raw)[:_COMMONEST_DRAWN], np.arange(min(_FIRST_ROWS_DRAWN, len(ids))))
    columns = (
        Column("Word", words),
        Column("Count", raw, number),
        Column("Contexts", contexts, number),
        Column("Ratio", ratios[ids], "{:,.1f}".format, bar=True),
    )
    tokens = int(all_raw.sum())
    pairs = int(all_contexts.sum())
    result = ContinuationCounts(counts, ids, words, raw, contexts, tokens, pairs, drawn, columns=columns)
    return _captioned(replace(result, working=result.working_for(0)), "Kneser-Ney's continuation counts", divided)


@dataclass(frozen=True, eq=False, repr=False)
class AlphaPerplexities(Captioned):
    """Held-out perplexity against add-alpha's alpha."""

    order: int
    perplexities: Floats  # for each of ALPHAS
    best: int  # the row
    in_use: float | None  # the model's alpha, if it has one

    def working_for(self, thing: int) -> Working:
        perplexity = self.perplexities.item(thing)
        return [
            Heading(f"α = {number(ALPHAS[thing], 2)}"),
            Formula(r"P = \frac{c + α}{C + α V}"),
            Formula("PP = 2^H = 2^#H = #result", H=Precise(np.log2(perplexity)), result=perplexity),
            f"The lowest point is at α = {number(ALPHAS.item(self.best))}. Below it, unseen n-grams get too little; "
            "above it, seen ones lose too much. The curve is from the held-out text: the test text plays no part.",
        ]


def alpha_perplexities(setup: Setup, progress: Progress) -> AlphaPerplexities:
    """At the model's order."""
    trained = train_model(setup, part(progress, 0, 0.8))
    experiment = trained.experiment
    order = setup.recipe.order
    if not experiment.can_tune:
        raise StudioError("No sentence is held out to tune on. Open a longer text, or raise the held-out share.")
    counts = experiment.counts(order, part(progress, 0.8, 1))
    perplexities = alpha_curve(counts, order, experiment.tuning_text).perplexities
    columns = (
        Column("α", ALPHAS, lambda alpha: number(alpha, 2)),
        Column("Perplexity", perplexities, "{:,.1f}".format),
    )
    best = int(perplexities.argmin())
    result = AlphaPerplexities(order, perplexities, best, trained.tuned.parameters.get("alpha"), columns=columns)
    return _captioned(
        replace(result, working=result.working_for(best)), f"Add-alpha's curve, order {order}", trained.divided
    )


def _every_count(divided: Divided, n: int, progress: Progress) -> NgramCounts:
    experiment = divided.experiment
    if isinstance(experiment, TypedExperiment) and experiment.gap:
        raise StudioError(f"{experiment.gap} This table needs them all.")
    return experiment.counts(n, progress)


def _captioned(result: Table, subject: str, divided: Divided) -> Table:
    caption = subject, in_a_row(f"From {divided.source}", *divided.conventions)
    return replace(result, title=in_a_row(subject, *divided.conventions), caption=caption)


def _size_text(size: float) -> str:
    return compact(float(f"{size:.3g}")) if size >= 1e6 else number(size)


def _count_text(count: float) -> str:
    if 0 < count < 0.01:
        return number(count, 2)
    return f"{count:,.2f}" if count < 100 else f"{count:,.0f}"
