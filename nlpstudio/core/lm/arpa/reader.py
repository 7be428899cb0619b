"""Reading ARPA files, as KenLM, SRILM and IRSTLM write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from nlpstudio.core.arrays import Ints
from nlpstudio.core.errors import FileError
from nlpstudio.core.lm.arpa.assembly import Entries, assemble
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
_READING_SHARE = 0.6  # of the progress; the rest is sorting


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
            ids, sections = _read_sections(source)
        except BadLine as bad:
            raise source.error(str(bad)) from None
        return assemble(path.name, ids.vocabulary(), sections, part(progress, _READING_SHARE, 1))
    raise nothing_readable(path.name, log.skipped)


def _read_sections(source: Source) -> tuple[WordIds, list[list[Entries]]]:
    declared: dict[int, int] = {}
    sections = []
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
        sections.append(section)
    return ids, sections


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
