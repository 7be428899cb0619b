"""The built-in model of general English: trigrams of words mixed with trigrams of two sets of word classes."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from nlpstudio.core.arrays import Array, Floats, Ints
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.files import resource
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.packed import PackedModel
from nlpstudio.core.lm.queries import Text
from nlpstudio.core.lm.stream import START

CONTEXT_FILE = resource("spelling/context.npz")
PARTS = ("words", "fine classes", "coarse classes")
NUMBER = "0"  # stands for any token that starts with a digit
OTHER = "⟨other⟩"  # stands for any word that is not listed


class GeneralEnglish(LanguageModel):
    """Its words are in lower case, with punctuation but no quotation marks."""

    name = "General English"
    reach = 3

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._vocabulary = Vocabulary(arrays["vocabulary"].tobytes().decode().split("\n"))
        self._models = [
            PackedModel.from_arrays({key: arrays[f"{part} {key}"] for key in ("words", "costs", "penalties", "sizes")})
            for part in PARTS
        ]
        self.words = self._models[0]
        # By part and word. The first part's classes are the words themselves.
        self._classes, self._emissions = arrays["class of"].astype(np.int32), arrays["emissions"]
        self._weights = arrays["weights"]
        # By word: the words that it is easily typed for, and the channel's probability of that.
        self.confusion_starts, self.confusions = arrays["confusion starts"], arrays["confusions"]
        self.confusion_channels = arrays["confusion channels"]

    @property
    def vocabulary(self) -> Vocabulary:
        return self._vocabulary

    def score(self, text: Text) -> Floats:
        found: Floats = self.probabilities(text.stream)[text.stream != START]
        return found

    def probabilities(self, stream: Ints) -> Floats:
        mixed: Floats = np.einsum("p,ps->s", self._weights, self.parts(stream))  # `@` would wake threads
        return mixed

    def parts(self, stream: Ints) -> Floats:
        """By part and place."""
        classes = self._classes.take(stream, axis=1)
        found: Floats = self._emissions.take(stream, axis=1) * [
            m.score(ids) for m, ids in zip(self._models, classes, strict=True)
        ]
        return found

    def sources(self, history: Ints) -> dict[str, Floats]:
        rows = np.tile(np.append(self.visible(history), np.int32(0)), (len(self._vocabulary), 1))
        rows[:, -1] = np.arange(len(rows))
        ends = self.parts(rows.ravel())[:, rows.shape[1] - 1 :: rows.shape[1]]
        return dict(zip(PARTS, self._weights[:, None] * ends, strict=True))


@cache
def general_english() -> GeneralEnglish:
    with np.load(CONTEXT_FILE) as arrays:
        return GeneralEnglish(arrays)
