"""Keyword in context: the lines of a query, how they are spread through the corpus, and their frequency list."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from nlpstudio.core.caching import cached
from nlpstudio.core.corpus.concordance import FIELD, TEXT_ORDER, sample, sort_hits
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.corpus.search import Hits, find_item
from nlpstudio.core.corpus.windows import has_near, hits_among
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.search.dispersion import Dispersion, dispersion
from nlpstudio.core.search.frequencies import POSITIONS, WHOLE_MATCH, Frequencies, frequencies
from nlpstudio.core.search.queries import search
from nlpstudio.core.search.simple import literal
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import counted, number, quoted, shortened
from nlpstudio.core.working import Block, Formula, Heading, Working
from nlpstudio.model.corpus.lines import describe_line, explain_rate, line_columns
from nlpstudio.model.corpus.lookup import KEYWORDS_B, CorpusResult, Lookup, span_text
from nlpstudio.model.corpus.sides import apart
from nlpstudio.model.results import Result

SYNTAX = (
    'Type a word or a phrase, such as free* or (war|peace) of. For tags and lemmas, type CQP, such as [tag="JJ"] '
    '"people", or press Build.'
)
HOW_TO_SEARCH: Working = (
    Heading("A simple search"),
    "free* has any letters in place of the star, and wom?n has one in place of the question mark.",
    "war|peace is either word, and (united states|america) is either phrase.",
    "To find a sign itself, put a backslash before it.",
    Heading("CQP"),
    'Each token is in square brackets, and tests its word, lemma or tag: [lemma="be"] [tag="VBN"].',
    '"free.*" is short for [word="free.*"]. It is a regular expression, and %c after it ignores case.',
    "[] is any token, and []{0,3} is up to three. A question mark after a token makes it optional.",
)
_ITEMS_NAMED = 5
_LONGEST_READING = 400  # characters


class NoHits(StudioError):
    """The query is understood, and nothing matches it."""


@dataclass(frozen=True)
class Search:
    """A query with its filters on the context. A `lookup` stands in for the query, and None asks for an example."""

    query: str | None
    lookup: Lookup | None = None
    near: str = ""
    not_near: str = ""
    span: tuple[int, int] = (5, 5)  # to the left and right


@dataclass(frozen=True)
class Counting:
    """What the frequency list counts, and the one item of it whose lines are wanted."""

    attribute: str = "word"
    position: str = WHOLE_MATCH
    only: str | None = None


@dataclass(frozen=True)
class Arrangement:
    """Which of the lines are shown, and in what order."""

    keys: tuple[str, ...] = (TEXT_ORDER,)
    sample: int = 0  # lines; 0 is all
    seed: int = 1


@dataclass(frozen=True, eq=False, repr=False)
class FrequencyList(Result):
    """A row for each distinct item of the hits, from the commonest."""

    items: Frequencies

    def working_for(self, thing: int) -> Working:
        count, total = self.items.counts.item(thing), len(self.items.of_hits)
        template = r"share = \frac{f}{hits} = \frac{#f}{#total} = #result%"
        return [
            Heading(f"{quoted(self.items.item(thing))}: {counted(count, 'hit')}"),
            Formula(template, f=count, total=total, result=100 * count / total),
        ]


@dataclass(frozen=True, eq=False, repr=False)
class Concordance(CorpusResult):
    """A row for each line. In the chart, part p of the corpus is the thing -1 - p."""

    query: str
    sought: str  # the query with its filters, in words
    hits: Hits  # by row
    total: int  # of the hits, before any sample is taken
    spread: Dispersion
    frequencies: FrequencyList
    chosen_item: int | None  # the row of `frequencies` whose lines these are
    all_columns: Sequence[Column]  # with all the metadata
    is_tagged: bool  # the hits are in the word/TAG version of the text

    def has(self, thing: int) -> bool:
        return -len(self.spread.counts) <= thing < self.row_count

    def part_of(self, row: int) -> int:
        """The document or stretch that a line is in."""
        return self.spread.parts.holding(self.hits.firsts.item(row))

    def first_row_in(self, part: int) -> int | None:
        """The first line of a document or stretch, if it has any."""
        bounds = np.append(self.spread.parts.first_tokens, len(self.hits.corpus.tokens.form_ids))
        is_inside = (bounds.item(part) <= self.hits.firsts) & (self.hits.firsts < bounds.item(part + 1))
        return int(is_inside.argmax()) if is_inside.any() else None

    def part_name(self, part: int) -> str:
        """A document's name, or how far through the text a stretch is."""
        corpus = self.hits.corpus
        if self.spread.parts.are_documents:
            return corpus.source.document_names.words[corpus.documents.item(part)]
        return f"{self.spread.parts.starts.item(part) / corpus.size:.0%} of the way"

    def working_for(self, thing: int) -> Working:
        if thing < 0:
            return self._explain_part(-1 - thing)
        return [*describe_line(self.hits, thing), *self._explain_part(self.part_of(thing))]

    def to_dict(self) -> dict[str, list[Any]]:
        """With all the metadata of each line's document."""
        return Result(columns=self.all_columns).to_dict()

    def save(self, path: str | Path) -> None:
        """With all the metadata of each line's document."""
        Result(columns=self.all_columns).save(path)

    def _explain_part(self, part: int) -> Working:
        count, size = self.spread.counts.item(part), self.spread.parts.sizes.item(part)
        return [
            Heading(f"{counted(count, 'hit')} in {quoted(self.part_name(part))}"),
            "Per million tokens:",
            *([explain_rate(count, size)] if size else []),
            "Its term in the dispersion:",
            Formula(
                r"d_i = |\frac{f_i}{f} − \frac{N_i}{N}| = |\frac{#fi}{#f} − \frac{#Ni}{#N}| = #result",
                fi=count,
                f=self.total,
                Ni=size,
                N=self.hits.corpus.size,
                result=self.spread.differences.item(part),
            ),
        ]


@dataclass(frozen=True, eq=False, repr=False)
class NoLines(Result):
    """What a program gets for a query without hits. Its working says how the query was read."""

    total: int = 0
    frequencies: Result = field(default_factory=Result)


def concordance(
    texts: tuple[Portion, ...], wanted: Search, counting: Counting, arrangement: Arrangement, progress: Progress
) -> Concordance:
    """Search one text, or the side of Keywords' two that the lookup names."""
    query = wanted.query
    if query is None:
        query = literal([texts[0].whole(progress).vocabulary.example()])
    wanted = replace(wanted, query=query)
    hits, listed = _found(texts, wanted, replace(counting, only=None), progress)
    sought = _sought(wanted)
    chosen = None
    if counting.only is not None:
        sought += f" with {quoted(counting.only)} as {POSITIONS[counting.position]}"
        is_wanted = listed.items.hits_of(counting.only, progress)
        if not is_wanted.any():
            raise NoHits(f"There is no hit for {sought}.")
        chosen = listed.items.of_hits.item(is_wanted.argmax())
        hits = hits.select(is_wanted)

    spread = dispersion(hits)
    lines = sample(hits, arrangement.sample, arrangement.seed) if arrangement.sample else hits
    lines = sort_hits(lines, arrangement.keys)
    columns = line_columns(lines, [key.removeprefix(FIELD) for key in arrangement.keys if key.startswith(FIELD)])
    working: list[Block] = [Heading(f"{counted(len(hits), 'hit')} for {sought}"), *_explain_hits(hits)]
    if len(lines) < len(hits):
        working.append(f"The lines are a random sample of {len(lines):,}, drawn with the seed {arrangement.seed}.")
    working += listed.working if chosen is None else listed.working_for(chosen)
    working += _explain_dispersion(spread)
    return Concordance(
        query,
        sought,
        lines,
        len(hits),
        spread,
        listed,
        chosen,
        columns,
        _is_tagged(wanted),
        columns=[each for each in columns if each.look != "saved"],
        working=working,
    )


def found_or_explained(corpus: Corpus, query: str, progress: Progress) -> Hits:
    """The hits of a query. If it has none, `NoHits` says how it was read."""
    hits = search(corpus, query, progress)
    if not query.strip():
        raise NoHits(SYNTAX)
    if not len(hits):
        nothing = f"Nothing in {quoted(corpus.name)} matches {shortened(hits.reading, _LONGEST_READING)}."
        raise NoHits(" ".join([nothing, *hits.notes]))
    return hits


@cached
def _found(
    texts: tuple[Portion, ...], wanted: Search, counting: Counting, progress: Progress
) -> tuple[Hits, FrequencyList]:
    """What stays the same while the lines are chosen and sorted."""
    lookup = wanted.lookup
    if lookup and len(texts) == 2:
        corpus = apart(texts[0], texts[1], progress)[lookup.side == KEYWORDS_B]
    else:
        corpus = texts[0].corpus(progress)
    hits = _look_up(corpus, lookup, progress) if lookup else found_or_explained(corpus, wanted.query or "", progress)
    for query, is_wanted in ((wanted.near, True), (wanted.not_near, False)):
        if query:
            try:
                others = search(hits.corpus, query, progress)
            except StudioError as error:
                raise StudioError(f"In the filter on the context: {error}") from error
            hits = hits.select(has_near(hits, others, *wanted.span, progress) == is_wanted)
            hits = replace(hits, notes=tuple(dict.fromkeys(hits.notes + others.notes)))
    if not len(hits):
        raise NoHits(f"Nothing in {quoted(corpus.name)} matches {_sought(wanted)}.")
    attribute = "word" if _is_tagged(wanted) else counting.attribute
    return hits, _frequency_list(hits, attribute, counting.position, progress)


def _look_up(corpus: Corpus, lookup: Lookup, progress: Progress) -> Hits:
    hits = find_item(corpus, lookup.level, lookup.words, progress)
    if not lookup.near or hits.corpus is not corpus:
        return hits
    node, left, right = lookup.near
    return hits_among(hits, search(corpus, node, progress), left, right, progress)


def _is_tagged(wanted: Search) -> bool:
    return wanted.lookup is not None and wanted.lookup.level in ("tags", "rules")


def _sought(wanted: Search) -> str:
    text = f"“{wanted.query}”"
    if wanted.lookup and wanted.lookup.near:
        node, left, right = wanted.lookup.near
        text += f" {span_text(left, right)} of “{node}”"
    filters = [f"{word} “{query}”" for word, query in (("with", wanted.near), ("without", wanted.not_near)) if query]
    return f"{text} {' and '.join(filters)} {span_text(*wanted.span)}" if filters else text


def _frequency_list(hits: Hits, attribute: str, position: str, progress: Progress) -> FrequencyList:
    items = frequencies(hits, attribute, position, progress)
    columns = (
        Column(attribute.capitalize(), items),
        Column("Count", items.counts, number, bar=True),
        Column("Share", items.counts / len(hits), "{:.1%}".format),
    )
    first = range(min(len(items), _ITEMS_NAMED))
    named = ", ".join(f"{quoted(items.item(row))} ({items.counts.item(row):,})" for row in first)
    rest = f", and {len(items) - len(first):,} more" * (len(items) > len(first))
    is_forms = (attribute, position) == ("word", WHOLE_MATCH)
    working: Working = [
        Heading("The forms that matched" if is_forms else f"Counting {attribute}s: {POSITIONS[position]}"),
        f"Commonest first: {named}{rest}.",
        *([items.origin] if items.origin and items.origin not in hits.notes else []),
    ]
    return FrequencyList(items, columns=columns, working=working)


def _explain_hits(hits: Hits) -> Working:
    return [
        *([f"Read as: {shortened(hits.reading, _LONGEST_READING)}."] if hits.reading else []),
        *hits.notes,
        f"In {quoted(hits.corpus.name)}. Per million tokens:",
        explain_rate(len(hits), hits.corpus.size),
    ]


def _explain_dispersion(spread: Dispersion) -> Working:
    parts = "documents" if spread.parts.are_documents else "stretches of the text"
    return [
        Heading("Dispersion"),
        f"It occurs in {np.count_nonzero(spread.counts):,} of the {len(spread.counts):,} {parts}. "
        "For each, d is the difference between its share of the hits and its share of the text. Gries's DP is",
        Formula(
            r"DP = \frac{Σ_i d_i}{2} = \frac{#sum}{2} = #result", sum=2 * spread.deviation, result=spread.deviation
        ),
        "0 is an even spread; near 1, the hits are all in one place.",
    ]
