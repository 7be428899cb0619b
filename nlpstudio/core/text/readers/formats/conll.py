"""A word and its tags on each line, and a blank line after each sentence."""

from collections.abc import Iterable, Iterator

from nlpstudio.core.text.documents import Document
from nlpstudio.core.text.readers.annotating import Sentences
from nlpstudio.core.text.readers.decoding import lines
from nlpstudio.core.text.readers.source import Source


def read(source: Source, pieces: Iterable[str]) -> Iterator[Document]:
    """A `-DOCSTART-` line starts a document."""
    sentences, name, count = Sentences(), source.name, 0
    places = None
    for first, group in line_groups(source, pieces):
        if group[0].startswith("-DOCSTART-"):
            yield from sentences.take(name)
            name = f"{source.name} #{(count := count + 1)}"
        rows = [(number, _cells(line)) for number, line in enumerate(group, first) if not _is_comment(line)]
        if not rows:
            continue
        word, tag = places = places or _word_and_tag_places(rows[0][1])
        if short := next((number for number, cells in rows if len(cells) <= tag), None):
            raise source.error(f"is not in CoNLL columns (line {short:,} has no tag in column {tag + 1})")
        kept = [cells for _, cells in rows if not word or cells[0].isdigit()]  # not ranges or empty nodes
        sentences.add([cells[word] for cells in kept], [cells[tag] for cells in kept])
    yield from sentences.take(name)


def line_groups(source: Source, pieces: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each run of lines that are not blank, stripped, after the number of its first."""
    group: list[str] = []
    number = 0
    for number, line in enumerate(lines(pieces), 1):
        if number % 2000 == 0:
            source.report()
        if stripped := line.strip():
            group.append(stripped)
        elif group:
            yield number - len(group), group
            group = []
    if group:
        yield number + 1 - len(group), group


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("\t") if cell] if "\t" in line else line.split()


def _is_comment(line: str) -> bool:
    """`# # B-NP` and `#hashtag NN` are words."""
    if line.startswith("# "):
        return not all(cell.isupper() or cell == "#" for cell in line.split()[1:3])
    return line.startswith(("-DOCSTART-", "#begin ", "#end ")) or line == "#"


def _word_and_tag_places(cells: list[str]) -> tuple[int, int]:
    """Numbered words have their tag after a lemma (CoNLL-X), after two (CoNLL 2009), or straight away."""
    if len(cells) < 3 or cells[0].partition("-")[0] != "1" or cells[1] in ("CD", "LS", "NUM"):
        return 0, 1
    return 1, 4 if len(cells) > 12 else 3 if len(cells) > 5 else 2
