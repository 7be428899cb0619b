"""Tagged sentences as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from nlpstudio.core.arrays import Flags, Ints, offsets
from nlpstudio.core.corpus.vocabulary import ABSENT, Vocabulary, numbered
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.text.documents import UNTAGGED, Annotation
from nlpstudio.core.text.tokenizer import normalize_forms
from nlpstudio.core.workspaces.checks import exactly, record, require, vector


@dataclass(frozen=True, eq=False)
class TaggedSentences:
    name: str
    words: Vocabulary
    tags: Vocabulary
    word_ids: Ints
    tag_ids: Ints  # `ABSENT` for a word that has no tag
    starts: Ints  # the first token of each sentence, then the number of tokens

    @classmethod
    def of(cls, annotations: Sequence[Annotation], name: str, progress: Progress = silent) -> "TaggedSentences":
        def gathered(parts: Iterable[Sequence[str]]) -> Iterable[Sequence[str]]:
            for done, each in enumerate(parts):
                progress(done / len(annotations), "Collecting tags")
                yield each

        forms, form_ids = numbered(chain.from_iterable(gathered(each.words for each in annotations)))
        tags, tag_ids = numbered(chain([UNTAGGED], chain.from_iterable(gathered(each.tags for each in annotations))))
        if len(tags) == 1:
            raise StudioError(
                f"“{name}” has no part-of-speech tags. Use CoNLL-U, word/TAG text or a treebank, such as the "
                "library's Brown or MASC."
            )
        words, of_forms = numbered(normalize_forms(forms.words, lower=False))
        lengths = np.fromiter(chain.from_iterable(each.lengths for each in annotations), np.int64)
        return cls(name, words, Vocabulary(tags.words[1:]), of_forms[form_ids], tag_ids[1:] + ABSENT, offsets(lengths))

    @classmethod
    def from_stored(cls, value: object) -> "TaggedSentences":
        stored = record(value, ("name", "words", "tags", "word_ids", "tag_ids", "starts"))
        words, tags = (Vocabulary(exactly(stored[key], str).split("\n")) for key in ("words", "tags"))
        word_ids = vector(stored["word_ids"], np.int32, below=len(words))
        tag_ids = vector(stored["tag_ids"] - ABSENT, np.int32, len(word_ids), len(tags) - ABSENT) + ABSENT
        starts = vector(stored["starts"], np.int64)
        require(starts[0] == 0 and starts[-1] == len(word_ids) and (np.diff(starts) > 0).all(), "sentences overlap")
        return cls(exactly(stored["name"], str), words, tags, word_ids, tag_ids, starts)

    @cached_property
    def stored(self) -> dict[str, Any]:
        """As a workspace keeps it."""
        names = {"name": self.name, "words": "\n".join(self.words.words), "tags": "\n".join(self.tags.words)}
        return names | {"word_ids": self.word_ids, "tag_ids": self.tag_ids, "starts": self.starts}

    def __len__(self) -> int:
        return len(self.starts) - 1

    def sentence(self, number: int) -> list[str]:
        return [self.words.words[word] for word in self.word_ids[self.starts[number] : self.starts[number + 1]]]

    def select(self, wanted: Flags) -> "TaggedSentences":
        lengths = np.diff(self.starts)
        kept = np.repeat(wanted, lengths)
        return replace(self, word_ids=self.word_ids[kept], tag_ids=self.tag_ids[kept], starts=offsets(lengths[wanted]))

    def split(self, share: float) -> tuple["TaggedSentences", "TaggedSentences"]:
        """The sentences to train on, and about `share` of them, evenly spread, to test on."""
        held_out = np.diff(np.floor(np.arange(len(self) + 1) * share + 1e-9)) > 0
        return self.select(~held_out), self.select(held_out)
