"""Accuracy on the sentence polarity corpus, and speed, beside VADER and scikit-learn."""

import csv
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import Inputs, report, report_race, timed
from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.library import LIBRARY, Package, read_package
from nlpstudio.core.sentiment.documents import Documents
from nlpstudio.core.sentiment.features import learn_features
from nlpstudio.core.sentiment.labels import polarity_of
from nlpstudio.core.sentiment.methods import LINEAR, RULES, TITLES
from nlpstudio.core.sentiment.models import train_bayes, train_linear
from nlpstudio.core.text.documents import LABEL

Examples = list[tuple[bytes, int]]  # 0 is positive and 1 negative
_TARGETS = {RULES: "65.2%", LINEAR: "79.5%"}


def run(inputs: Inputs) -> None:
    if _package("sentence_polarity").location():
        _accuracy(inputs.scratch, *(split := polarity_split()))
        _race("sentence polarity", *split)
    else:
        report("Sentiment", "skipped: it needs sentence_polarity in an nltk_data folder")
    if _package("movie_reviews").location():
        _race("movie reviews", *_split(library_texts("movie_reviews")))
    platform = {} if os.environ.get("DISPLAY") or sys.platform != "linux" else {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([sys.executable, "-m", "benchmarks.sentiment_typing"], env=os.environ | platform, check=True)


def library_texts(key: str) -> Examples:
    """The positive ones first."""
    documents = read_package(_package(key)).documents
    examples = [(each.utf8, int(polarity_of(str(each.metadata[LABEL])) != 1)) for each in documents]
    return sorted(examples, key=lambda example: example[1])


def polarity_split() -> tuple[Examples, Examples]:
    return _split(library_texts("sentence_polarity"))


def _package(key: str) -> Package:
    return next(package for package in LIBRARY if package.key == key)


def _split(examples: Examples) -> tuple[Examples, Examples]:
    """Those to train on, and every fifth one, from the first, to test on."""
    return [each for place, each in enumerate(examples) if place % 5], examples[::5]


def _accuracy(folder: Path, training: Examples, test: Examples) -> None:
    """Through the command."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    for name, examples in (("train.csv", training), ("test.csv", test)):
        with (folder / name).open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([("text", LABEL), *((t.decode(), ("pos", "neg")[n]) for t, n in examples)])
    words = [sys.executable, "-m", "nlpstudio", "sentiment", folder / "train.csv", "--test", folder / "test.csv"]
    command = partial(subprocess.run, [*map(str, words), "--json"], capture_output=True, check=True)
    answer = json.loads(command().stdout)
    for method, share in answer["accuracy"].items():
        seen = f" (trained on {answer['seen_in_training'][method]} of them)" * bool(answer["seen_in_training"][method])
        report(
            f"Sentence polarity, {len(test):,} held out: {TITLES[method]}",
            f"{share:.2%}{seen}",
            _TARGETS.get(method, ""),
        )
    vader = SentimentIntensityAnalyzer().polarity_scores
    report("  VADER", f"{np.mean([(vader(text.decode())['compound'] <= 0) == label for text, label in test]):.2%}")
    report("  The whole command, start-up included", f"{timed(command, rounds=3)[0]:.2f} s")


def _race(name: str, training: Examples, test: Examples) -> None:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.naive_bayes import MultinomialNB

    texts, new = ([text.decode() for text, _ in each] for each in (training, test))
    labels, gold = (np.array([label for _, label in each]) for each in (training, test))

    def ours(*, rich: bool = False) -> Ints:
        matrix = learn_features(Documents.from_texts(texts), rich=rich)
        model = (train_linear if rich else train_bayes)(matrix, np.arange(len(texts)), labels, 2)
        return np.asarray(model.score(Documents.from_texts(new)).argmax(axis=1))

    def theirs(texts: Sequence[object], new: Sequence[object], **options: Any) -> Any:
        vectorizer = CountVectorizer(binary=True, ngram_range=(1, 2), **options)
        return MultinomialNB().fit(vectorizer.fit_transform(texts), labels).predict(vectorizer.transform(new))

    cut = (list(map(each.words, range(len(each)))) for each in map(Documents.from_texts, (texts, new)))
    same = theirs(*cut, tokenizer=list, lowercase=False, token_pattern=None) == ours()
    report(
        f"Naive Bayes on {name}: scikit-learn on our tokens",
        f"{same.sum():,} of {len(same):,} predictions equal",
        "all",
    )
    shares = (f"{np.mean(each == gold):.2%}" for each in (ours(), theirs(texts, new), ours(rich=True)))
    report("  Accuracy: ours; scikit-learn's pipeline; the linear model", "; ".join(shares))
    bayes, peer, linear = timed(ours, partial(theirs, texts, new), partial(ours, rich=True))
    report_race("  From raw text to predictions", bayes, "scikit-learn", peer, "2x")
    report("  The linear model, likewise", f"{linear:.3f} s")
