"""JSON and JSON Lines, as a table with a record in each row."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from nlpstudio.core.text.readers.decoding import lines, texts
from nlpstudio.core.text.readers.headers import Table
from nlpstudio.core.text.readers.limits import MAX_JSON_DEPTH, too_deep
from nlpstudio.core.text.readers.records import WRAPPING_LEVELS, records_in, table_of_records
from nlpstudio.core.text.readers.source import Source

# Numbers stay as they were written, and line ends may stand inside strings.
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, parse_constant=lambda _: None)
_GAP = re.compile(r"[\s,]*")
_COLON = re.compile(r"\s*:\s*")


def read(source: Source) -> Table:
    return _read_whole(source, "".join(texts(source)))


def read_lines(source: Source) -> Table:
    numbered = enumerate(lines(texts(source)), 1)
    first = next(((number, line) for number, line in numbered if line.strip()), (1, ""))
    if first[1].strip() == "{" or first[1].lstrip().startswith(("[{", "[\n")):  # ordinary JSON by the wrong name
        return _read_whole(source, "\n" * (first[0] - 1) + "".join(line for _, line in chain([first], numbered)))
    values = (value for number, line in chain([first], numbered) for value in _values(source, line, number, 0))
    return table_of_records(source, values)


def _read_whole(source: Source, text: str) -> Table:
    values = list(_values(source, text, 1, WRAPPING_LEVELS))
    return table_of_records(source, records_in(values[0]) if len(values) == 1 else values)


def _values(source: Source, text: str, first_line: int, levels: int) -> Iterator[Any]:
    at = 0
    try:
        while (at := _skip(text, at)) < len(text):
            value, at = _value(source, text, at, levels)
            yield value
            levels = 0  # more than one value: these are the records
    except json.JSONDecodeError as error:
        line = first_line + text.count("\n", 0, min(error.pos, len(text) - 1))
        raise source.error(f"is not valid JSON (line {line:,}: {error.msg.removesuffix(' at').lower()})") from error
    except RecursionError:
        raise source.error(too_deep(MAX_JSON_DEPTH)) from None


def _value(source: Source, text: str, at: int, levels: int) -> tuple[Any, int]:
    """The outer `levels` are taken a member at a time, since the decoder holds the GIL until it is done."""
    if not levels or not text.startswith(("[", "{"), at):
        return _DECODER.raw_decode(text, at)
    members: list[Any] = []
    is_list, at = text[at] == "[", at + 1
    while not text.startswith("]" if is_list else "}", at := _skip(text, at)):
        if len(members) % 1000 == 0:
            source.report(at / len(text))
        member, at = _DECODER.raw_decode(text, at)
        if not is_list:
            if not isinstance(member, str) or not (colon := _COLON.match(text, at)):
                raise json.JSONDecodeError("expecting a name and a colon", text, at)
            value, at = _value(source, text, colon.end(), levels - 1)
            member = member, value
        members.append(member)
    return members if is_list else dict(members), at + 1


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at
