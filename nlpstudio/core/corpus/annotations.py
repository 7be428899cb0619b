"""A corpus's tags and grammar rules, each with the places where it is used."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.loading import respell
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.corpus.vocabulary import ABSENT, Vocabulary, numbered
from nlpstudio.core.errors import FileError, StudioError
from nlpstudio.core.progress import Progress, part, silent
from nlpstudio.core.text.documents import UNTAGGED, Annotation, Reading
from nlpstudio.core.text.readers import ReadOptions, read_paths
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
    corpus: Corpus  # the same source's documents written as word/TAG, so that they can be shown in context
    tags: Marks  # one for each of its tokens that has a tag


_taggings: WeakKeyDictionary[Corpus, Tagging] = WeakKeyDictionary()
_rules: WeakKeyDictionary[Corpus, Marks] = WeakKeyDictionary()


def tagging(corpus: Corpus, progress: Progress = silent) -> Tagging:
    if corpus not in _taggings:
        if not (annotations := annotations_of(corpus)):
            raise _no_tags(corpus)
        texts = [b""] * len(corpus.source.document_names)
        for done, (document, annotation) in enumerate(annotations.items()):
            progress(0.6 * done / len(annotations), "Collecting tags")
            texts[document] = _as_text(annotation)
        written = respell(corpus.source, texts, CountingOptions(tokenized=True), part(progress, 0.6, 1))
        written = written.select(np.fromiter(map(bool, texts), np.bool_), corpus.name)
        names, ids = numbered(tag for annotation in annotations.values() for tag in annotation.tags)
        places = np.flatnonzero(ids != names.index.get(UNTAGGED, ABSENT)).astype(np.int32)
        _taggings[corpus] = Tagging(written, Marks(names, ids[places], places, places))
    return _taggings[corpus]


def tag_uses(corpus: Corpus, progress: Progress = silent) -> Marks:
    if not len((tags := tagging(corpus, progress).tags).ids):
        raise _no_tags(corpus)
    return tags


def rule_uses(corpus: Corpus, progress: Progress = silent) -> Marks:
    """Every phrase of every tree, named by the rule that builds it."""
    if corpus not in _rules:
        uses, start, annotations = [], 0, annotations_of(corpus)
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


def _no_tags(corpus: Corpus) -> StudioError:
    return StudioError(
        f"“{corpus.name}” has no part-of-speech tags. Open a tagged file, or Brown or MASC from the library."
    )


def annotations_of(corpus: Corpus) -> dict[int, Annotation]:
    known = corpus.source.annotations
    return {document: known[document] for document in corpus.documents.tolist() if document in known} if known else {}


def read_annotated(paths: Sequence[Path], progress: Progress = silent) -> Reading:
    """Files that are meant to have tags. Those with a tag set of their own would otherwise pass for prose."""
    reading = read_paths(paths, progress)
    for layout in () if annotations_in(reading) else ("treebank", "tagged"):
        with suppress(FileError):
            return read_paths(paths, progress, ReadOptions(format=layout))
    return reading


def annotations_in(reading: Reading) -> list[Annotation]:
    return [document.annotation for document in reading.documents if document.annotation]


def _as_text(annotation: Annotation) -> bytes:
    tagged = zip(annotation.words, annotation.tags, strict=True)
    pairs = (
        "_".join(word.split() if tag == UNTAGGED and word.strip() else f"{word}/{tag}".split()) for word, tag in tagged
    )
    return "\n".join(" ".join(islice(pairs, length)) for length in annotation.lengths).encode(errors="replace")
