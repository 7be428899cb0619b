"""Turning documents into a counted corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.sample import read_sample
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.corpus.vocabulary import ABSENT, Vocabulary
from nlpstudio.core.errors import FileError
from nlpstudio.core.kernels import kernel
from nlpstudio.core.progress import Progress, part, silent, slices
from nlpstudio.core.text.documents import Document, Reading
from nlpstudio.core.text.readers import read_paths
from nlpstudio.core.text.scanner import SYMBOL
from nlpstudio.core.text.sentences import line_starts, sentence_starts
from nlpstudio.core.text.tokenizer import Tokens, normalize_forms, to_utf8, tokenize

_TOKENS_A_SLICE = 1 << 21


@dataclass(frozen=True)
class CountingOptions:
    """What counts as a word."""

    lower_case: bool = True
    punctuation: bool = False
    tokenized: bool = False  # one sentence a line, split on white space; overrides the other options

    def words(self, text: str) -> list[str]:
        """Typed text as the words that a corpus with these options would count."""
        tokens = tokenize([to_utf8(text)], on_spaces=self.tokenized)
        words = _word_of_each_form(tokens, self, normalize_forms(tokens.forms, lower=True))
        return [word for form in tokens.form_ids.tolist() if (word := words[form])]

    def find(self, typed: str, vocabulary: Vocabulary) -> int | None:
        """The id of a typed word: as it is, or else as these options would count it."""
        spellings = typed.strip(), " ".join(self.words(typed)), typed.strip().lower()
        return next((vocabulary.index[each] for each in spellings if each in vocabulary.index), None)


DEFAULT_OPTIONS = CountingOptions()


@dataclass(frozen=True, eq=False)
class Source:
    """Where a corpus came from."""

    name: str
    document_names: Sequence[str]
    metadata: Sequence[Mapping[str, str]]  # by document
    skipped: Sequence[FileError]


@dataclass(frozen=True, eq=False)
class Corpus:
    """Documents, tokenized and counted. Word ids are in order of falling frequency: id = rank - 1."""

    source: Source
    options: CountingOptions
    tokens: Tokens
    form_words: Ints  # by form: the word it counts as, or ABSENT
    sentences: Sentences
    counts: Ints  # by word

    @property
    def vocabulary(self) -> Vocabulary:
        return self.sentences.vocabulary

    @property
    def size(self) -> int:
        """The number of counted tokens."""
        return len(self.sentences.ids)


def load_corpus(
    paths: Sequence[Path] = (), options: CountingOptions = DEFAULT_OPTIONS, progress: Progress = silent
) -> Corpus:
    """The corpus in these files and folders, or the sample if there are none."""
    reading = part(progress, 0, 0.3)
    return build_corpus(read_paths(paths, reading) if paths else read_sample(reading), options, part(progress, 0.3, 1))


def corpus_from_text(
    text: str, options: CountingOptions = DEFAULT_OPTIONS, progress: Progress = silent, name: str = "Text"
) -> Corpus:
    return build_corpus(Reading(name, [Document(name, to_utf8(text))]), options, progress)


def build_corpus(reading: Reading, options: CountingOptions, progress: Progress = silent) -> Corpus:
    documents = reading.documents
    source = Source(reading.name, [d.name for d in documents], [d.metadata for d in documents], reading.skipped)
    texts = [document.utf8 for document in documents]
    tokens = tokenize(texts, on_spaces=options.tokenized, progress=part(progress, 0, 0.6))
    return _count(source, tokens, options, part(progress, 0.6, 1))


def recount(corpus: Corpus, options: CountingOptions, progress: Progress = silent) -> Corpus:
    """The same documents under other options."""
    tokens = corpus.tokens
    if options.tokenized != corpus.options.tokenized:
        again = tokenize([tokens.text[2:]], on_spaces=options.tokenized, progress=part(progress, 0, 0.6))
        tokens = replace(again, text=tokens.text, document_offsets=tokens.document_offsets)
    return _count(corpus.source, tokens, options, part(progress, 0.6, 1))


def _count(source: Source, tokens: Tokens, options: CountingOptions, progress: Progress) -> Corpus:
    lowered = [] if options.tokenized else normalize_forms(tokens.forms, lower=True, progress=part(progress, 0, 0.2))
    first_tokens = line_starts(tokens) if options.tokenized else sentence_starts(tokens, lowered)

    numbers: dict[str, int] = {"": 0}  # uncounted forms are spelt ""
    spellings = _word_of_each_form(tokens, options, lowered)
    form_numbers = np.array([numbers.setdefault(word, len(numbers)) for word in spellings], np.int64)
    form_counts = np.zeros(len(tokens.forms), np.int64)
    for first, last in slices(len(tokens.form_ids), _TOKENS_A_SLICE, part(progress, 0.4, 0.6), "Counting"):
        form_counts += np.bincount(tokens.form_ids[first:last], minlength=len(form_counts))
    counts = np.bincount(form_numbers, form_counts, minlength=1)[1:].astype(np.int64)
    if not len(counts):
        raise FileError(source.name, "holds no words")

    by_rank = np.argsort(-counts, kind="stable")
    ranks = np.full(len(numbers), ABSENT, np.int32)
    ranks[by_rank + 1] = np.arange(len(counts))
    form_words = ranks[form_numbers]
    vocabulary = Vocabulary(tuple(numbers)).subset(by_rank + 1)

    progress(0.8, "Counting")
    ids = np.empty(counts.sum() + 1, np.int32)
    starts = np.empty(len(first_tokens) + 1, np.int64)
    kept = _gather(tokens.form_ids, form_words, np.append(first_tokens, len(tokens.form_ids)), ids, starts)
    sentences = Sentences(vocabulary, ids[:-1], starts[: kept + 1])
    return Corpus(source, options, tokens, form_words, sentences, counts[by_rank])


def _word_of_each_form(tokens: Tokens, options: CountingOptions, lowered: Sequence[str]) -> Sequence[str]:
    """What each form counts as: "" if it is not counted."""
    if options.tokenized:
        return tokens.forms
    words = list(lowered) if options.lower_case else normalize_forms(tokens.forms, lower=False)
    if not options.punctuation:
        for form in np.flatnonzero(tokens.form_kinds == SYMBOL).tolist():
            words[form] = ""
    return words


@kernel
def _gather(form_ids: Ints, form_words: Ints, bounds: Ints, ids: Ints, starts: Ints) -> int:
    """Write the counted words and the starts of the sentences that have any; return how many do."""
    size = kept = starts[0] = 0
    for sentence in range(len(bounds) - 1):
        for token in range(bounds[sentence], bounds[sentence + 1]):
            ids[size] = form_words[form_ids[token]]
            size += ids[size] != ABSENT
        if size > starts[kept]:
            kept += 1
            starts[kept] = size
    return kept
