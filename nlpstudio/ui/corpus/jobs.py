"""What the Corpus tab computes on a worker."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.zipf import ZipfFit, fit_zipf
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.tables import Column
from nlpstudio.ui.wording import number


@dataclass(frozen=True, eq=False)
class Overview:
    corpus: Corpus
    fit: ZipfFit
    columns: tuple[Column, ...]
    seen_once: int


def survey(load: Callable[[Progress], Corpus], progress: Progress) -> Overview:
    corpus = load(part(progress, 0, 0.9))
    progress(0.9, "Fitting Zipf's law")
    columns = (
        Column("Rank", np.arange(1, len(corpus.counts) + 1), number),
        Column("Word", corpus.vocabulary.array),
        Column("Count", corpus.counts, number, bar=True),
    )
    return Overview(corpus, fit_zipf(corpus.counts), columns, int(np.count_nonzero(corpus.counts == 1)))
