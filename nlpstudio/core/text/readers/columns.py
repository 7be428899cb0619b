"""Which columns of a table hold the text and the labels, and a document for each row."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from statistics import fmean
from sys import intern

from nlpstudio.core.text.documents import LABEL, Document
from nlpstudio.core.text.readers.headers import (
    LABEL_NAMES,
    SAMPLE_ROWS,
    TEXT_NAMES,
    Row,
    Table,
    column,
    is_number,
    name_words,
    names_a_total,
)
from nlpstudio.core.text.readers.markup import without_markup
from nlpstudio.core.text.readers.source import Source

_NO_TEXT = ("", "NA", "#N/A")  # as R and Excel write a missing value
_MOST_CLASSES = 20
_MOST_COLUMNS_TO_GUESS = 12  # in a wider table, few values are more likely a flag than a label
_LONGEST_METADATA = 80  # characters, on average


def choose_columns(source: Source, table: Table) -> tuple[int, int | None]:
    """The places of the text and the labels: the user's choice, or else a guess."""
    options = source.options
    label = _named(source, table, options.label_column) if options.label_column else None
    text = _named(source, table, options.text_column) if options.text_column else _guess_text(source, table, label)
    return text, _guess_label(table, text) if options.label_column is None else label


def row_documents(source: Source, table: Table) -> Iterator[Document]:
    text, label = choose_columns(source, table)
    _tell_guesses(source, table.header, text, label)
    keys = _metadata_keys(table, text, label)
    width, blank, too_wide = len(table.header), 0, []
    for number, row in enumerate(_without_total(source, table, text), 1):
        if number % 1000 == 0:
            source.report()
        if any(row[width:]):
            too_wide.append(row[0][:30])
        elif text < len(row) and (cell := _text_of(source, row[text])) not in _NO_TEXT:
            metadata = {key: intern(row[place]) for place, key in keys if place < len(row) and row[place]}
            yield Document(f"{source.name} #{number}", cell.encode(), metadata)
        else:
            blank += 1
    if blank:
        source.note("Rows without text are left out.")
    if too_wide:
        rows = "1 row, which starts" if len(too_wide) == 1 else f"{len(too_wide):,} rows, of which the first starts"
        reason = f"has more cells than columns in {rows} “{too_wide[0]}”. Such rows are left out"
        source.log.skip(source.error(f"{reason}: put quotes round text that holds the separator"))


def _without_total(source: Source, table: Table, text: int) -> Iterator[Row]:
    """A spreadsheet's last row may add up the others. In a table of single words, it may as well be a word."""
    has_sentences = 2 * sum(" " in cell for cell in column(table.sample, text)) > len(table.sample)
    for row, following in pairwise(chain(table.sample, table.rest, [[]])):
        words = [] if following else [cell for cell in row if cell and not is_number(cell)]
        if has_sentences and len(words) == 1 and names_a_total(words[0]) and any(map(is_number, row)):
            source.note("The last row, a total, is left out.")
        else:
            yield row


def _text_of(source: Source, cell: str) -> str:
    if (text := without_markup(cell)) == cell:
        return cell
    source.note("HTML tags in the text are left out, and entities are read as their characters.")
    return text.strip()


def _named(source: Source, table: Table, name: str) -> int:
    for names, wanted in ((table.header, name), ([each.casefold() for each in table.header], name.strip().casefold())):
        if wanted in names:
            return names.index(wanted)
    raise source.error(f"has no column “{name}”. It has {', '.join(f'“{each[:30]}”' for each in table.header[:12])}")


def _guess_text(source: Source, table: Table, label: int | None) -> int:
    """The column with the most words. A familiar name counts for much, but not for everything."""
    scores = {}
    for place, name in enumerate(table.header):
        cells = {cell[:2000] for cell in column(table.sample, place)}
        amount = sum(len(cell) * (1 if " " in cell or not cell.isascii() else 0.1) for cell in cells if _is_text(cell))
        is_label = place == label or (name.lower() in LABEL_NAMES and not any(" " in cell for cell in cells))
        if amount and not is_label:
            last_word = "".join(name_words(name)[-1:])
            scores[place] = amount * (100 if name.lower() == "text" else 5 if last_word in TEXT_NAMES else 1)
    if not scores:
        raise source.error("has no column of text" if table.sample else "has a header but no rows")
    return max(scores, key=scores.__getitem__)


def _is_text(cell: str) -> bool:
    return not is_number(cell) and any(map(str.isalpha, cell))


def _guess_label(table: Table, text: int) -> int | None:
    """A column with a familiar name, or else the one with the fewest values that repeat."""
    ranks = {}
    for place, name in enumerate(table.header):
        cells = column(table.sample, place)
        if place == text or not _is_short(cells):
            continue
        familiar = _rank_of_label_name(name)
        classes = len({cell.casefold() for cell in cells})
        if familiar is not None:
            ranks[place] = 0, familiar, len(name)
        elif len(table.header) > _MOST_COLUMNS_TO_GUESS:
            continue
        elif 2 <= classes <= min(_MOST_CLASSES, len(cells) * 2 / 3):
            ranks[place] = 1, classes, 0
        elif classes == 1 and name.startswith("Column ") and len(cells) == SAMPLE_ROWS:
            ranks[place] = 2, 0, 0  # a long table that is sorted by label shows only one at first
    return min(ranks, key=ranks.__getitem__, default=None)


def _rank_of_label_name(name: str) -> int | None:
    words = {*name_words(name), *(f"{word}s" for word in name_words(name))}
    words |= {word.removesuffix("s") for word in words}
    return next((rank for rank, each in enumerate(LABEL_NAMES) if each in words), None)


def _is_short(cells: Sequence[str]) -> bool:
    return bool(cells) and fmean(map(len, cells)) <= _LONGEST_METADATA


def _metadata_keys(table: Table, text: int, label: int | None) -> list[tuple[int, str]]:
    keys = [] if label is None else [(label, LABEL)]
    for place, name in enumerate(table.header):
        if place not in (text, label) and _is_short(column(table.sample, place) or [""]):
            keys.append((place, f"{name} column" if name == LABEL else name))
        elif place == label and _rank_of_label_name(name) is None and not name.startswith("Column "):
            keys.append((place, name))  # a party or a year is still wanted under its own name
    return keys


def _tell_guesses(source: Source, header: Sequence[str], text: int, label: int | None) -> None:
    def called(place: int) -> str:
        return f"“{header[place][:40]}”"

    guessed_label = None if source.options.label_column else label
    if not source.options.text_column and len(header) > 1:
        labels = "" if guessed_label is None else f" and labels from {called(guessed_label)}"
        source.note(f"Text is from column {called(text)}{labels}.")
    elif guessed_label is not None:
        source.note(f"Labels are from column {called(guessed_label)}.")
