"""The manual: reading its Markdown pages, its contents, and searching it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from nlpstudio.core.errors import StudioError, os_reason
from nlpstudio.core.files import resource

FOLDER = resource("").parent / "docs"
CONTENTS = FOLDER / "README.md"

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")  # so that <s> is shown as it is written
_HEADING_WEIGHT = 10
_TITLE_WEIGHT = 3
_MOST_MENTIONS = 4  # that count, or the longest sections would always come first
_EXCERPT_BEFORE = 60
_EXCERPT_LETTERS = 200


@dataclass(frozen=True)
class Link:
    """A link or a picture, with its address as the page gives it."""

    text: str
    address: str


@dataclass(frozen=True)
class Section:
    """A heading, and what stands between it and the next one."""

    heading: str
    level: int
    anchor: str
    text: str
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Page:
    """One file of the manual."""

    path: Path
    html: str
    sections: tuple[Section, ...]

    @property
    def title(self) -> str:
        """Its first heading."""
        return self.sections[0].heading if self.sections else self.path.name


@dataclass(frozen=True)
class Hit:
    """A section that a search found."""

    page: Page
    section: Section
    excerpt: str


@cache
def read_page(path: Path) -> Page:
    """Headings get the anchors that GitHub gives them, so that a link works both there and here."""
    try:
        tokens = _MARKDOWN.parse(path.read_text(encoding="utf-8"))
    except OSError as error:
        raise StudioError(f"The manual's page {path.name} cannot be read: {os_reason(error)}") from error
    starts = [place for place, token in enumerate(tokens) if token.type == "heading_open"]
    seen: Counter[str] = Counter()
    sections = []
    for start, end in pairwise([*starts, len(tokens)]):
        heading = _plain_text([tokens[start + 1]])
        name = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        anchor = f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1
        tokens[start].attrSet("id", anchor)
        body = tokens[start + 2 : end]
        sections.append(Section(heading, int(tokens[start].tag[1]), anchor, _plain_text(body), _links(body)))
    return Page(path, _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}), tuple(sections))


def read_contents() -> dict[str, dict[str, Page]]:
    """The parts of the manual, each with its pages by name. They are the headings and links of the first page."""
    return {
        part.heading: {link.text: read_page(FOLDER / link.address) for link in part.links}
        for part in read_page(CONTENTS).sections[1:]
    }


def word_patterns(query: str) -> list[re.Pattern[str]]:
    """Each word of a query matches the start of a word, in any case: "smooth" finds "Smoothing"."""
    return [re.compile(rf"(?<![^\W_]){re.escape(word)}", re.IGNORECASE) for word in dict.fromkeys(query.split())]


def search(pages: Iterable[Page], query: str) -> list[Hit]:
    """The sections that have every word of the query, best first."""
    patterns = word_patterns(query)
    scored = []
    for page in pages:
        for section in page.sections:
            scores = [_score(pattern, page, section) for pattern in patterns]
            if scores and all(scores):
                scored.append((sum(scores), Hit(page, section, _excerpt(section.text, patterns))))
    scored.sort(key=lambda pair: -pair[0])
    return [hit for _, hit in scored]


def _score(pattern: re.Pattern[str], page: Page, section: Section) -> int:
    in_heading = bool(pattern.search(section.heading))
    in_title = bool(pattern.search(page.title))
    mentions = len(pattern.findall(section.text))
    return _HEADING_WEIGHT * in_heading + _TITLE_WEIGHT * in_title + min(mentions, _MOST_MENTIONS)


def _excerpt(text: str, patterns: Sequence[re.Pattern[str]]) -> str:
    """Whole words, from a little before the first match."""
    first = min((match.start() for pattern in patterns if (match := pattern.search(text))), default=0)
    start = text.rfind(" ", 0, max(first - _EXCERPT_BEFORE, 0)) + 1
    end = text.find(" ", start + _EXCERPT_LETTERS)
    opening = "… " if start else ""
    return opening + (text[start:] if end < 0 else text[start:end] + " …")


def _plain_text(tokens: Iterable[Token]) -> str:
    pieces = []
    for token in tokens:
        for part in token.children or [token]:
            pieces.append(" " if part.type == "softbreak" else part.content)
        pieces.append(" ")
    return " ".join("".join(pieces).split())


def _links(tokens: Iterable[Token]) -> tuple[Link, ...]:
    parts = [part for token in tokens for part in token.children or ()]
    links = []
    for place, part in enumerate(parts):
        if part.type == "link_open":
            links.append(Link(parts[place + 1].content, str(part.attrs["href"])))
        elif part.type == "image":
            links.append(Link(part.content, str(part.attrs["src"])))
    return tuple(links)
