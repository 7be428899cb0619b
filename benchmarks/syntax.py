"""The tagger beside NLTK's TnT, and the parser beside its Viterbi parser on a grammar from its treebank sample."""

import subprocess
import sys
import time
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import nltk
from nltk.tag.tnt import TnT

from benchmarks.common import Inputs, report, report_race, timed
from nlpstudio.core.corpus.annotations import annotations_in
from nlpstudio.core.corpus.library import LIBRARY, read_package
from nlpstudio.core.syntax.grammar import read_grammar
from nlpstudio.core.syntax.parsing.chart import Chart
from nlpstudio.core.syntax.parsing.induction import induce_grammar
from nlpstudio.core.syntax.parsing.normal_form import NormalForm
from nlpstudio.core.syntax.parsing.ranking import Parse, best_parses
from nlpstudio.core.syntax.tagging.counts import TagCounts
from nlpstudio.core.syntax.tagging.evaluation import evaluate
from nlpstudio.core.syntax.tagging.model import Settings, TrainedHmm
from nlpstudio.core.syntax.tagging.sentences import TaggedSentences
from nlpstudio.core.text.documents import Annotation
from nlpstudio.core.text.readers import read_paths
from nlpstudio.core.text.trees import parse_trees

_LENGTHS = 6, 10, 15


def run(inputs: Inputs) -> None:
    if inputs.conllu:
        _tagging(*inputs.conllu)
    else:
        report("Tagging", "skipped: it needs --conllu TRAIN TEST")
    treebank = next(package for package in LIBRARY if package.key == "treebank")
    if treebank.location():
        _parsing(annotations_in(read_package(treebank)), inputs.scratch / "treebank.pcfg")
    else:
        report("Parsing", "skipped: it needs the library's Penn Treebank sample")


def _pairs(annotations: Sequence[Annotation]) -> list[list[tuple[str, str]]]:
    streams = [(zip(each.words, each.tags, strict=True), each.lengths) for each in annotations]
    return [list(islice(stream, length)) for stream, lengths in streams for length in lengths]


def _tagging(train_path: Path, test_path: Path) -> None:
    """Both start from lists of strings."""
    train, test = (annotations_in(read_paths([path])) for path in (train_path, test_path))
    train_pairs, test_pairs = _pairs(train), _pairs(test)

    def ours(order: int = 3) -> TrainedHmm:
        return TrainedHmm(TagCounts.of(TaggedSentences.of(train, "train")), Settings(order))

    def theirs() -> TnT:
        (tagger := TnT()).train(train_pairs)
        return tagger

    model, peer = ours(), theirs()
    for order, target in ((3, "89.5%"), (2, "")):
        scores = evaluate(ours(order), TaggedSentences.of(test, "test")).scores
        report(f"Tagging accuracy, {order}-grams", f"{scores['all']}; unknown words {scores['unknown']}", target)
    report("Tagging accuracy, TnT", f"{peer.accuracy(test_pairs):.2%}")
    sentences = [[word for word, _ in sentence] for sentence in test_pairs]
    times = timed(lambda: evaluate(model, TaggedSentences.of(test, "test")), lambda: peer.tagdata(sentences), rounds=9)
    report_race(f"Tag {sum(map(len, sentences)):,} words", times[0], "TnT", times[1], "3x")
    times = timed(lambda: evaluate(ours(), TaggedSentences.of(test, "test")), lambda: theirs().tagdata(sentences))
    report_race("Train and tag", times[0], "TnT", times[1], "3x")
    _time_command("tag", str(train_path), "--test", str(test_path))


def _parsing(treebank: Sequence[Annotation], path: Path) -> None:
    path.write_text(text := induce_grammar(treebank, "the sample", unknown_words=False).text, encoding="utf-8")
    form, peer = NormalForm(read_grammar(text)), nltk.ViterbiParser(nltk.PCFG.fromstring(text), max_time=None)
    times = timed(partial(read_grammar, text), partial(nltk.PCFG.fromstring, text), lambda: NormalForm(form.grammar))
    report_race(f"Read {len(form.grammar.rules):,} rules", times[0], "NLTK", times[1])
    report("Convert them to normal form", f"{times[2]:.3f} s")
    trees = (tree for each in treebank for written in each.trees for tree in parse_trees(written))
    sentences = [[word for word, _ in tree.tagged_words()] for tree in trees]

    def best(words: list[str]) -> Parse:
        return best_parses(Chart(form, words), 1)[0]

    def everything(words: list[str]) -> object:
        chart = Chart(form, words)
        return best_parses(chart, 1), chart.parse_count(), chart.is_endless(), chart.inside()

    unused = iter(sentences)
    for length in _LENGTHS:
        words = next(each for each in unused if len(each) == length)
        began = time.perf_counter()
        tree = next(peer.parse(words))
        seconds, parse = time.perf_counter() - began, best(words)
        same = (str(parse), parse.probabilities[0]) == (tree.pformat(margin=10**9), tree.prob())
        alone, in_full = timed(partial(best, words), partial(everything, words))
        report_race(
            f"Best parse of {length} words, {'the same' if same else 'NOT THE SAME'}", alone, "NLTK", seconds, "100x"
        )
        report_race("  with the exact count and the sentence's probability", in_full, "NLTK", seconds)
    longer = next(each for each in sentences if len(each) == 40)
    alone, in_full = timed(partial(best, longer), partial(everything, longer), rounds=1)
    report("Best parse of 40 words; with the count and probability", f"{alone:.3f} s; {in_full:.3f} s")
    _time_command("parse", str(path), " ".join(words))


def _time_command(*words: str) -> None:
    command = partial(subprocess.run, [sys.executable, "-m", "nlpstudio", *words], check=True, capture_output=True)
    report(f"nlpstudio {words[0]}, start to finish", f"{timed(command, rounds=3)[0]:.2f} s")
