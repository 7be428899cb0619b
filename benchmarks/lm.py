"""Modified Kneser-Ney beside KenLM, whose `lmplz` and `query` are taken from the PATH."""

import re
import shutil
import subprocess
from functools import partial
from pathlib import Path

from benchmarks.common import Inputs, report, report_race, timed, write_sample_split
from nlpstudio.core.corpus.loading import load_corpus
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.lm.counts import count_ngrams
from nlpstudio.core.lm.evaluation import evaluate
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.smoothing import ModifiedKneserNey

_TOKENIZED = CountingOptions(tokenized=True)


def run(inputs: Inputs) -> None:
    train, test = write_sample_split(inputs.scratch)
    has_kenlm = shutil.which("lmplz") and shutil.which("query")
    for order in (3, 5):
        ours = _perplexity(train, test, order)
        if not has_kenlm:
            report(f"{order}-gram perplexity", f"{ours:.4f}; KenLM is not on the PATH")
            continue
        kenlm = partial(_kenlm_perplexity, train, test, order)
        theirs = kenlm()
        report(
            f"{order}-gram perplexity", f"{ours:.4f}; KenLM {theirs:.4f}: {abs(ours / theirs - 1):.6%} apart", "0.01%"
        )
        seconds, peer_seconds = timed(partial(_perplexity, train, test, order), kenlm, rounds=3)
        report_race(f"{order}-gram, text files to perplexity", seconds, "KenLM", peer_seconds)


def _perplexity(train: Path, test: Path, order: int) -> float:
    model = LanguageModel(count_ngrams(load_corpus([train], _TOKENIZED).sentences, order), order, ModifiedKneserNey())
    return evaluate(model, load_corpus([test], _TOKENIZED).sentences).perplexity


def _kenlm_perplexity(train: Path, test: Path, order: int) -> float:
    arpa = train.with_suffix(".arpa")
    subprocess.run(
        ["lmplz", "-o", str(order), "-S", "1G", "--text", train, "--arpa", arpa], capture_output=True, check=True
    )
    with test.open("rb") as lines:
        output = subprocess.run(["query", "-v", "summary", arpa], stdin=lines, capture_output=True, check=True).stdout
    return float(re.findall(rb"including OOVs:\s+(\S+)", output)[0])
