"""Language models beside KenLM, whose `lmplz`, `build_binary` and `query` are taken from the PATH."""

import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from benchmarks.common import Inputs, report, report_race, timed, write_sample_split
from nlpstudio.core.corpus.loading import load_corpus
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.files import saving
from nlpstudio.core.lm.arpa import read_arpa, write_arpa
from nlpstudio.core.lm.backoff import compile_model
from nlpstudio.core.lm.evaluation import evaluate
from nlpstudio.core.lm.experiment import train
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.ngram_model import NgramModel
from nlpstudio.core.lm.recipes import CLASS_BASED, METHODS, Recipe


def run(inputs: Inputs) -> None:
    if not all(map(shutil.which, ("lmplz", "build_binary", "query"))):
        report("Language models", "skipped: KenLM is not on the PATH")
        return
    (training, test), arpa = write_sample_split(inputs.scratch), inputs.scratch / "model.arpa"
    sentences, test_sentences = _read(training), _read(test)
    for order in range(2, 6):
        _lmplz(training, order, "--arpa", arpa)
        theirs, ours = (
            _query(arpa, test),
            evaluate(train(sentences, Recipe(order=order)).model, test_sentences).perplexity,
        )
        report(
            f"{order}-gram perplexity", f"{ours:.4f}; KenLM {theirs:.4f}: {abs(ours / theirs - 1):.5%} apart", "0.01%"
        )
    mixed = evaluate(train(sentences, Recipe(order=5, second=Recipe(CLASS_BASED, 5))).model, test_sentences).perplexity
    report("5-gram mixed with a class 5-gram", f"{mixed:.2f}: {1 - mixed / theirs:.1%} under KenLM", "5%")
    gaps = []
    for method in (method for method in METHODS if method not in (CLASS_BASED, "mle", "good-turing")):
        for order in (1, 3, 6):
            with saving(arpa) as stream:
                write_arpa(model := train(sentences, Recipe(method, order)).model, stream)
            gaps.append(abs(_query(arpa, test) / evaluate(model, test_sentences).perplexity - 1))
    report(f"KenLM's perplexity from {len(gaps)} of our ARPA files", f"at most {max(gaps):.5%} from ours")
    model = train(sentences, Recipe()).model
    (seconds,) = timed(partial(model.distribution, model.history(["of", "the"])))
    report("A trigram's next-word distribution", f"{1000 * seconds:.1f} ms", "10 ms")
    # Scored on other text than was trained on, and enough of it for start-up not to count.
    (long_test := inputs.scratch / "long.test").write_bytes(
        inputs.large.read_bytes() if inputs.large else test.read_bytes() * 20
    )
    _race_scoring(training, long_test, arpa)
    _race_reading(training, test, arpa)
    if inputs.large:
        _race_training(inputs.large, test, arpa)
        _race_scoring(inputs.large, training, arpa)
        _race_reading(inputs.large, test, arpa)


def _race_training(training: Path, test: Path, arpa: Path) -> None:
    ours, theirs = timed(partial(_ready, training), partial(_lmplz, training, 5, "--intermediate", arpa), rounds=3)
    report_race(f"{training.name}: text to a ready 5-gram", ours, "lmplz", theirs, "3x")
    command: list[str | Path] = [
        sys.executable,
        "-m",
        "nlpstudio",
        "lm",
        training,
        "--test",
        test,
        "--tokenized",
        "--order",
        "5",
    ]
    peaks: list[int] = []

    def whole_process() -> None:
        with subprocess.Popen([*command, "--arpa", arpa], stdout=subprocess.DEVNULL) as process:
            peaks.append(_peak_bytes(process))

    ours, theirs = timed(whole_process, partial(_lmplz, training, 5, "--arpa", arpa), rounds=3)
    report_race(f"{training.name}: the whole command, with ARPA output", ours, "lmplz", theirs, "2x")
    report("  its peak memory", f"{max(peaks) / 1e9:.2f} GB", "1.2 GB")


def _race_reading(training: Path, test: Path, arpa: Path) -> None:
    """`query` is ready to score once it has loaded a model. Ours makes hash tables only for a long text."""
    (one_word := arpa.with_suffix(".word")).write_text("the\n", encoding="utf-8")
    ours, theirs = timed(partial(read_arpa, arpa), partial(_query, arpa, one_word), rounds=3)
    report_race(f"{training.name}: reading KenLM's ARPA file", ours, "query", theirs, "2x")
    command: list[str | Path] = [sys.executable, "-m", "nlpstudio", "lm", arpa, "--test", test, "--tokenized"]
    whole_process = partial(subprocess.run, command, capture_output=True, check=True)
    ours, theirs = timed(whole_process, partial(_query, arpa, test), rounds=1)
    report_race(f"  the whole command, which also scores {test.name}", ours, "query", theirs)


def _peak_bytes(process: "subprocess.Popen[bytes]") -> int:
    peak, watched = 0, psutil.Process(process.pid)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, watched.memory_info().rss)
        time.sleep(0.01)
    return peak


def _race_scoring(training: Path, test: Path, arpa: Path) -> None:
    """Each from a model in its fastest form."""
    model, binary = _ready(training), arpa.with_suffix(".binary")
    assert isinstance(model, NgramModel)
    evaluate(stored := compile_model(model), _read(test))
    _lmplz(training, 5, "--arpa", arpa)
    subprocess.run(["build_binary", arpa, binary], capture_output=True, check=True)
    ours, theirs = timed(lambda: evaluate(stored, _read(test)), partial(_query, binary, test), rounds=3)
    report_race(
        f"{training.name} 5-gram: scoring {len(_read(test).ids):,} words from text", ours, "query", theirs, "2x"
    )


def _read(path: Path) -> Sentences:
    return load_corpus([path], CountingOptions(tokenized=True)).sentences


def _ready(training: Path) -> LanguageModel:
    return train(_read(training), Recipe(order=5)).model


def _lmplz(training: Path, order: int, *output: str | Path) -> None:
    subprocess.run(
        ["lmplz", "-o", str(order), "-S", "1G", "--text", training, *output], capture_output=True, check=True
    )


def _query(model: Path, test: Path) -> float:
    with test.open("rb") as lines:
        output = subprocess.run(["query", "-v", "summary", model], stdin=lines, capture_output=True, check=True).stdout
    return float(re.findall(rb"including OOVs:\s+(\S+)", output)[0])
