"""Tables with commas, semicolons, tabs or bars between the cells."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from nlpstudio.core.text.readers.decoding import lines, texts
from nlpstudio.core.text.readers.headers import TEXT_NAMES, Row, Table, named_header, table_of
from nlpstudio.core.text.readers.source import Source
from nlpstudio.core.text.tokenizer import MAX_BYTES

_SAMPLE_LINES = 500
_NO_SEPARATOR = "\x1f"
Dialect = dict[str, Any]


def read_csv(source: Source) -> Table:
    return _read(source, ",;\t|")


def read_tsv(source: Source) -> Table:
    return _read(source, "\t,;|")


def _read(source: Source, separators: str) -> Table:
    """The ending only says which separator is likeliest."""
    csv.field_size_limit(MAX_BYTES)
    rest = lines(texts(source))
    sample = list(islice(rest, _SAMPLE_LINES))
    dialect = _dialect(sample, _separator(sample, separators))
    return table_of(source, _rows(source, chain(sample, rest), dialect))


def _separator(sample: list[str], separators: str) -> str:
    """The one that gives a familiar header, or else rows of one length. Commas in prose give neither."""
    scores = {}
    for separator in separators:
        reader = csv.reader(sample, **_dialect(sample, separator))
        rows = list(filter(any, reader))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        evenness = max(widths.values(), default=0) / max(len(rows), 1)
        header = named_header([row for row in rows if len(row) > 1])
        if header is not None or evenness > (0.5 if separator in "\t" + separators[0] else 0.7):
            scores[separator] = header is not None, evenness + 0.1 * (separator == "\t")  # prose has no tabs
    best = max(scores, key=scores.__getitem__, default=None)
    first_line = next(filter(str.strip, sample), "").strip(' \t\n"').lower()
    return _NO_SEPARATOR if best is None or (first_line in TEXT_NAMES and not scores[best][0]) else best


def _dialect(sample: list[str], separator: str) -> Dialect:
    """Quotes are doubled, or escaped with a backslash, or, in most TSV files, only text."""
    usual: Dialect = {"delimiter": separator, "skipinitialspace": True}
    unquoted = usual | {"quoting": csv.QUOTE_NONE}
    is_loose = separator in ("\t", _NO_SEPARATOR)
    if separator == "\t" and not any(line.startswith('"') or '\t"' in line for line in sample):
        return unquoted
    for dialect in (usual, usual | {"escapechar": "\\"}):
        if _fits(sample, dialect):
            return dialect
    return unquoted if is_loose else usual


def _fits(sample: list[str], dialect: Dialect) -> bool:
    reader = csv.reader(sample, strict=True, **dialect)
    try:
        list(reader)
    except csv.Error:
        return reader.line_num == _SAMPLE_LINES  # the sample may end inside a cell
    return True


def _rows(source: Source, all_lines: Iterable[str], dialect: Dialect) -> Iterator[Row]:
    """A cell that runs over several lines must be quoted properly, or a stray quote would swallow rows."""
    held: list[str] = []

    def holding() -> Iterator[str]:
        for line in all_lines:
            held.append(line)
            yield line

    reader = csv.reader(holding(), **dialect)
    for row in reader:
        if len(held) > 1:
            try:
                list(csv.reader(held, strict=True, **dialect))
            except csv.Error:
                line = reader.line_num - len(held) + 1
                raise source.error(
                    f'has a quote on line {line:,} that is not closed. Write " in a cell as ""'
                ) from None
        held.clear()
        if row != ["```"]:  # the fence that comes along when a table is copied from Markdown
            yield row
