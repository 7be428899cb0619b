"""Testing every method on labelled documents: held out, cross-validated, or from another file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nlpstudio.core.arrays import Flags, Floats, Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.progress import Progress, part, silent
from nlpstudio.core.sentiment.confusion import Confusion
from nlpstudio.core.sentiment.labelled import Labelled, deal, train
from nlpstudio.core.sentiment.labels import Gold, label_key, polarity_of
from nlpstudio.core.sentiment.methods import BAYES, LEARNED, LINEAR, MAJORITY, READY_MADE, ReadyMade

Split = tuple[Ints, Ints]  # the documents to train on, and to test on


@dataclass(frozen=True)
class Scheme:
    folds: int  # with 1, the test is on the training text itself
    tested: int  # how many of them


@dataclass(frozen=True, eq=False)
class Outcome:
    """One method's answers, by tested document."""

    predicted: Ints
    seen: Flags  # whether the method was trained on its text


@dataclass(frozen=True, eq=False)
class Evaluation:
    names: tuple[str, ...]
    rows: Ints  # the documents that were tested
    gold: Ints  # their classes
    outcomes: dict[str, Outcome]

    def confusion(self, method: str) -> Confusion:
        return Confusion.of(self.gold, self.outcomes[method].predicted, len(self.names))


def splits(labelled: Labelled, scheme: Scheme) -> list[Split]:
    rows = labelled.gold.rows
    if scheme.folds == 1:
        return [(rows, rows)]
    folds = deal(labelled.documents, rows, labelled.gold.codes[rows], scheme.folds)
    if len(np.unique(folds)) < 2:
        raise StudioError("The labelled documents are all copies of one text, so none can be held out.")
    return [(rows[folds != fold], rows[folds == fold]) for fold in np.unique(folds)[: scheme.tested]]


def evaluate_learned(labelled: Labelled, parts: Sequence[Split], progress: Progress = silent) -> Evaluation:
    """The majority baseline and the methods that learn, each trained afresh for each split."""
    gold, rows = labelled.gold, np.concatenate([test for _, test in parts])
    baseline = np.concatenate([np.full(len(test), _commonest(gold.codes[training])) for training, test in parts])
    outcomes = {MAJORITY: Outcome(baseline, np.zeros(len(rows), np.bool_))}
    for method, stage in zip(LEARNED, (part(progress, 0, 0.2), part(progress, 0.2, 1)), strict=True):
        matrix, predicted, seen = labelled.collection.matrix(method, part(stage, 0, 0)), [], []
        for done, (training, test) in enumerate(parts):
            model = train(matrix, gold, training, part(stage, done / len(parts), (done + 1) / len(parts)))
            predicted.append(model.scores(matrix, test).argmax(axis=1))
            seen.append(model.has_seen(labelled.documents)[test])
        outcomes[method] = Outcome(np.concatenate(predicted), np.concatenate(seen))
    return Evaluation(gold.names, rows, gold.codes[rows], outcomes)


def add_ready_made(
    learned: Evaluation, labelled: Labelled, parts: Sequence[Split], methods: ReadyMade, progress: Progress = silent
) -> Evaluation:
    """They apply only if the labels are of sentiment."""
    gold, outcomes = labelled.gold, {MAJORITY: learned.outcomes[MAJORITY]}
    for method in READY_MADE if gold.polarities else ():
        leanings = methods.leanings(method, labelled.documents, progress)
        predicted = [_classes(leanings[test], gold, _tie_break(leanings, gold, training)) for training, test in parts]
        outcomes[method] = Outcome(
            np.concatenate(predicted), methods.has_seen(method, labelled.documents)[learned.rows]
        )
    return replace(learned, outcomes=outcomes | learned.outcomes)


def evaluate_apart(training: Labelled, test: Labelled, methods: ReadyMade, progress: Progress = silent) -> Evaluation:
    """Train on one corpus and test on another. Classes that only the test has come last."""
    gold, rows, documents = training.gold.require_classes(), test.gold.rows, test.documents
    names, classes = _matched(gold, test.gold)

    def outcome(method: str) -> Outcome:
        if method == MAJORITY:
            return Outcome(np.full(len(rows), _commonest(gold.codes[gold.rows])), np.zeros(len(rows), np.bool_))
        if method in READY_MADE:
            tie = _tie_break(methods.leanings(method, training.documents, progress), gold, gold.rows)
            predicted = _classes(methods.leanings(method, documents, progress)[rows], gold, tie)
            return Outcome(predicted, methods.has_seen(method, documents)[rows])
        model = training.model(method, progress)
        return Outcome(model.score(documents, progress)[rows].argmax(axis=1), model.has_seen(documents)[rows])

    # The linear model takes as long as all the others.
    shares = [MAJORITY, *(READY_MADE if gold.polarities else ()), BAYES], [LINEAR]
    quick, linear = in_parallel(lambda some: {method: outcome(method) for method in some}, shares)
    return Evaluation(names, rows, classes[test.gold.codes[rows]], quick | linear)


def _matched(training: Gold, test: Gold) -> tuple[tuple[str, ...], Ints]:
    """The classes of both, and the place of each of the test's among them: by polarity, or else by name."""
    names, keys, places = list(training.names), list(map(label_key, training.names)), []
    for name, polarity in zip(test.names, test.polarities or map(polarity_of, test.names), strict=True):
        if training.polarities and polarity in training.polarities:
            places.append(training.polarities.index(polarity))
        elif label_key(name) in keys and not (training.polarities and test.polarities):
            places.append(keys.index(label_key(name)))
        else:
            places.append(len(names))
            names.append(name)
    if min(places, default=len(keys)) >= len(keys):
        ours, theirs = (", ".join(f"“{name[:24]}”" for name in each.names[:4]) for each in (training, test))
        raise StudioError(f"No test label ({theirs or 'there are none'}) is among the training labels ({ours}).")
    return tuple(names), np.array(places)


def _commonest(labels: Ints) -> int:
    return int(np.bincount(labels).argmax())


def _tie_break(leanings: Floats, gold: Gold, training: Ints) -> int:
    """The class for a score of 0: neutral if there is such a class, else the commonest among the training ties."""
    assert gold.polarities
    if 0 in gold.polarities:
        return gold.polarities.index(0)
    ties = training[leanings[training] == 0]
    return _commonest(gold.codes[ties if len(ties) else training])


def _classes(leanings: Floats, gold: Gold, tie: int) -> Ints:
    assert gold.polarities
    return np.select([leanings > 0, leanings < 0], [gold.polarities.index(1), gold.polarities.index(-1)], tie)
