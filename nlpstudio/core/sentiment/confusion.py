"""How two labellings of the same documents line up: a method against the gold, or one person against another."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints


@dataclass(frozen=True, eq=False)
class Confusion:
    """Rows are the gold labels and columns the predicted. A share of nothing is 0."""

    counts: Ints

    @classmethod
    def of(cls, gold: Ints, predicted: Ints, classes: int) -> "Confusion":
        return cls(np.bincount(gold * classes + predicted, minlength=classes**2).reshape(classes, classes))

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def agreed(self) -> int:
        return int(self.counts.trace())

    @property
    def accuracy(self) -> float:
        return self.agreed / max(self.total, 1)

    @property
    def by_row(self) -> Array:
        return np.asarray(self.counts.sum(axis=1))

    @property
    def by_column(self) -> Array:
        return np.asarray(self.counts.sum(axis=0))

    @property
    def precisions(self) -> Floats:
        return self._shares(self.by_column)

    @property
    def recalls(self) -> Floats:
        return self._shares(self.by_row)

    @property
    def f1s(self) -> Floats:
        return 2 * self._shares(self.by_row + self.by_column)

    @property
    def present(self) -> Ints:
        """The classes that either side used."""
        return np.flatnonzero(self.by_row + self.by_column)

    def macro(self) -> tuple[float, float, float]:
        """Precision, recall and F1, each averaged over the classes that are present."""
        precision, recall, f1 = (float(each[self.present].mean()) for each in (self.precisions, self.recalls, self.f1s))
        return precision, recall, f1

    @property
    def chance(self) -> float:
        """The agreement to expect if both sides kept their shares of each label but gave them out at random."""
        return float((self.by_row * self.by_column).sum() / max(self.total, 1) ** 2)

    @property
    def kappa(self) -> float:
        """Cohen's. It is NaN if both sides used one and the same label throughout."""
        return (self.accuracy - self.chance) / (1 - self.chance) if self.chance < 1 and self.total else float("nan")

    def _shares(self, wholes: Ints) -> Floats:
        return self.counts.diagonal() / np.maximum(wholes, 1)
