"""The files that the walk may open and save, and its separation from everything else."""

import os
import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from PySide6.QtGui import QDesktopServices

from nlpstudio.core import downloads
from nlpstudio.core.corpus import loading
from nlpstudio.core.corpus.sample import read_sample
from nlpstudio.core.errors import StudioError
from nlpstudio.core.files import resource
from nlpstudio.core.spelling import installed
from nlpstudio.core.transformer import library
from nlpstudio.ui import preparation

_NOUNS = ["cat", "dog", "horse", "king", "queen", "man", "woman", "café", "film", "soup"]
_VERBS = ["sees", "likes", "feeds", "hates"]
_OPINIONS = {"pos": ["good", "great", "not bad", "lovely"], "neg": ["bad", "awful", "not good", "dull"]}
GERMAN = "Die Katze schläft heute nicht auf der warmen Fensterbank"
_ARPA = (
    "\\data\\\nngram 1=5\nngram 2=2\n\n\\1-grams:\n-1 <unk>\n-99 <s> -0.3\n-0.6 </s>\n-0.5 the -0.2\n-0.5 cat -0.1\n\n"
    "\\2-grams:\n-0.2 <s> the\n-0.3 the cat\n\n\\end\\\n"
)


class Sandbox:
    def __init__(self, folder: Path) -> None:
        self.folder, rng = folder, random.Random(0)
        self.corpora = [self._write(f"corpora/{name}", text) for name, text in _corpora(rng).items()]
        self.corpora += [folder / "corpora" / "bank", folder / "corpora"]
        self._others = {word: [self._write(*file) for file in files.items()] for word, files in _others(rng).items()}
        self._write("home/nltk_data/corpora/movie_reviews/pos/a.txt", "a lovely film .")
        self._write("home/nltk_data/corpora/movie_reviews/neg/b.txt", "a dull film .")
        self._write("home/hunspell/de_DE.dic", "\n".join(["9", *GERMAN.split()]))
        self._write("home/hunspell/de_DE.aff", "SET UTF-8\n")
        self._saved = self._write("saved/damaged.nlpstudio", "PK").parent

    def to_open(self, title: str, rng: random.Random) -> Path:
        """Mostly what the dialog asks for, and sometimes anything at all."""
        saved, title = sorted(each for each in self._saved.iterdir() if each.name[0] != "."), title.lower()
        others = {**self._others, "workspace": [each for each in saved if each.suffix == ".nlpstudio"]}
        if rng.random() < 0.2:
            return rng.choice([*saved, *self.corpora, *(path for paths in others.values() for path in paths)])
        return rng.choice(next((paths for word, paths in others.items() if word in title), self.corpora))

    def file(self, name: str) -> Path:
        """One of those that may be opened."""
        return next(each for paths in [self.corpora, *self._others.values()] for each in paths if each.name == name)

    def to_save(self, ending: str, rng: random.Random) -> Path:
        return self._saved / f"{rng.choice(['a', 'b', 'é <b>&', 'a', 'b', 'missing/c'])}.{ending}"

    def _write(self, name: str, text: str) -> Path:
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path


@contextmanager
def isolated(folder: Path) -> Iterator[None]:
    """No download, no other program, no data of the user's; and a sample of a few pages."""
    sample = read_sample()
    openings = [replace(each, utf8=each.utf8.decode()[:1500].encode()) for each in sample.documents[::20]]
    sample = replace(sample, documents=openings)

    def offline(*_: object) -> None:
        raise StudioError("The walk downloads nothing.")

    with (
        patch.dict(os.environ, NLPSTUDIO_HOME=str(folder / "home")),
        patch.object(loading, "read_sample", lambda _: sample),
        patch.object(downloads, "_fetch", offline),
        patch.object(library, "_ask_hub", offline),
        patch.object(downloads, "_data_folders", lambda: [folder / "home" / "nltk_data"]),
        patch.object(installed, "places", lambda *_: [(installed.SYSTEM, folder / "home" / "hunspell", "")]),
        patch.object(preparation, "Preparation"),
        patch.object(QDesktopServices, "openUrl", lambda _: True),
    ):
        yield


def _corpora(rng: random.Random) -> dict[str, str]:
    def clause() -> tuple[str, str, str]:
        return rng.choice(_NOUNS), rng.choice(_VERBS), rng.choice(_NOUNS)

    def sentences(pattern: str, count: int) -> str:
        return "".join(pattern.format(*clause()) for _ in range(count))

    tree = "(S (NP (DT The) (NN {})) (VP (VBZ {}) (NP (DT the) (NN {}))) (. .))\n"
    reviews = [
        f"The {rng.choice(_NOUNS)} was {rng.choice(words)}. {sentences('A {} {} it.', 1)},{label},{2000 + row % 9}\n"
        for row in range(30)
        for label, words in _OPINIONS.items()
    ]
    return {
        "farm.txt": sentences("The {} {} the {}. ", 400),
        "toy.txt": "Sam feeds the cat. The cat likes Sam. Sam feeds the dog too.\n",
        "one.txt": "word",
        "odd.txt": "<b>$x$</b> & $$ a&b \\frac 猫が好き 😀 שלום İstanbul e\u0301 <s> </s> <unk> 1,000.5 "
        + "long" * 60
        + ".\n",
        "marks.txt": "?! … --",
        "empty.txt": "",
        "reviews.csv": "text,label,year\n" + "".join(reviews),
        "tagged.txt": sentences("The/DT {}/NN {}/VBZ a/DT {}/NN ./.\n", 40),
        "bank/pets/a.mrg": sentences(tree, 12),
        "bank/farm/b.mrg": sentences(tree, 3),
    }


def _others(rng: random.Random) -> dict[str, dict[str, str]]:
    """By a word in the title of the dialog that wants them."""
    vectors = "".join(f"{word} {' '.join(f'{rng.gauss():.3f}' for _ in range(4))}\n" for word in _NOUNS + _VERBS)
    lesson = min(resource("lessons").glob("*.toml"))
    return {
        "lesson": {lesson.name: lesson.read_text(encoding="utf-8")},
        "arpa": {"tiny.arpa": _ARPA},
        "classes": {"classes.txt": "cat animal\ndog animal\nsees verb\n"},
        "grammar": {"toy.cfg": "S -> NP V | S S\nNP -> 'the' N | N\nN -> 'cat' | 'dog'\nV -> 'sleeps'\n"},
        "vectors": {"small.vec": vectors, "two.vec": "2 1\ncat 0\ndog 1\n"},
        "errors": {"errors.tsv": "teh\tthe\ncta\tcat\nhrose\thorse\n"},
        "pairs": {
            "pairs.tsv": "cat\tdog\t8\nking\tqueen\t9\nsoup\thorse\t1\nman\tfilm\t2\n",
            "analogies.txt": ": people\nman woman king queen\n",
        },
        "lexicon": {"lexicon.tsv": "good\t2\nawful\t-3\ncat\t1\n"},
        "person": {"labels.csv": "text,label\nThe cat was good.,positive\nThe dog was bad.,negative\n"},
        "stop list": {"stop.txt": "the\ncat\n"},
        "class list": {"class.txt": "Ada King\n"},
        "dictionary": {"words.dic": "3\ncat/S\ndog/S\nthe\n", "words.aff": "SET UTF-8\nSFX S Y 1\nSFX S 0 s .\n"},
    }
