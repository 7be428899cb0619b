"""How often a tagger is right."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Flags, Ints
from nlpstudio.core.corpus.vocabulary import ABSENT, Vocabulary, numbered
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.syntax.tagging.model import TrainedHmm
from nlpstudio.core.syntax.tagging.sentences import TaggedSentences
from nlpstudio.core.syntax.tagging.viterbi import tag_text


@dataclass(frozen=True)
class Score:
    right: int
    total: int

    @property
    def share(self) -> float | None:
        return self.right / self.total if self.total else None

    def __str__(self) -> str:
        return f"{self.right / self.total:.2%}" if self.total else "–"


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The arrays are by scored token. A word that the text gives no tag is not scored."""

    text: TaggedSentences
    tags: Vocabulary  # the model's, then any that only the text has
    tokens: Ints
    true: Ints
    guessed: Ints
    unknown: Flags
    commonest: Ints  # the tag that the word had most often in training, or the commonest tag of rare words

    @property
    def scores(self) -> dict[str, Score]:
        right = self.true == self.guessed
        parts = {"all": right, "known": right[~self.unknown], "unknown": right[self.unknown]}
        parts["baseline"] = self.true == self.commonest
        return {name: Score(int(each.sum()), len(each)) for name, each in parts.items()}

    @property
    def confusion(self) -> Ints:
        """By true tag and guessed tag."""
        size = len(self.tags)
        return np.bincount(self.true * size + self.guessed, minlength=size * size).reshape(size, size)

    def sentence_of(self, token: int) -> int:
        return int(self.text.starts.searchsorted(token, side="right")) - 1


def evaluate(model: TrainedHmm, text: TaggedSentences, progress: Progress = silent) -> Evaluation:
    guessed = tag_text(model, text.words.words, text.word_ids, text.starts, progress)
    tags, ids = numbered([*model.tags.words, *text.tags.words])
    tokens = np.flatnonzero(text.tag_ids != ABSENT)
    words = model.words.ids(text.words.words)[text.word_ids[tokens]]
    used, used_tags, _ = model.counts.uses[:, np.argsort(-model.counts.uses[2], kind="stable")]
    commonest = np.full(len(model.words) + 1, model.suffixes.prior.argmax())
    known, firsts = np.unique(used, return_index=True)
    commonest[known] = used_tags[firsts]
    true = ids[len(model.tags) + text.tag_ids[tokens]]
    return Evaluation(text, tags, tokens, true, guessed[tokens], words == ABSENT, commonest[words])
