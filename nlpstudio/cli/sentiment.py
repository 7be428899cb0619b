"""nlpstudio sentiment"""

import math
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nlpstudio.cli.inputs import add_reading_options, read_corpus
from nlpstudio.cli.report import Report, table
from nlpstudio.core.errors import FileError, StudioError
from nlpstudio.core.sentiment.evaluation import evaluate_apart
from nlpstudio.core.sentiment.labelled import Collection, Labelled
from nlpstudio.core.sentiment.labels import Stars, ratings_in
from nlpstudio.core.sentiment.lexicon import vader_lexicon
from nlpstudio.core.sentiment.lexicon_files import read_lexicon
from nlpstudio.core.sentiment.methods import TITLES, ReadyMade
from nlpstudio.core.sentiment.rules import Rules
from nlpstudio.core.text.documents import LABEL

_MEASURES = ("accuracy", "precision", "recall", "f1")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("train", type=Path, metavar="TRAIN", help="a table of text and label, or a folder of folders")
    parser.add_argument("--test", type=Path, required=True, metavar="TEST", help="the same, to test on")
    parser.add_argument("--lexicon", type=Path, action="append", metavar="FILE", help="words and scores, not VADER's")
    parser.add_argument("--threshold", type=float, metavar="STARS", help="labels are ratings, positive above this")
    parser.add_argument("--band", type=float, default=0, metavar="STARS", help="neutral to either side (default: 0)")
    parser.add_argument("--keep-neutral", action="store_true", help="as a third class; otherwise it is left out")
    add_reading_options(parser)


def run(arguments: Namespace) -> Report:
    stars, notes = _stars(arguments), list[str]()
    lexicon, skipped = read_lexicon(arguments.lexicon) if arguments.lexicon else (vader_lexicon(), 0)
    training, test = (_read(path, stars, arguments, notes) for path in (arguments.train, arguments.test))
    evaluation = evaluate_apart(training, test, ReadyMade(lexicon, Rules()))
    size, seen = len(evaluation.rows), {method: int(each.seen.sum()) for method, each in evaluation.outcomes.items()}
    if skipped:
        notes.append(f"Lines of the lexicon that are not entries: {skipped:,}.")
    if unknown := evaluation.names[len(training.gold.names) :]:
        notes.append(f"No training document has the label “{unknown[0][:40]}”, so no method can get it right.")
    if not training.gold.polarities:
        hint = " If they are ratings, give --threshold." * bool(
            ratings_in(training.collection.corpus.source.fields[LABEL])
        )
        notes.append(f"The labels are not positive and negative, so only the methods that learn apply.{hint}")
    notes += [f"{TITLES[m]} was trained on {n:,} of the {size:,} test texts." for m, n in seen.items() if n]
    for note in dict.fromkeys(notes):
        print(note, file=sys.stderr)
    confusions = {method: evaluation.confusion(method) for method in evaluation.outcomes}
    figures = {method: (each.accuracy, *each.macro()) for method, each in confusions.items()}
    data = {name: {method: each[place] for method, each in figures.items()} for place, name in enumerate(_MEASURES)}
    rows = [
        (
            TITLES[method],
            *(f"{share:.1%}" for share in each),
            f"trained on {seen[method]:,} of these" * bool(seen[method]),
        )
        for method, each in figures.items()
    ]
    sizes = (
        f"{len(training.gold.rows):,} documents to train on and {size:,} to test on, in {len(evaluation.names)} classes"
    )
    return Report(
        {**data, "labels": evaluation.names, "train": len(training.gold.rows), "test": size, "seen_in_training": seen},
        f"{sizes}\n\n" + table([("Method", *map(str.capitalize, _MEASURES), ""), *rows], "<>>>><"),
    )


def _stars(arguments: Namespace) -> Stars | None:
    if arguments.threshold is None:
        if arguments.band or arguments.keep_neutral:
            raise StudioError("--band and --keep-neutral need --threshold.")
        return None
    if not (math.isfinite(arguments.threshold) and 0 <= arguments.band < math.inf):
        raise StudioError("--threshold must be a number, and --band one that is not negative.")
    return Stars(arguments.threshold, arguments.band, arguments.keep_neutral)


def _read(path: Path, stars: Stars | None, arguments: Namespace, notes: list[str]) -> Labelled:
    corpus = read_corpus([path], arguments, notes)
    if LABEL not in corpus.source.fields:
        raise FileError(str(path), "has no labels. Fill in a column called “label”, or name one with --label-column")
    labelled = Collection(corpus.name, corpus).labelled(LABEL, stars)
    if not len(labelled.gold.rows):
        raise FileError(str(path), f"has no labelled documents. {' '.join(labelled.gold.notes)}")
    notes += [f"{corpus.name}: {note}" for note in labelled.gold.notes]
    return labelled
