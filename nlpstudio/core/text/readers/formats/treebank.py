"""Bracketed trees, a sentence each."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from nlpstudio.core.text.documents import Document
from nlpstudio.core.text.leaves import leaf_style, with_tagged_leaves
from nlpstudio.core.text.readers.annotating import Sentences, natural_text
from nlpstudio.core.text.readers.decoding import lines
from nlpstudio.core.text.readers.source import Source
from nlpstudio.core.text.trees import Tree, TreeError, trees_in

_SAMPLE_TREES = 20


def read(source: Source, pieces: Iterable[str]) -> Iterator[Document]:
    sentences, trees = Sentences(), _trees(source, pieces)
    style = leaf_style(sample := list(islice(trees, _SAMPLE_TREES)))
    if style == "bare":
        source.note("The trees have no part-of-speech tags.")
    elif style == "lemmas":
        source.note("Each leaf of the trees is read as a word and its lemma. Lemmas are left out.")
    for written in chain(sample, trees):
        pairs = (tree := with_tagged_leaves(written, style)).tagged_words()
        words, tags = [word for word, _ in pairs], [tag for _, tag in pairs]
        # Treebanks with lemmas make one leaf of a name such as Buenos_Aires.
        text = natural_text(words, tags).replace("_", " ") if style == "lemmas" else None
        sentences.add(words, tags, text, str(tree))
    yield from sentences.take(source.name)


def _trees(source: Source, pieces: Iterable[str]) -> Iterator[Tree]:
    count = 0
    try:
        for count, tree in enumerate(trees_in(lines(pieces)), 1):
            if count % 50 == 0:
                source.report()
            yield tree
    except TreeError as error:
        if not (source.glance and count):  # a glance ends in the middle of a tree
            raise source.error(f"is not a valid treebank ({error})") from error
