"""Each command from start to finish on three sizes of text, beside a peer's program for the same job."""

import csv
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.common import Inputs, report, report_race, texts_by_size
from nlpstudio.core.alignment.table import MAX_SYMBOLS

_PATIENCE, _LONG_ENOUGH = 100, 3  # a peer is stopped once it is past both: in seconds, and in times our own
_TAGS = ("DET", "ADP", "PRON", "VERB", "NOUN", "ADJ")
_GRAMMAR = "S -> S S [0.4] | 'a' [0.6]\n"
_PROGRAMS = {
    "scikit-learn counts": "from sklearn.feature_extraction.text import CountVectorizer as V; V().fit(open(a))",
    "gensim": "from gensim.models import Word2Vec as W; "
    "W(corpus_file=a, sg=1, epochs=1, min_count=2, workers=os.cpu_count()).wv.save_word2vec_format(b)",
    "rapidfuzz": "from rapidfuzz.distance import Levenshtein as L; print(L.editops(a, b).as_list())",
    "scikit-learn's naive Bayes alone": "from sklearn.feature_extraction.text import CountVectorizer as V; "
    "from sklearn.naive_bayes import MultinomialNB as B; from sklearn.pipeline import make_pipeline as P; "
    "read = lambda name: zip(*list(csv.reader(open(name)))[1:]); "
    "P(V(binary=True, ngram_range=(1, 2)), B()).fit(*read(a)).score(*read(b))",
    "NLTK's TnT": "from nltk.tag import TnT, str2tuple; "
    "read = lambda name: [list(map(str2tuple, line.split())) for line in open(name)]; "
    "t = TnT(); t.train(read(a)); t.accuracy(read(b))",
    "NLTK's Viterbi parser": "import nltk; "
    "next(nltk.ViterbiParser(nltk.PCFG.fromstring(open(a).read()), max_time=None).parse(b.split()))",
}
Command = Sequence[object]
Race = tuple[Command, str, Command]  # our arguments; the peer's name and its command


def run(inputs: Inputs) -> None:
    for place, (name, path) in enumerate(texts_by_size(inputs).items()):
        for ours, peer, theirs in _races(path, inputs.scratch, parsed_words=(5, 20, 60)[place]):
            command = [sys.executable, "-m", "nlpstudio", *ours, "--json"]
            if place == 0:
                _seconds(command)  # compiles its kernels
            _race(f"{name}: nlpstudio {ours[0]}", command, peer, theirs, path, rounds=(5, 3, 1)[place])


def _race(what: str, ours: Command, peer: str, theirs: Command, given: Path, rounds: int) -> None:
    if not shutil.which(str(theirs[0])):
        report(what, f"{_seconds(ours):.3f} s; {peer} is not on the PATH")
        return
    own, others = [], []
    for _ in range(rounds):
        own.append(_seconds(ours))
        patience = max(_PATIENCE, _LONG_ENOUGH * own[-1])
        try:
            others.append(_seconds(theirs, patience, given))
        except subprocess.TimeoutExpired:
            report(what, f"{own[-1]:.3f} s; {peer} stopped at {patience:.0f} s: over {patience / own[-1]:.1f}x")
            return
    report_race(what, median(own), peer, median(others))


def _races(path: Path, folder: Path, parsed_words: int) -> Iterator[Race]:
    """The labels and tags are made up, for timing only."""
    lines, out = path.read_text(encoding="utf-8").splitlines(), folder / "out"
    test, grammar = folder / "test.txt", folder / "grammar.txt"
    test.write_text("\n".join(lines[:2000]) + "\n", encoding="utf-8")
    grammar.write_text(_GRAMMAR, encoding="utf-8")
    yield ["corpus", path], *_python("scikit-learn counts", path, "")
    lmplz = ["lmplz", "-o", 3, "-S", "1G", "--discount_fallback", "--arpa", out]
    yield ["lm", path, "--test", test, "--tokenized", "--arpa", out], "KenLM", lmplz
    yield ["spell", path], "Aspell", ["aspell", "-a", "-l", "en_US"]
    start = " ".join(lines[:2000])[: 2 * MAX_SYMBOLS]
    halves = start[: len(start) // 2], start[len(start) // 2 :]
    yield ["align", *halves], *_python("rapidfuzz", *halves)
    yield ["embed", path, "--tokenized", "--epochs", 1, "--min-count", 2, "--out", out], *_python("gensim", path, out)
    tables = [_labelled(some, folder / name) for some, name in ((lines, "train.csv"), (lines[:2000], "test.csv"))]
    yield ["sentiment", tables[0], "--test", tables[1]], *_python("scikit-learn's naive Bayes alone", *tables)
    tagged = [_tagged(some, folder / name) for some, name in ((lines, "train.pos"), (lines[:2000], "test.pos"))]
    yield ["tag", tagged[0], "--test", tagged[1]], *_python("NLTK's TnT", *tagged)
    yield ["parse", grammar, "a " * parsed_words], *_python("NLTK's Viterbi parser", grammar, "a " * parsed_words)


def _python(peer: str, *arguments: object) -> tuple[str, Command]:
    program = f"import csv, os, sys; _, a, b = sys.argv; {_PROGRAMS[peer]}"
    return peer, [sys.executable, "-X", "utf8", "-c", program, *arguments]


def _labelled(lines: list[str], path: Path) -> Path:
    with path.open("w", encoding="utf-8", newline="") as stream:
        rows = ((line, "pos" if " we " in line or place % 4 == 0 else "neg") for place, line in enumerate(lines))
        csv.writer(stream).writerows([("text", "label"), *rows])
    return path


def _tagged(lines: list[str], path: Path) -> Path:
    with path.open("w", encoding="utf-8") as stream:
        for line in lines:
            print(*(f"{word}/{_TAGS[len(word) % len(_TAGS)]}" for word in line.split()), file=stream)
    return path


def _seconds(command: Command, patience: float | None = None, given: Path | None = None) -> float:
    text, began = given.read_bytes() if given else b"", time.perf_counter()
    quiet = subprocess.DEVNULL
    subprocess.run(list(map(str, command)), input=text, stdout=quiet, stderr=quiet, timeout=patience, check=True)
    return time.perf_counter() - began
