"""From raw text to counts, beside scikit-learn; and how time and memory grow with the text."""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from benchmarks.common import Inputs, report, report_race, timed
from nlpstudio.core.corpus.loading import corpus_from_text, load_corpus
from nlpstudio.core.corpus.sample import read_sample
from nlpstudio.core.text.readers import read_paths


def run(inputs: Inputs) -> None:
    from sklearn.feature_extraction.text import CountVectorizer  # not in the process whose memory is measured

    for paths in [[], *([[inputs.large]] if inputs.large else [])]:
        texts = [document.utf8.decode() for document in (read_paths(paths) if paths else read_sample()).documents]
        tokens = load_corpus(paths).size
        ours, theirs = timed(partial(load_corpus, paths), partial(CountVectorizer().fit_transform, texts))
        report_race(f"Read, tokenize and count {tokens:,} tokens", ours, "CountVectorizer", theirs, "3x")
        report("  tokens a second", f"{tokens / ours / 1e6:.1f} million", "10 million")
    if sys.platform == "linux":
        text = b"\n\n".join(document.utf8 for document in read_sample().documents)
        for copies in (5, 15, 50):
            (path := inputs.scratch / "copies.txt").write_bytes(text * copies)
            subprocess.run([sys.executable, "-m", "benchmarks.corpus", path], check=True)


def main(path: str) -> None:
    corpus_from_text("Load the kernels.")
    began = time.perf_counter()
    size = load_corpus([Path(path)]).size
    seconds = time.perf_counter() - began
    peak = int(Path("/proc/self/status").read_text(encoding="ascii").split("VmHWM:")[1].split()[0]) * 1024
    report(f"One file of {size:,} tokens", f"{seconds:.2f} s; peak memory {peak / 1e9:.2f} GB", "100M in 4 GB")


if __name__ == "__main__":
    main(sys.argv[1])
