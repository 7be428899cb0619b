"""What to train with."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.parallel import THREADS

LIMITS = {
    "dimensions": (2, 1000),
    "window": (1, 50),
    "epochs": (1, 1000),
    "negatives": (1, 50),
    "min_count": (1, 1_000_000),
    "threads": (1, 256),
    "seed": (0, 2**31 - 1),
}
_USUAL_MIN_COUNT, _FEWEST_WORDS = 5, 50
_TOKENS_A_THREAD = 50_000


@dataclass(frozen=True)
class TrainingSettings:
    dimensions: int = 100
    window: int = 5
    epochs: int = 5
    negatives: int = 5
    min_count: int | None = None  # None: 5, or less where that would leave under 50 words
    threads: int | None = None  # None: by cores and corpus size. With 1, a seed reproduces a run
    seed: int = 1
    subsampling: float = 1e-3  # words commoner than this share are thinned out; 0 keeps all
    learning_rate: float = 0.025

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                raise StudioError(f"{name.replace('_', ' ').capitalize()} must be from {low} to {high:,}, not {value}.")

    def min_count_for(self, counts: Ints) -> int:
        if self.min_count is not None:
            return self.min_count
        enough = (count for count in range(_USUAL_MIN_COUNT, 1, -1) if np.sum(counts >= count) >= _FEWEST_WORDS)
        return next(enough, 1)

    def threads_for(self, tokens: int) -> int:
        return self.threads or min(THREADS, 1 + tokens // _TOKENS_A_THREAD)


def suggested_epochs(tokens: int) -> int:
    """Five passes suit a large corpus; a single book needs more before its vectors mean anything."""
    return min(max(round(4_000_000 / tokens), 5), 50)
