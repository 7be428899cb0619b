"""A text that a tab can work on: a whole corpus or a subset, cut out only when it is used."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.loading import recount
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.corpus.subsets import Subset


@dataclass(frozen=True, eq=False)
class Portion:
    whole: Corpus
    subset: Subset | None = None
    options: CountingOptions | None = None  # to count by, so that it can be compared with another corpus
    _cut: list[Corpus] = field(default_factory=list, init=False, repr=False)

    @property
    def name(self) -> str:
        return str(self.subset) if self.subset else self.whole.name

    def corpus(self) -> Corpus:
        if not self._cut:
            corpus = self.whole
            if self.options and self.options != corpus.options:
                corpus = recount(corpus, self.options)
            if self.subset:
                corpus = corpus.select(self.subset.documents(corpus.source), self.name)
            self._cut.append(corpus)
        return self._cut[0]


def by_key(portions: Iterable[Portion]) -> dict[str, Portion]:
    """A corpus and its subsets under the names that workspaces and lessons use: "whole", or a subset's own."""
    keyed: dict[str, Portion] = {}
    for portion in portions:
        key = portion.name if portion.subset else "whole"
        while key in keyed:  # a long list of values is named by its first few
            key += "′"
        keyed[key] = portion
    return keyed
