"""A corpus's tags and grammar rules, each with the places where it is used."""

from dataclasses import dataclass
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.loading import build_corpus
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.corpus.vocabulary import Vocabulary, numbered
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, part, silent
from nlpstudio.core.text.documents import Annotation, Document, Reading
from nlpstudio.core.text.trees import rule_spans


@dataclass(frozen=True, eq=False)
class Marks:
    """Named stretches of a tagging's tokens."""

    names: Vocabulary
    ids: Ints
    firsts: Ints
    lasts: Ints


@dataclass(frozen=True, eq=False)
class Tagging:
    corpus: Corpus  # the annotators' words written as word/TAG, so that they can be shown in context
    tags: Marks  # one for each of its tokens


_taggings: WeakKeyDictionary[Corpus, Tagging] = WeakKeyDictionary()
_rules: WeakKeyDictionary[Corpus, Marks] = WeakKeyDictionary()


def tagging(corpus: Corpus, progress: Progress = silent) -> Tagging:
    if corpus not in _taggings:
        if not (annotations := _annotations(corpus)):
            raise StudioError(
                f"“{corpus.name}” has no part-of-speech tags. Open a tagged file, or Brown or MASC from the library."
            )
        documents: list[Document] = []
        for document, annotation in annotations.items():
            progress(0.6 * len(documents) / len(annotations), "Collecting tags")
            name, metadata = corpus.source.document_names.words[document], corpus.source.metadata(document)
            documents.append(Document(name, _as_text(annotation), metadata))
        written = build_corpus(Reading(corpus.name, documents), CountingOptions(tokenized=True), part(progress, 0.6, 1))
        names, ids = numbered(tag for annotation in annotations.values() for tag in annotation.tags)
        places = np.arange(len(ids), dtype=np.int32)
        _taggings[corpus] = Tagging(written, Marks(names, ids, places, places))
    return _taggings[corpus]


def rule_uses(corpus: Corpus, progress: Progress = silent) -> Marks:
    """Every phrase of every tree, named by the rule that builds it."""
    if corpus not in _rules:
        uses, start, annotations = [], 0, _annotations(corpus)
        for done, annotation in enumerate(annotations.values()):
            at = start
            for tree, length in zip(annotation.trees, annotation.lengths, strict=False):
                progress(done / len(annotations), "Collecting grammar rules")
                uses += [(rule, at + first, at + last) for rule, first, last in rule_spans(tree)]
                at += length
            start += len(annotation.words)
        if not uses:
            raise StudioError(
                f"“{corpus.name}” has no phrase-structure trees. Open a treebank, or the sample one from the library."
            )
        firsts, lasts = (np.fromiter((use[end] for use in uses), np.int32) for end in (1, 2))
        _rules[corpus] = Marks(*numbered(use[0] for use in uses), firsts, lasts)
    return _rules[corpus]


def _annotations(corpus: Corpus) -> dict[int, Annotation]:
    known = corpus.source.annotations
    return {document: known[document] for document in corpus.documents.tolist() if document in known} if known else {}


def _as_text(annotation: Annotation) -> bytes:
    pairs = ("_".join(f"{word}/{tag}".split()) for word, tag in zip(annotation.words, annotation.tags, strict=True))
    return "\n".join(" ".join(islice(pairs, length)) for length in annotation.lengths).encode(errors="replace")
