"""Giving ids to the words of an ARPA file."""

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.vocabulary import ABSENT, Vocabulary
from nlpstudio.core.lm.arpa.entries import Lines
from nlpstudio.core.lm.arpa.spelling import RESERVED, unescaped
from nlpstudio.core.lm.stream import MARKERS, UNKNOWN
from nlpstudio.core.progress import silent
from nlpstudio.core.text.forms import FormTable


class WordIds:
    """The markers have their usual ids. The other words follow in the order of the unigrams."""

    def __init__(self, unigrams: Lines) -> None:
        self._forms = FormTable(unigrams.text)
        self._forms.number(unigrams.starts, unigrams.ends, np.zeros(len(unigrams.starts), np.uint8))
        spellings = self._forms.spellings(silent)
        self._markers = {spelling: marker for marker, spelling in enumerate(RESERVED)}
        if RESERVED[UNKNOWN] not in spellings:
            self._markers["<UNK>"] = UNKNOWN
        self._words: dict[str, int] = {}
        self._ids = np.array([*map(self._id, spellings), ABSENT], np.int32)  # by form; one not found has index -1

    def find(self, lines: Lines) -> Ints:
        """The id of each word of the lines, or ABSENT if it is no unigram. Several threads may call this at once."""
        return self._ids.take(self._forms.find(lines.text, lines.starts, lines.ends))

    def add_missing(self, lines: Lines, ids: Ints) -> None:
        """Fill in what `find` left ABSENT, with new ids where they are needed."""
        for place in np.flatnonzero(ids == ABSENT):
            ids[place] = self._id(lines.text[lines.starts[place] : lines.ends[place]].tobytes().decode())

    def vocabulary(self) -> Vocabulary:
        """All the words so far."""
        return Vocabulary((*MARKERS, *self._words))

    def _id(self, spelling: str) -> int:
        if spelling in self._markers:
            return self._markers[spelling]
        return self._words.setdefault(unescaped(spelling), len(MARKERS) + len(self._words))
