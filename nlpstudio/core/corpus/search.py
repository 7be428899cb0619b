"""Finding words, phrases and wildcard patterns in a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.annotations import rule_uses, tag_uses, tagging
from nlpstudio.core.corpus.association import near
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.query import MAX_TOKENS, Term, forms_of, parse
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.kernels import kernel
from nlpstudio.core.progress import Progress, silent

_SKIPPED = MAX_TOKENS  # the bit of forms that a phrase may pass over


@dataclass(frozen=True, eq=False)
class Hits:
    """Stretches of a corpus's tokens, in text order."""

    corpus: Corpus
    firsts: Ints
    lasts: Ints

    def __len__(self) -> int:
        return len(self.firsts)


def search(corpus: Corpus, query: str) -> Hits:
    """Words in a row. In a word, `*` is any letters, `?` is one, and `|` divides alternatives.

    A phrase stays within a sentence, and passes over tokens that the corpus does not count.
    """
    return _find(corpus, parse(corpus, query))


def find_item(corpus: Corpus, level: str, words: Sequence[str], progress: Progress = silent) -> Hits:
    """The places of one item of a ranking. For a character, they are the words that hold it."""
    if level == "characters":
        holding = corpus.spellings.vocabulary.where(lambda word: words[0] in word)
        return _find(corpus, [[[holding[corpus.spellings.of_forms] & corpus.spellings.counted]]])
    if level not in ("tags", "rules"):
        return _find(corpus, [[[forms_of(corpus, word) for word in words]]])
    marks = (tag_uses if level == "tags" else rule_uses)(corpus, progress)
    places = np.flatnonzero(marks.ids == marks.names.index.get(words[0], ABSENT))
    places = places[np.argsort(marks.firsts[places], kind="stable")]
    return Hits(tagging(corpus, progress).corpus, marks.firsts[places], marks.lasts[places])


def find_collocate(corpus: Corpus, word: str, node: str, span: int) -> Hits:
    """The places of a counted word that lie within `span` of another."""
    hits, index = find_item(corpus, "words", [word]), corpus.vocabulary.index
    kept = near(corpus, index[node], span)[corpus.sentences.ids == index[word]]
    return Hits(corpus, hits.firsts[kept], hits.lasts[kept])


def _find(corpus: Corpus, terms: Sequence[Term]) -> Hits:
    """Each token of the terms gets a bit, so that a set of them is one number."""
    bits = (~corpus.spellings.counted).astype(np.int64) << _SKIPPED
    follows = np.zeros(MAX_TOKENS, np.int64)  # by token: those that may come next
    place, opening = sum(len(run) for term in terms for run in term), 0
    for term in reversed(terms):
        after, opening = opening, 0
        for run in term:
            following = after
            for forms in reversed(run):
                place -= 1
                bits |= forms.astype(np.int64) << place
                follows[place], following = following, 1 << place
            opening |= following
    closing = sum(1 << place for place, each in enumerate(follows.tolist()) if not each)
    forks = sum(1 << place for place, each in enumerate(follows.tolist()) if each not in (0, 2 << place))
    form_ids, bounds = corpus.tokens.form_ids, corpus.tokens.document_starts
    firsts, lasts = np.empty(len(form_ids), np.int32), np.empty(len(form_ids), np.int32)
    documents = bounds[corpus.documents], bounds[corpus.documents + 1]
    size = _match(form_ids, bits, follows, (opening, closing, forks), *documents, corpus.sentence_tokens, firsts, lasts)
    for array in (firsts, lasts):
        array.resize(size, refcheck=False)
    return Hits(corpus, firsts, lasts)


@kernel
def _match(
    form_ids: Ints,
    bits: Ints,
    follows: Ints,
    sets: tuple[int, int, int],
    starts: Ints,
    stops: Ints,
    sentences: Ints,
    firsts: Ints,
    lasts: Ints,
) -> int:
    """The shortest match from each token. A fork is followed by something other than the next bit."""
    opening, closing, forks = sets
    size = following = 0
    for document in range(len(starts)):
        end, stop = 0, stops[document]
        for first in range(starts[document], stop):
            matched = bits[np.uint32(form_ids[np.uint32(first)])] & opening  # unsigned: no check for a negative index
            if not matched:
                continue
            last = first
            if not matched & closing:
                if first >= end:
                    while following < len(sentences) and sentences[following] <= first:
                        following += 1
                    end = min(stop, sentences[following]) if following < len(sentences) else stop
                wanted = 0
                while last + 1 < end:
                    wanted |= (matched & ~forks) << 1
                    if matched & forks:
                        for place in range(len(follows)):
                            wanted |= follows[place] * (matched >> place & 1)
                    last += 1
                    form = bits[np.uint32(form_ids[np.uint32(last)])]
                    matched = form & wanted
                    wanted &= -(form >> _SKIPPED)
                    if matched & closing or not matched | wanted:
                        break
                if not matched & closing:
                    continue
            firsts[size], lasts[size] = first, last
            size += 1
    return size
