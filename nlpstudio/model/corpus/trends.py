"""The rates of several queries along a number or a date, or by category."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.corpus.search import Hits
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.search.axes import Axis, axis_of, category_axis
from nlpstudio.core.search.cqp import is_cqp
from nlpstudio.core.search.queries import search
from nlpstudio.core.search.simple import literal
from nlpstudio.core.search.trends import Cells, Z, wilson_interval, wilson_margin
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import Precise, counted, number, quoted, shortened
from nlpstudio.core.working import Block, Formula, Heading, Working
from nlpstudio.model.corpus.lines import explain_rate, line_columns
from nlpstudio.model.corpus.lookup import CorpusResult
from nlpstudio.model.results import Result

MAX_QUERIES = 6
EXAMPLE = "freedom, liberty"
_QUERY = re.compile(r'(?:\\.|"(?:\\.|[^"\\])*"|\{[^{}]*\}|(?<=\d),(?=\d{3})|[^,])+')
_CAVEAT = (
    "The interval takes each token as an independent draw. Words come in bursts, so where one document has most of "
    "the hits, the true uncertainty is greater."
)


@dataclass(frozen=True, eq=False, repr=False)
class Trends(CorpusResult):
    """A row for each query in each cell, one query after another."""

    corpus: Corpus
    typed: str
    queries: Sequence[str]
    hits: Sequence[Hits]  # by query
    cells: Cells
    split: Axis | None
    counts: Ints  # by row
    rates: Floats  # per million tokens
    lows: Floats
    highs: Floats

    @property
    def axis(self) -> Axis:
        """What the trend runs along."""
        return self.cells.axis

    def query_and_cell(self, row: int) -> tuple[int, int]:
        """Their numbers."""
        return divmod(row, len(self.cells.sizes))

    def name_of(self, row: int) -> str:
        """Such as: “freedom”, year 1953, party Republican."""
        query, cell = self.query_and_cell(row)
        name = f"{quoted(self.queries[query])}, {self.axis.name} {self.axis.labels[self.cells.groups[cell]]}"
        return f"{name}, {self.split.name} {self.split.labels[self.cells.categories[cell]]}" if self.split else name

    def hits_of(self, row: int) -> Hits:
        """The hits that a row counts."""
        query, cell = self.query_and_cell(row)
        return self.cells.hits_in(cell, self.hits[query])

    def lines(self, row: int) -> Result:
        """The same hits in their contexts, with their metadata."""
        return Result(columns=line_columns(self.hits_of(row)))

    def working_for(self, thing: int) -> Working:
        query, cell = self.query_and_cell(thing)
        count, size = self.counts.item(thing), self.cells.sizes.item(cell)
        margin = wilson_margin(np.array([count]), np.array([size])).item()
        values = {"f": count, "N": size, "z": Z, "m": Precise(margin)}
        ends = (("low", "−", self.lows.item(thing)), ("high", "+", self.highs.item(thing)))
        bound = r" = \frac{f + z^2 / 2 ± m}{N + z^2} × 10^6 = \frac{#f + #z^2 / 2 ± #m}{#N + #z^2} × 10^6 = #result"
        working: list[Block] = [
            Heading(self.name_of(thing)),
            f"{counted(count, 'hit')} in {counted(size, 'token')}. Per million tokens:",
            explain_rate(count, size),
        ]
        if count <= size:  # a query for punctuation can have more hits than there are counted tokens
            working += [
                Heading("95% confidence interval"),
                "Wilson's interval has this margin, in hits, and these two ends:",
                Formula(
                    r"m = z × √(f × (1 − \frac{f}{N}) + \frac{z^2}{4}) "
                    r"= #z × √(#f × (1 − \frac{#f}{#N}) + \frac{#z^2}{4}) = #result",
                    result=margin,
                    **values,
                ),
                *(Formula(end + bound.replace("±", sign), result=at, **values) for end, sign, at in ends),
                _CAVEAT,
            ]
        return [*working, *self.hits[query].notes]


def split_queries(typed: str) -> list[str]:
    """Commas divide queries, unless they are in quotes or braces, in a number, or after a backslash."""
    return list(dict.fromkeys(filter(None, map(str.strip, _QUERY.findall(typed)))))


def join_queries(queries: Iterable[str]) -> str:
    """As `split_queries` takes them."""
    return ", ".join(query if is_cqp(query) else re.sub(r"(?<!\\),", r"\\,", query) for query in queries)


def trends(text: Portion, typed: str | None, along: str, step: str, split_by: str, progress: Progress) -> Trends:
    """Without queries, it takes an example. `split_by` names a category that gives each query several series."""
    corpus = text.corpus(progress)
    if typed is None:
        typed = EXAMPLE if corpus.source.is_sample else literal([text.whole(progress).vocabulary.example()])
    queries = split_queries(typed)
    if not 1 <= len(queries) <= MAX_QUERIES:
        raise StudioError(f"Type 1 to {MAX_QUERIES} queries with commas between them, such as: {EXAMPLE}")
    axis = axis_of(corpus, along, step, progress)
    split = category_axis(corpus, split_by) if split_by not in ("", axis.name) else None
    if split and not axis.parts.are_documents:
        raise StudioError(f"The {axis.name} cannot be split by {quoted(split_by)}. Choose metadata to follow.")
    cells = Cells.of(axis, split)
    hits = [_search(corpus, query, progress) for query in queries]

    counts = np.concatenate([cells.counts(each) for each in hits])
    sizes = np.tile(cells.sizes, len(queries))
    rates = 1e6 * counts / sizes
    lows, highs = (1e6 * end for end in wilson_interval(counts, sizes))
    groups, categories = (np.tile(each, len(queries)) for each in (cells.groups, cells.categories))
    columns = [
        Column("Query", Phrases(Vocabulary(queries), (np.arange(len(queries)).repeat(len(cells.sizes)),))),
        *([Column(split.name.capitalize(), Phrases(Vocabulary(split.labels), (categories,)))] if split else []),
        Column(
            axis.name.capitalize(),
            Phrases(Vocabulary(axis.labels), (groups,), None if axis.kind == "category" else groups),
        ),
        Column("Hits", counts, number),
        Column("Tokens", sizes, number),
        Column("Per million", rates, "{:,.1f}".format, bar=True),
        Column("Low", lows, "{:,.1f}".format),
        Column("High", highs, "{:,.1f}".format),
    ]
    result = Trends(corpus, typed, queries, hits, cells, split, counts, rates, lows, highs, columns=columns)
    return replace(result, working=_summary(result))


def _search(corpus: Corpus, query: str, progress: Progress) -> Hits:
    try:
        return search(corpus, query, progress)
    except StudioError as error:
        raise StudioError(f"{quoted(query)}: {error}") from error


def _summary(result: Trends) -> Working:
    corpus = result.corpus
    working: list[Block] = []
    for query, hits in zip(result.queries, result.hits, strict=True):
        working.append(Heading(f"{counted(len(hits), 'hit')} for {quoted(query)}"))
        if hits.reading != quoted(query):
            working.append(f"Read as: {shortened(hits.reading, 400)}.")
        working.append(explain_rate(len(hits), corpus.size))
    working += dict.fromkeys(note for hits in result.hits for note in hits.notes)
    if left_out := len(result.axis.parts.sizes) - int(np.count_nonzero(np.bincount(result.cells.members[0]))):
        working.append(f"The chart leaves out {counted(left_out, 'document')} with no words or without this metadata.")
    working.append(
        "Rates are per million tokens, and Low and High are the ends of a 95% confidence interval. "
        "Click a point or a bar for its lines and its working."
    )
    return working
