"""What the benchmarks share."""

import random
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from nlpstudio.core.corpus.sample import read_sample

_LARGE_TOKENS = 20_000_000


@dataclass(frozen=True)
class Inputs:
    scratch: Path
    large: Path | None  # a further, large text file
    spelling: Path | None  # a folder of spelling errors
    conllu: list[Path] | None  # tagged sentences to train on, and to test on


def timed(*contenders: Callable[[], object], rounds: int = 5) -> list[float]:
    """The median seconds of each, taking turns so that all meet the same machine."""
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, seconds in zip(contenders, times, strict=True):
            began = time.perf_counter()
            contender()
            seconds.append(time.perf_counter() - began)
    return [median(seconds) for seconds in times]


def report(what: str, result: str, target: str = "") -> None:
    print(f"{what:62} {result:44} {target and f'target: {target}'}".rstrip(), flush=True)


def report_race(what: str, ours: float, peer: str, theirs: float, target: str = "") -> None:
    report(what, f"{ours:.3f} s; {peer} {theirs:.3f} s: {theirs / ours:.1f}x", target)


def sample_lines() -> list[str]:
    """The sample as lower-case ASCII words, a sentence a line, cut by rules that favour no tool."""
    lines = []
    for document in read_sample().documents:
        for sentence in re.split(r"(?<=[.!?])\s+|\n\s*\n", document.utf8.decode().lower()):
            if words := re.findall(r"[a-z0-9]+(?:'[a-z]+)?", sentence):
                lines.append(" ".join(words) + "\n")
    return lines


def texts_by_size(inputs: Inputs) -> dict[str, Path]:
    """A sentence a line. The largest joins the halves of different sentences, so that it is not mere repetition."""
    paths = {name: inputs.scratch / f"{name}.txt" for name in ("200 words", "sample", "20M tokens")}
    if not all(map(Path.exists, paths.values())):
        short, sample, large = paths.values()
        sample.write_text("".join(lines := sample_lines()), encoding="utf-8")
        words = "".join(lines[:50]).split()[:200]
        short.write_text("".join(" ".join(words[at : at + 20]) + "\n" for at in range(0, 200, 20)), encoding="utf-8")
        source = inputs.large.read_text(encoding="utf-8").splitlines() if inputs.large else lines
        chance, tokens = random.Random(0), 0
        with large.open("w", encoding="utf-8") as stream:
            while tokens < _LARGE_TOKENS:
                one, other = (chance.choice(source).split() for _ in range(2))
                tokens += len(line := one[: len(one) // 2] + other[len(other) // 2 :])
                stream.write(" ".join(line) + "\n")
    return paths


def write_sample_split(folder: Path) -> tuple[Path, Path]:
    """`sotu.train` and `sotu.test`: every tenth line is held out."""
    lines, train, test = sample_lines(), folder / "sotu.train", folder / "sotu.test"
    test.write_text("".join(lines[::10]), encoding="utf-8")
    del lines[::10]
    train.write_text("".join(lines), encoding="utf-8")
    return train, test
