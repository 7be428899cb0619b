"""Well-known corpora from NLTK's data, and how each is laid out."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from nlpstudio.core.downloads import download, find_package
from nlpstudio.core.errors import FileError
from nlpstudio.core.progress import Progress, part, silent
from nlpstudio.core.text.documents import LABEL, Document, Reading
from nlpstudio.core.text.readers import ReadOptions, read_content
from nlpstudio.core.text.readers.markup import without_entities

_CC_BY = "Creative Commons Attribution 4.0"


@dataclass(frozen=True)
class Package:
    """The size and licence are kept here, so that they can be shown before the network is used."""

    key: str  # its id in the index
    title: str
    about: str
    licence: str
    megabytes: float
    files: str  # a pattern for the paths of its texts; named groups become metadata
    reading: ReadOptions
    categories: str = ""  # a file whose lines are a path and its categories, of which the first is the label
    all_categories: str = ""  # the field that keeps them all, if a text may have several
    entities: bool = False  # its texts write < as &lt;
    line_by_line: bool = False  # each line is a document
    wrapped: bytes = b"(.*)"  # a pattern for such a line, whose group is the text

    def location(self) -> Path | None:
        return find_package("corpora", self.key)


LIBRARY = (
    Package(
        "brown",
        "Brown corpus",
        "A million words of 1961 American English in 15 genres, tagged. By W. N. Francis and H. Kučera.",
        "Non-commercial use only",
        3.3,
        r"c[a-r]\d\d",
        ReadOptions(encoding="utf_8", format="tagged"),
        categories="cats.txt",
    ),
    Package(
        "gutenberg",
        "Project Gutenberg selections",
        "Eighteen books, by Austen, Melville, Shakespeare and others.",
        "Public domain",
        4.3,
        r"(?P<author>[a-z]+)-[^/]+\.txt",
        ReadOptions(encoding="latin_1", format="plain"),
    ),
    Package(
        "reuters",
        "Reuters-21578",
        "10,788 news stories with their topics. Copyright Reuters Ltd.",
        "Research only; publications must credit “Reuters-21578, Distribution 1.0”",
        6.4,
        r"(?P<split>training|test)/\d+",
        ReadOptions(encoding="iso8859_2", format="plain"),
        categories="cats.txt",
        all_categories="topic",
        entities=True,
    ),
    Package(
        "movie_reviews",
        "Movie reviews",
        "2,000 reviews, half positive and half negative. By Bo Pang and Lillian Lee.",
        _CC_BY,
        4.0,
        rf"(?P<{LABEL}>neg|pos)/[^/.]+\.txt",
        ReadOptions(encoding="utf_8", format="plain"),
    ),
    Package(
        "sentence_polarity",
        "Sentence polarity",
        "10,662 positive and negative sentences from reviews. By Bo Pang and Lillian Lee.",
        _CC_BY,
        0.5,
        rf"rt-polarity\.(?P<{LABEL}>neg|pos)",
        ReadOptions(encoding="utf_8", format="plain"),
        line_by_line=True,
    ),
    Package(
        "pros_cons",
        "Pros and cons",
        "About 46,000 short lists of what buyers liked or disliked in a product. By Bing Liu.",
        _CC_BY,
        0.7,
        rf"Integrated(?P<{LABEL}>Pros|Cons)\.txt",
        ReadOptions(encoding="utf_8", format="plain"),
        entities=True,
        line_by_line=True,
        wrapped=rb"\s*<(?:Pros|Cons)>(.*)</(?:Pros|Cons)>\s*",
    ),
    Package(
        "masc_tagged",
        "MASC",
        "Half a million words of spoken and written American English, tagged. By Nancy Ide and others.",
        "Education, research and development, commercial included",
        1.6,
        r"(?P<mode>spoken|written)/.+\.txt",
        ReadOptions(encoding="utf_8", format="tagged"),
        categories="categories.txt",
    ),
    Package(
        "treebank",
        "Penn Treebank sample",
        "3,914 parsed sentences of the Wall Street Journal. Copyright University of Pennsylvania.",
        "Fair-use sample; non-commercial use only",
        1.7,
        r"combined/wsj_\d+\.mrg",
        ReadOptions(encoding="utf_8", format="treebank"),
    ),
)


def read_package(package: Package, progress: Progress = silent) -> Reading:
    """Download the package, unless it is on this machine already, and read it."""
    location = package.location()
    if location is None:
        location, progress = download("corpora", package.key, part(progress, 0, 0.6)), part(progress, 0.6, 1)
    documents: list[Document] = []
    skipped = []
    with _opened(location, package.key) as files:
        listing = files[package.categories]().decode("latin_1") if package.categories in files else ""
        categories = {words[0]: tuple(words[1:]) for words in map(str.split, listing.splitlines()) if len(words) > 1}
        texts = [match for name in sorted(files) if (match := re.fullmatch(package.files, name))]
        for done, match in enumerate(texts):
            progress(done / len(texts), f"Reading {package.title}")
            metadata: dict[str, str | tuple[str, ...]] = {**match.groupdict()}
            if listed := categories.get(match[0]):
                metadata[LABEL] = listed[0]
                if package.all_categories:
                    metadata[package.all_categories] = listed
            try:
                document = read_content(match[0], files[match[0]](), package.reading)[0]
            except FileError as error:
                skipped.append(error)
                continue
            if package.line_by_line:
                lines = enumerate(map(re.compile(package.wrapped).fullmatch, document.utf8.splitlines()), 1)
                documents += [
                    Document(f"{match[0]}:{number}", _plain(package, line[1]), metadata, presplit=True)
                    for number, line in lines
                    if line and line[1]
                ]
            else:
                documents.append(replace(document, utf8=_plain(package, document.utf8), metadata=metadata))
    if not documents:
        raise FileError(str(location), f"holds none of the texts of {package.title}. Delete it to download it again")
    return Reading(package.title, documents, skipped)


def _plain(package: Package, text: bytes) -> bytes:
    return without_entities(text.decode()).encode() if package.entities else text


@contextmanager
def _opened(location: Path, folder: str) -> Iterator[dict[str, Callable[[], bytes]]]:
    """How to read each file of a package, by its path within it."""
    try:
        if location.is_dir():
            yield {path.relative_to(location).as_posix(): path.read_bytes for path in location.rglob("*")}
        else:
            with zipfile.ZipFile(location) as archive:
                yield {name.removeprefix(f"{folder}/"): partial(archive.read, name) for name in archive.namelist()}
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise FileError(str(location), "is damaged or unreadable. Delete it to download it again") from error
