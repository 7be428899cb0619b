"""Finding words, phrases and wildcard patterns in a corpus."""

import fnmatch
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Flags, Ints
from nlpstudio.core.corpus.annotations import rule_uses, tagging
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.errors import StudioError
from nlpstudio.core.kernels import kernel
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.text.tokenizer import normalize

MAX_TERMS = 30
_SKIPPED = MAX_TERMS  # the bit of forms that a phrase may pass over
_PATTERN = re.compile(r"[*?]|.\|.")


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
    terms = []
    for piece in query.split()[: MAX_TERMS + 1]:
        if _PATTERN.search(piece):
            terms.append(_pattern_term(corpus, piece))
        else:
            terms += [_exact_term(corpus, word) for word in corpus.options.spellings(piece)]
    return _find(corpus, terms)


def find_item(corpus: Corpus, level: str, words: Sequence[str], progress: Progress = silent) -> Hits:
    """The places of one item of a ranking. For a character, they are the words that hold it."""
    if level == "characters":
        holding = corpus.spellings.vocabulary.where(lambda word: words[0] in word)
        return _find(corpus, [holding[corpus.spellings.of_forms] & corpus.spellings.counted])
    if level not in ("tags", "rules"):
        return _find(corpus, [_exact_term(corpus, word) for word in words])
    tagged = tagging(corpus, progress)
    marks = tagged.tags if level == "tags" else rule_uses(corpus, progress)
    places = np.flatnonzero(marks.ids == marks.names.index.get(words[0], ABSENT))
    places = places[np.argsort(marks.firsts[places], kind="stable")]
    return Hits(tagged.corpus, marks.firsts[places], marks.lasts[places])


def _exact_term(corpus: Corpus, word: str) -> Flags:
    """A term says which forms it matches."""
    matching: Flags = corpus.spellings.of_forms == corpus.spellings.vocabulary.index.get(word, ABSENT)
    return matching


def _pattern_term(corpus: Corpus, pattern: str) -> Flags:
    spellings, options = corpus.spellings, corpus.options
    if not pattern.strip("*"):
        return spellings.counted
    if not options.tokenized:
        pattern = normalize(pattern).lower() if options.lower_case else normalize(pattern)
    choices = (fnmatch.translate(choice.replace("[", "[[]")) for choice in pattern.split("|"))
    return spellings.vocabulary.where(re.compile("|".join(choices)).match)[spellings.of_forms]


def _find(corpus: Corpus, terms: Sequence[Flags]) -> Hits:
    if len(terms) > MAX_TERMS:
        raise StudioError(f"A phrase can have at most {MAX_TERMS} words. Shorten it.")
    bits = (~corpus.spellings.counted).astype(np.int32) << _SKIPPED
    for place, term in enumerate(terms):
        bits |= term.astype(np.int32) << place
    form_ids, bounds = corpus.tokens.form_ids, corpus.tokens.document_starts
    firsts, lasts = np.empty(len(form_ids), np.int32), np.empty(len(form_ids), np.int32)
    documents = bounds[corpus.documents], bounds[corpus.documents + 1]
    size = _match(form_ids, bits, len(terms), *documents, corpus.sentence_tokens, firsts, lasts)
    for array in (firsts, lasts):
        array.resize(size, refcheck=False)
    return Hits(corpus, firsts, lasts)


@kernel
def _match(
    form_ids: Ints, bits: Ints, terms: int, starts: Ints, stops: Ints, sentences: Ints, firsts: Ints, lasts: Ints
) -> int:
    size = following = 0
    for document in range(len(starts)):
        for first in range(starts[document], stops[document]):
            if not bits[form_ids[first]] & 1:
                continue
            last, found = first, 1
            if terms > 1:
                while following < len(sentences) and sentences[following] <= first:
                    following += 1
                end = min(stops[document], sentences[following]) if following < len(sentences) else stops[document]
                while found < terms and last + 1 < end:
                    last += 1
                    if bits[form_ids[last]] >> found & 1:
                        found += 1
                    elif not bits[form_ids[last]] >> _SKIPPED:
                        break
            firsts[size], lasts[size] = first, last
            size += found == terms
    return size
