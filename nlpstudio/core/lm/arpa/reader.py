"""Reading ARPA files, as KenLM, SRILM and IRSTLM write them."""

import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.errors import FileError
from nlpstudio.core.lm.arpa.assembly import Entries, TrieBuilder
from nlpstudio.core.lm.arpa.entries import BadLine, Lines, parse_lines
from nlpstudio.core.lm.arpa.sections import Block, read_blocks
from nlpstudio.core.lm.arpa.words import WordIds
from nlpstudio.core.lm.backoff import BackoffModel
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.progress import Progress, part, silent
from nlpstudio.core.text.readers.reading import nothing_readable, sources
from nlpstudio.core.text.readers.recognition import is_model, refuse_other_formats, refuse_other_models
from nlpstudio.core.text.readers.source import Log, ReadOptions, Source

_DECLARED = re.compile(rb"(?m)^[ \t]*ngram\s+(\d{1,3})\s*=\s*(\d{1,12})")
_READING_SHARE = 0.8  # of the progress; the rest is for sorting the highest order


def is_arpa(path: Path) -> bool:
    """Whether the file is meant as a model, gzipped or not. If it is of another kind, `read_arpa` will say so."""
    if ".arpa" in map(str.lower, path.suffixes):
        return True
    with suppress(FileError, OSError):
        if path.is_file():  # a look into a pipe would use up its start
            for source in sources([path], ReadOptions(), silent, Log()):
                is_one_of_many = "/" in source.name
                return not is_one_of_many and is_model(source)
    return False


def read_arpa(path: Path, progress: Progress = silent) -> BackoffModel:
    """The file may be gzipped."""
    log = Log()
    for source in sources([path], ReadOptions(), part(progress, 0, _READING_SHARE), log):
        refuse_other_models(source)
        refuse_other_formats(source)
        try:
            return _build(_read_sections(source), progress).model(path.name)
        except BadLine as bad:
            raise source.error(str(bad)) from None
    raise nothing_readable(path.name, log.skipped)


def _build(sections: Iterator[tuple[list[Entries], Vocabulary]], progress: Progress) -> TrieBuilder:
    """Each order is sorted on another thread while the next is read."""
    (unigrams,), vocabulary = next(sections)
    builder = TrieBuilder(unigrams, vocabulary)
    with ThreadPoolExecutor(1, "sorting") as pool:
        sorting = pool.submit(lambda: None)
        for section, vocabulary in sections:
            sorting.result()
            sorting = pool.submit(builder.add, section, vocabulary)
        progress(_READING_SHARE, "Sorting n-grams")
        sorting.result()
    return builder


def _read_sections(source: Source) -> Iterator[tuple[list[Entries], Vocabulary]]:
    """The n-grams of each order, with all the words so far."""
    declared: dict[int, int] = {}
    for n, blocks in groupby(read_blocks(source), lambda block: block.order):
        if n == 0:
            declared = {int(order): int(size) for block in blocks for order, size in _DECLARED.findall(block.text)}
            continue
        if n == 1:
            ids, section = _read_unigrams(list(blocks))
        else:
            section = _read_ngrams(blocks, n, ids)
        size = sum(len(entries.probabilities) for entries in section)
        if size < declared.get(n, 0):
            raise source.error(f"is cut short: it declares {declared[n]:,} {n}-grams and lists {size:,}")
        yield section, ids.vocabulary()


def _read_unigrams(blocks: list[Block]) -> tuple[WordIds, list[Entries]]:
    lines = parse_lines(Block(1, b"".join(block.text for block in blocks), blocks[0].first_line))
    ids = WordIds(lines)
    return ids, [Entries(ids.find(lines).reshape(1, -1), lines.probabilities, lines.weights)]


def _read_ngrams(blocks: Iterable[Block], n: int, ids: WordIds) -> list[Entries]:
    def parse(block: Block) -> tuple[Lines, Ints]:
        lines = parse_lines(block)
        return lines, ids.find(lines)

    section = []
    for lines, words in in_parallel(parse, blocks):
        ids.add_missing(lines, words)
        section.append(Entries(words.reshape(n, -1), lines.probabilities, lines.weights))
    return section
