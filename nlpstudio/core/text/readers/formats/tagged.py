"""`word/TAG` or `word_TAG`, a sentence a line."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain, compress, islice
from sys import intern

from nlpstudio.core.text.documents import Document
from nlpstudio.core.text.readers.annotating import Sentences, natural_text
from nlpstudio.core.text.readers.decoding import lines
from nlpstudio.core.text.readers.formats.conll import line_groups
from nlpstudio.core.text.readers.source import Source

LAYOUT = re.compile(r"[\[\]]|={5,}")
"""What the Penn Treebank's tagged files put round noun phrases and between paragraphs."""
_SAMPLE_LINES = 50


def read(source: Source, pieces: Iterable[str]) -> Iterator[Document]:
    """A word without a tag is in the text but not in the annotation."""
    rest = lines(pieces)
    start = list(islice(rest, _SAMPLE_LINES))
    separator = separator_of("".join(line[:2000] for line in start))
    sentence_lines: Iterable[str] = chain(start, rest)
    if any(line.startswith("[ ") for line in start):  # a phrase a line, and blank lines between sentences
        sentence_lines = (" ".join(group) for _, group in line_groups(source, sentence_lines))
    sentences, tagged, untagged = Sentences(), 0, 0
    word_and_tag = cache(partial(_word_and_tag, separator))
    for number, line in enumerate(sentence_lines):
        if number % 200 == 0:
            source.report()
        if pairs := list(filter(None, map(word_and_tag, line.split()))):
            words, tags = zip(*pairs, strict=True)
            known = list(filter(None, tags))
            sentences.add(list(compress(words, tags)), known, natural_text(words, tags))
            tagged, untagged = tagged + len(known), untagged + len(tags) - len(known)
    if untagged > tagged:
        raise source.error("is not tagged text (most of its words are not written as word/TAG or word_TAG)")
    yield from sentences.take(source.name)


def _word_and_tag(separator: str, token: str) -> tuple[str, str] | None:
    word, _, tag = token.rpartition(separator)
    if word and tag:
        return intern(word), intern(tag)
    return None if LAYOUT.fullmatch(token) else (token, "")


def separator_of(sample: str) -> str:
    tokens = sample.split()
    return max("/_", key=lambda separator: sum(separator in token[1:-1] for token in tokens))
