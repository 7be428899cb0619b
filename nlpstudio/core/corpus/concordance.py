"""Hits as lines of a concordance, and how they are spread through the corpus."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from nlpstudio.core.arrays import Flags, Floats, Ints, repeat
from nlpstudio.core.corpus.search import Hits
from nlpstudio.core.kernels import kernel

Side = Literal["left", "hit", "right"]
CONTEXT_BYTES = 120
_NEIGHBOURS_SORTED, _NEIGHBOURS_FILTERED = 2, 5
_FEWEST_DOCUMENTS, _MOST_DOCUMENTS, _STRETCHES = 8, 400, 100


def locate(hits: Hits, hit: int) -> tuple[int, int, int]:
    """A hit's document, and its start and end as byte offsets into the corpus's text."""
    tokens, last = hits.corpus.tokens, hits.lasts.item(hit)
    start = tokens.starts.item(hits.firsts.item(hit))
    end = tokens.starts.item(last) + tokens.form_sizes.item(tokens.form_ids.item(last))
    return int(tokens.document_offsets.searchsorted(start, side="right")) - 1, start, end


def documents_of(hits: Hits) -> Ints:
    bounds = np.searchsorted(hits.firsts, hits.corpus.tokens.document_starts.astype(np.int32))
    return repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))


@dataclass(frozen=True, eq=False)
class Context:
    """One column of a concordance: see `nlpstudio.core.tables.Texts`. It sorts outwards from the hit."""

    hits: Hits
    side: Side

    def __len__(self) -> int:
        return len(self.hits)

    def item(self, row: int) -> str:
        tokens, (document, start, end) = self.hits.corpus.tokens, locate(self.hits, row)
        if self.side == "left":
            start, end = max(start - CONTEXT_BYTES, tokens.document_offsets.item(document)), start
        elif self.side == "right":
            start, end = end, min(end + CONTEXT_BYTES, tokens.document_offsets.item(document + 1))
        return " ".join(tokens.text[start:end].decode(errors="ignore").split())  # the cut may split a character

    def sort_keys(self) -> list[tuple[Ints, int]]:
        spellings = self.hits.corpus.spellings
        places = spellings.vocabulary.alphabetical_places[spellings.of_forms] + 1
        return [(key, len(spellings.vocabulary) + 1) for key in self._neighbours(places, _NEIGHBOURS_SORTED)]

    def containing(self, wanted: str) -> Flags:
        spellings = self.hits.corpus.spellings
        passing = spellings.vocabulary.where(lambda word: wanted in word, lowered=True)[spellings.of_forms]
        return np.asarray(self._neighbours(passing.astype(np.int32), _NEIGHBOURS_FILTERED).any(axis=0))

    def _neighbours(self, by_form: Ints, count: int) -> Ints:
        """`by_form` of the nearest words on this side, nearest first; 0 where there is none."""
        hits, tokens = self.hits, self.hits.corpus.tokens
        values = np.where(hits.corpus.spellings.counted | (self.side == "hit"), by_form, -1)
        found = np.zeros((count, len(hits)), np.int32)
        side = ("left", "hit", "right").index(self.side) - 1
        _walk(tokens.form_ids, values, tokens.document_starts, hits.firsts, hits.lasts, side, found)
        return found


@kernel
def _walk(form_ids: Ints, values: Ints, bounds: Ints, firsts: Ints, lasts: Ints, side: int, found: Ints) -> None:
    document = 0
    for hit in range(len(firsts)):
        while bounds[document + 1] <= firsts[hit]:
            document += 1
        if side < 0:
            token, stop, step = firsts[hit] - 1, bounds[document] - 1, -1
        elif side > 0:
            token, stop, step = lasts[hit] + 1, bounds[document + 1], 1
        else:
            token, stop, step = firsts[hit] + 0, lasts[hit] + 1, 1
        count = 0
        while token != stop and count < len(found):
            if values[form_ids[token]] >= 0:
                found[count, hit] = values[form_ids[token]]
                count += 1
            token += step


@dataclass(frozen=True, eq=False)
class Dispersion:
    """The hits in each part of a corpus: its documents or, if they are too few or many, equal stretches."""

    by_document: bool
    first_hits: Ints  # by part, then the number of hits
    sizes: Ints  # by part, in counted tokens

    @property
    def counts(self) -> Ints:
        return np.diff(self.first_hits)

    @cached_property
    def rates(self) -> Floats:
        """Hits in 10,000 tokens."""
        return 10_000 * self.counts / np.maximum(self.sizes, 1)

    @property
    def deviation(self) -> float:
        """Gries's DP: 0 if the hits are spread as the text is, near 1 if all are in one small part."""
        return float(np.abs(self.counts / max(self.counts.sum(), 1) - self.sizes / self.sizes.sum()).sum() / 2)


def dispersion(hits: Hits) -> Dispersion:
    corpus, starts = hits.corpus, hits.corpus.sentences.starts
    by_document = _FEWEST_DOCUMENTS <= len(corpus.documents) <= _MOST_DOCUMENTS
    if by_document:
        sentences, tokens = corpus.document_sentences, corpus.tokens.document_starts[corpus.documents]
    else:
        sentences = np.unique(np.searchsorted(starts, np.linspace(0, corpus.size, _STRETCHES + 1).astype(np.int64)))
        tokens = np.append(0, corpus.sentence_tokens[sentences[1:-1]])
    first_hits = np.append(np.searchsorted(hits.firsts, tokens.astype(np.int32)), len(hits))
    return Dispersion(by_document, first_hits, np.diff(starts[sentences]))
