"""Bracketed trees, a sentence each."""

from collections.abc import Iterable, Iterator

from nlpstudio.core.text.documents import Document
from nlpstudio.core.text.readers.annotating import Sentences
from nlpstudio.core.text.readers.decoding import lines
from nlpstudio.core.text.readers.source import Source
from nlpstudio.core.text.trees import TreeError, trees_in


def read(source: Source, pieces: Iterable[str]) -> Iterator[Document]:
    sentences, count = Sentences(), 0
    try:
        for count, tree in enumerate(trees_in(lines(pieces)), 1):
            if count % 50 == 0:
                source.report()
            pairs = tree.tagged_words()
            sentences.add([word for word, _ in pairs], [tag for _, tag in pairs], tree=str(tree))
    except TreeError as error:
        if not (source.glance and count):  # a glance ends in the middle of a tree
            raise source.error(f"is not a valid treebank ({error})") from error
    yield from sentences.take(source.name)
