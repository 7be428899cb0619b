"""English text whose licences allow any use, from an nltk_data folder and the sample corpus."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.loading import build_corpus
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.corpus.sample import read_sample
from nlpstudio.core.text.documents import Document, Reading

_CLITIC = re.compile(r" (n't|'s|'re|'ve|'ll|'d|'m)\b", re.IGNORECASE)
_MARK_UP = re.compile(r"^.*##|^\[t\]|^\*.*|</?(Pros|Cons)>", re.MULTILINE)


def open_corpus(nltk_data: Path) -> Corpus:
    """Punctuation is counted."""
    documents = [Document(str(place), text.encode()) for place, text in enumerate(_texts(nltk_data / "corpora"))]
    return build_corpus(Reading("English", documents), CountingOptions(punctuation=True))


def _texts(corpora: Path) -> Iterator[str]:
    """Paragraphs that are known to be apart are so by a blank line."""
    for document in read_sample().documents:
        yield document.utf8.decode()
    for path in _files(corpora, "gutenberg/*.txt", "inaugural/*.txt"):
        if not re.match("bible|shakespeare|milton", path.name):  # their English is not today's
            yield _read(path)
    for path in _files(corpora, "movie_reviews/*/*.txt", "subjectivity/*.5000", "product_reviews_?/*.txt"):
        yield _MARK_UP.sub("", _read(path)).replace("\n", "\n\n")
    for path in _files(corpora, "pros_cons/Int*.txt"):
        yield _MARK_UP.sub("", html.unescape(_read(path))).replace("\n", "\n\n")
    for path in _files(corpora, "masc_tagged/*/*.txt"):
        yield _joined(re.sub(r"_\S+", "", _read(path)).replace("\n", "\n\n"))
    for path in _files(corpora, "wordnet/data.*"):
        yield "\n\n".join(re.findall(r'"([^"\n]+)"', _read(path)))  # the examples in the glosses
    sentences: dict[str, None] = {}
    for path in _files(corpora, "framenet_v17/lu/*.xml", "framenet_v17/fulltext/*.xml"):
        sentences.update(dict.fromkeys(re.findall(r"<text>(.*?)</text>", _read(path))))
    yield _joined(html.unescape("\n\n".join(sentences)))


def _files(corpora: Path, *patterns: str) -> list[Path]:
    found = [sorted(corpora.glob(pattern)) for pattern in patterns]
    if not all(found):
        raise SystemExit(f"{corpora} lacks one of {', '.join(patterns)}")
    return [path for paths in found for path in paths if "readme" not in path.name.lower()]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _joined(text: str) -> str:
    return _CLITIC.sub(r"\1", text)
