"""The profile of one word: its modifiers, its verbs and its usual company."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import regex

from nlpstudio.core.arrays import Floats, Ints, falling_order, offsets, repeat, tally
from nlpstudio.core.corpus.association import collocates, log_dice
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.corpus.search import Hits
from nlpstudio.core.corpus.streams import Stream, token_stream
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.search.attributes import stream_with
from nlpstudio.core.search.cqp import cqp_string
from nlpstudio.core.search.frequencies import frequencies, positions_in
from nlpstudio.core.search.queries import search
from nlpstudio.core.search.relations import PARTS_OF_SPEECH, relations_of, word_classes
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import counted, number, quoted, times
from nlpstudio.core.working import Heading, Working
from nlpstudio.model.corpus.association import explain_log_dice
from nlpstudio.model.corpus.lines import explain_rate
from nlpstudio.model.corpus.lookup import CorpusResult, Lookup

COMPANY = "Usual company"
_SPAN = 4
_MOST_WORDS = 200  # of one relation


@dataclass(frozen=True, eq=False)
class Related:
    """The words in one relation to the profiled word, from the highest logDice."""

    name: str
    query: str
    position: str  # of the related word in a match; "" for the company, which lies round the matches
    total: int  # matches of the query
    words: Sequence[str]
    counts: Ints  # in this relation
    overall: Ints  # in the whole text


@dataclass(frozen=True, eq=False, repr=False)
class Profile(CorpusResult):
    """A row for each related word, one relation after another."""

    corpus: Corpus
    typed: str
    lemma: str
    part_of_speech: str  # "" if the text has no tags
    total: int
    relations: Sequence[Related]
    first_rows: Ints  # by relation, then the number of rows
    scores: Floats
    notes: tuple[str, ...]

    def relation_and_place(self, row: int) -> tuple[Related, int]:
        """A row's relation, and its place among that relation's words."""
        relation = int(self.first_rows.searchsorted(row, side="right")) - 1
        return self.relations[relation], row - self.first_rows.item(relation)

    def working_for(self, thing: int) -> Working:
        related, place = self.relation_and_place(thing)
        word, count, overall = related.words[place], related.counts.item(place), related.overall.item(place)
        if related.position:
            found = f"This query has {counted(related.total, 'hit')}, and {count:,} of them have {quoted(word)}:"
        else:
            found = f"It lies {times(count)} within {_SPAN} words of the {counted(related.total, 'hit')} of this query:"
        return [
            Heading(f"{related.name}: {quoted(word)}"),
            found,
            related.query,
            f"In the whole text, {quoted(word)} occurs {times(overall)}.",
            *explain_log_dice(count, related.total, overall),
            "Double-click the word for its lines.",
            *self.notes,
        ]

    def lookup(self, thing: int) -> Lookup:
        related, place = self.relation_and_place(thing)
        return Lookup("words", (related.words[place],), None if related.position else (related.query, _SPAN, _SPAN))


def profile(text: Portion, typed: str | None, part_of_speech: str, min_count: int, progress: Progress) -> Profile:
    """Without a word it takes an example, and without a part of speech, the word's commonest."""
    corpus = text.corpus(progress)
    if typed is None:
        typed = "freedom" if corpus.source.is_sample else text.whole(progress).vocabulary.example()
    if len(typed.split()) != 1:
        raise StudioError("Type one word. For a phrase or a pattern, use Collocations.")
    stream, notes = _richest_stream(corpus, progress)
    attribute = "lemma" if "lemma" in stream.attributes else "word"
    lemma = _lemma_of(corpus, typed.strip(), attribute, progress)
    condition = f"{attribute}={cqp_string(lemma)}%c"
    hits = search(corpus, f"[{condition}]", progress)
    if not len(hits):
        raise StudioError(f"Nothing in {quoted(corpus.name)} has the {attribute} {quoted(lemma)}.")

    classes = word_classes(stream.attributes["tag"].values) if {"tag", "lemma"} <= stream.attributes.keys() else {}
    part_of_speech = (part_of_speech or _commonest_class(hits, stream, classes)) if classes else ""
    relations = []
    if part_of_speech:
        condition += f' & tag="{classes[part_of_speech]}"'
        if not len(hits := search(corpus, f"[{condition}]", progress)):
            raise StudioError(f"{quoted(lemma)} is never tagged as that part of speech. Choose another.")
        overall = _lemma_counts(corpus, stream)
        for relation in relations_of(part_of_speech, corpus.language):
            query = relation.query(f"[{condition}]", classes)
            relations.append(_related(relation.name, query, relation.position, corpus, stream, overall, progress))
    else:
        notes += ("Only a word that is tagged as a noun, verb, adjective or adverb has grammatical relations here.",)
    relations.append(_company(f"[{condition}]", hits, progress))
    relations = [best for each in relations if (best := _best(each, min_count)).words]
    if not relations:
        raise StudioError(f"No word goes with {quoted(lemma)} {times(min_count)} or more. Lower the minimum count.")

    scores = np.concatenate([log_dice(each.counts, each.total, each.overall) for each in relations])
    columns = (
        Column("Relation", Phrases.of([each.name for each in relations for _ in each.words])),
        Column("Word", Phrases.of([word for each in relations for word in each.words])),
        Column("Count", np.concatenate([each.counts for each in relations]), number),
        Column("logDice", scores, "{:.2f}".format, bar=True),
    )
    working: Working = [
        Heading(f"{quoted(lemma)}{f' ({part_of_speech})' * bool(part_of_speech)}: {times(len(hits))}"),
        "Every form of the word counts. Per million tokens:",
        explain_rate(len(hits), corpus.size),
        "A bar shows logDice, which ranks each list, and the number beside it is a count.",
        "A relation is found by a pattern of tags, and not by a parser, so some of "
        "its lines are false. Click a word to see its pattern. The usual company leaves out stop words.",
        *notes,
    ]
    first_rows = offsets(np.array([len(each.words) for each in relations]))
    return Profile(
        corpus,
        typed,
        lemma,
        part_of_speech,
        len(hits),
        relations,
        first_rows,
        scores,
        notes,
        columns=columns,
        working=working,
    )


def _richest_stream(corpus: Corpus, progress: Progress) -> tuple[Stream, tuple[str, ...]]:
    """With tags and lemmas, or with as much as the language allows. The notes say where they came from."""
    refusals: tuple[str, ...] = ()
    for attributes in (["tag", "lemma"], ["lemma"]):
        try:
            stream = stream_with(corpus, attributes, progress)
        except StudioError as error:
            refusals += (str(error),)
        else:
            return stream, (*refusals, *stream.origins.values())
    return token_stream(corpus, progress), refusals


def _lemma_of(corpus: Corpus, word: str, attribute: str, progress: Progress) -> str:
    hits = search(corpus, f"{cqp_string(word)}%c", progress)
    return frequencies(hits, attribute, "1", progress).item(0) if len(hits) else word


def _commonest_class(hits: Hits, stream: Stream, classes: dict[str, str]) -> str:
    tags = stream.values_at("tag", positions_in(stream, hits)[0])
    counts = tally(tags.ids, len(tags.values))
    sizes = {name: counts[tags.values.where(regex.compile(classes[name]).fullmatch)].sum() for name in PARTS_OF_SPEECH}
    commonest = max(sizes, key=sizes.__getitem__)
    return commonest if sizes[commonest] >= 0.1 * len(hits) else ""  # fewer are likely to be the tagger's slips


def _lemma_counts(corpus: Corpus, stream: Stream) -> Ints:
    by_entry = stream.counts
    if corpus.part_of:
        is_chosen = np.isin(np.arange(len(stream.document_starts) - 1), corpus.documents)
        by_entry = tally(stream.entries[repeat(is_chosen, np.diff(stream.document_starts))], len(stream.counts))
    return np.bincount(stream.attributes["lemma"].ids, by_entry).astype(np.int64)


def _related(
    name: str, query: str, position: str, corpus: Corpus, stream: Stream, overall: Ints, progress: Progress
) -> Related:
    hits = search(corpus, query, progress)
    lemmas = stream.values_at("lemma", positions_in(stream, hits)[position == "last"])
    ids, counts = np.unique(lemmas.ids, return_counts=True)
    return Related(name, query, position, len(hits), lemmas.values.subset(ids).words, counts, overall[ids])


def _company(query: str, hits: Hits, progress: Progress) -> Related:
    options = hits.corpus.options
    tables = collocates(hits, _SPAN, _SPAN, 1, progress)
    stop_words = {word.lower() for word in options.stop_list_in_use}
    words = tables.items.vocabulary.subset(tables.items.places[0])
    kept = np.flatnonzero(words.where(lambda word: word not in stop_words and word[0].isalnum(), lowered=True))
    return Related(COMPANY, query, "", len(hits), words.subset(kept).words, tables.joint[kept], tables.column[kept])


def _best(related: Related, min_count: int) -> Related:
    order = falling_order(log_dice(related.counts, related.total, related.overall))
    order = order[related.counts[order] >= min_count][:_MOST_WORDS]
    words = [related.words[each] for each in order.tolist()]
    return replace(related, words=words, counts=related.counts[order], overall=related.overall[order])
