"""Opening a corpus, and summing up a part of it, on a worker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.corpus.subsets import Subset, suggested_subsets
from nlpstudio.core.corpus.zipf import ZipfFit, fit_zipf
from nlpstudio.core.progress import Progress

_LARGEST_KEPT = 25_000_000  # tokens of the previous corpus


@dataclass(frozen=True, eq=False)
class Opened:
    portions: Sequence[Portion]
    previous: Portion | None
    suggested: Sequence[Subset]  # the subsets that it has until the user makes some


@dataclass(frozen=True, eq=False)
class Overview:
    corpus: Corpus
    fit: ZipfFit
    seen_once: int
    found: int  # tokens, counted or not


def open_corpus(
    load: Callable[[Progress], Corpus], portions: Sequence[Portion], previous: Portion | None, progress: Progress
) -> Opened:
    """`portions` and `previous` are the workspace's. A recount keeps its subsets; a new corpus follows it."""
    corpus, before = load(progress), previous.whole if previous else None
    suggested = list(suggested_subsets(corpus.source))
    if portions and portions[0].whole.source is corpus.source:
        subsets = [portion.subset for portion in portions]
    else:
        subsets = [None, *suggested]
        before = portions[0].whole if portions and portions[0].whole.size <= _LARGEST_KEPT else None
    previous = Portion(before, None, corpus.options) if before else None
    return Opened([Portion(corpus, subset) for subset in subsets], previous, suggested)


def survey(portion: Portion, progress: Progress) -> Overview:
    corpus = portion.corpus()
    found = int(np.diff(corpus.tokens.document_starts)[corpus.documents].sum())
    return Overview(corpus, fit_zipf(corpus.counts), int(np.count_nonzero(corpus.counts == 1)), found)
