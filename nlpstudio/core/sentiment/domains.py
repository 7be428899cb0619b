"""Domain shift: training on one kind of text and testing on another, then adapting."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.corpus.source import Field
from nlpstudio.core.progress import Progress, part, silent
from nlpstudio.core.sentiment.documents import Documents
from nlpstudio.core.sentiment.evaluation import Split
from nlpstudio.core.sentiment.features import Matrix, learn_features
from nlpstudio.core.sentiment.labelled import Labelled, deal, train
from nlpstudio.core.sentiment.labels import Gold, listed_labels
from nlpstudio.core.sentiment.methods import LINEAR

MOST_DOMAINS, LEAST_DOCUMENTS, FOLDS = 8, 10, 5
_BANDS = 3  # that a numeric field, such as the year, is cut into
_MOST_CROSS_VALIDATED = 300_000  # tokens; above this, one held-out fifth is test enough
_STEPS = 10


@dataclass(frozen=True, eq=False)
class Domain:
    name: str
    texts: Sequence[bytes]
    labels: Sequence[str]

    @classmethod
    def of(cls, name: str, labelled: Labelled, rows: Ints | None = None) -> "Domain":
        rows, names = labelled.gold.rows if rows is None else rows, labelled.gold.plain_names
        texts = [bytes(labelled.documents.utf8(row)) for row in rows.tolist()]
        return cls(name, texts, [names[code] for code in labelled.gold.codes[rows].tolist()])

    @property
    def is_usable(self) -> bool:
        return len(set(self.texts)) >= LEAST_DOCUMENTS and len(set(self.labels)) > 1


def can_divide(field: Field) -> bool:
    return 1 < len(field.values) <= MOST_DOMAINS or (len(field.values) > 1 and field.numbers is not None)


def divide(labelled: Labelled, field: Field) -> list[Domain]:
    """A domain for each value; or, for many numbers, a few bands with about as many documents each."""
    rows = labelled.gold.rows
    codes = field.codes[labelled.collection.corpus.documents[rows]]
    if len(field.values) <= MOST_DOMAINS or field.numbers is None:
        return [Domain.of(name, labelled, rows[codes == code]) for code, name in enumerate(field.values.words) if name]
    numbers = field.numbers[codes]
    rows, numbers = rows[~np.isnan(numbers)], numbers[~np.isnan(numbers)]
    bands = np.searchsorted(np.quantile(numbers, np.arange(1, _BANDS) / _BANDS) if len(rows) else [], numbers)
    chosen = (bands == band for band in np.unique(bands))
    return [
        Domain.of(f"{numbers[each].min():.15g}–{numbers[each].max():.15g}", labelled, rows[each]) for each in chosen
    ]


@dataclass(frozen=True, eq=False)
class Pool:
    """All the domains' documents with one set of features."""

    names: Sequence[str]
    matrix: Matrix
    gold: Gold
    splits: Sequence[Sequence[Split]]  # by domain, then fold

    @classmethod
    def of(cls, domains: Sequence[Domain], method: str, progress: Progress = silent) -> "Pool":
        documents = Documents.from_utf8([text for each in domains for text in each.texts], part(progress, 0, 0.3))
        gold, rows = listed_labels([label for each in domains for label in each.labels]), np.arange(len(documents))
        folds = deal(documents, rows, gold.codes, FOLDS)  # so a text that two domains share is never on both sides
        owners = np.repeat(np.arange(len(domains)), [len(each.texts) for each in domains])
        tested = range(FOLDS if len(documents.ids) <= _MOST_CROSS_VALIDATED else 1)
        splits = [
            [(rows[own & (folds != fold)], rows[own & (folds == fold)]) for fold in tested]
            for own in (owners == domain for domain in range(len(domains)))
        ]
        matrix = learn_features(documents, rich=method == LINEAR, progress=part(progress, 0.3, 1))
        return cls([each.name for each in domains], matrix, gold, splits)

    def test_size(self, domain: int) -> int:
        return sum(len(test) for _, test in self.splits[domain])

    def training_size(self, domain: int) -> int:
        return min(len(training) for training, _ in self.splits[domain])

    @cached_property
    def baselines(self) -> Floats:
        """By domain: the share of its tests that their commonest class has."""
        tests = (self.gold.codes[np.concatenate([test for _, test in folds])] for folds in self.splits)
        return np.array([np.bincount(labels, minlength=1).max() / max(len(labels), 1) for labels in tests])

    @cached_property
    def unknown(self) -> Floats:
        """By domain trained on, then tested on: the share of the test's words that the training text lacks."""
        terms, size = self.matrix.terms, len(self.matrix.parts.starts) - 1
        counts = [
            [terms.spread(np.ones(len(rows)), rows, np.zeros(size)) for rows in folds[0]] for folds in self.splits
        ]
        return np.array([[test[known == 0].sum() / max(test.sum(), 1) for _, test in counts] for known, _ in counts])

    def right(self, training: Ints, tests: Sequence[Ints], progress: Progress) -> list[int]:
        """How many of each test a model gets right. With nothing to train on there is no model, and none are."""
        if not len(training):
            return [0] * len(tests)
        model = train(self.matrix, self.gold, training, progress)
        return [int(np.sum(model.scores(self.matrix, rows).argmax(axis=1) == self.gold.codes[rows])) for rows in tests]


def cross_domain(pool: Pool, progress: Progress = silent) -> Ints:
    """By domain trained on, then domain tested on: how many held-out documents are right."""
    right = np.zeros((len(pool.names),) * 2, np.int64)
    for source, fold, stage in _stages(len(pool.names), len(pool.splits[0]), progress):
        right[source] += pool.right(pool.splits[source][fold][0], [each[fold][1] for each in pool.splits], stage)
    return right


@dataclass(frozen=True, eq=False)
class Recovery:
    sizes: Ints  # of the sample of in-domain examples; the first is 0
    adapted: Floats  # accuracy with the source and the sample
    alone: Floats  # with the sample only; NaN for none


def recover(pool: Pool, source: int, target: int, progress: Progress = silent) -> Recovery:
    """Each sample holds the smaller ones. It is drawn from the target's training part, always in the same way."""
    most = pool.training_size(target)
    sizes = np.unique(np.append(0, np.minimum(np.geomspace(2, max(most, 2), _STEPS).round(), most))).astype(np.int64)
    right = np.zeros((2, len(sizes)))
    for step, fold, stage in _stages(len(sizes), len(pool.splits[0]), progress):
        (training, test), borrowed = pool.splits[target][fold], pool.splits[source][fold][0]
        sample = np.random.default_rng(fold).permutation(training)[: sizes[step]]
        for line, rows in enumerate((np.append(borrowed, sample), sample)):
            right[line, step] += pool.right(rows, [test], part(stage, line / 2, (line + 1) / 2))[0]
    right[1, 0] = np.nan
    return Recovery(sizes, *right / max(pool.test_size(target), 1))


def _stages(steps: int, folds: int, progress: Progress) -> Iterator[tuple[int, int, Progress]]:
    for done, (step, fold) in enumerate(np.ndindex(steps, folds)):
        yield step, fold, part(progress, done / (steps * folds), (done + 1) / (steps * folds))
