"""Cross-entropy and perplexity on test sentences."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.queries import Text
from nlpstudio.core.lm.stream import (
    END,
    MARKERS,
    START,
    UNKNOWN,
    Conventions,
    model_ids,
    stream_bounds,
    translated_stream,
)
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.progress import Progress, part, silent, slices

_TOKENS_A_PIECE = 1 << 15
_MOST_REMEMBERED = 1_500_000  # tokens: their matches take some 200 bytes each
_EXAMPLES = 5

_Sums = tuple[int, int, float, float, int, list[int]]  # an `Evaluation` of one piece, with places for examples


@dataclass(frozen=True)
class Evaluation:
    """Scores over words and sentence ends. An unknown word is scored as the unknown marker."""

    tokens: int
    unknown: int
    bits: float  # the sum of -log2 p
    known_bits: float  # the same, leaving out the unknown words
    impossible: int  # tokens with probability 0
    impossible_examples: tuple[tuple[str, ...], ...]  # the first few such n-grams

    @property
    def cross_entropy(self) -> float:
        return self.bits / self.tokens

    @property
    def perplexity(self) -> float:
        return float(2**self.cross_entropy)

    @property
    def perplexity_without_unknown(self) -> float:
        known = self.tokens - self.unknown  # with no end marker, there may be none
        return float(2 ** (self.known_bits / known)) if known else math.inf

    @property
    def unknown_rate(self) -> float:
        return self.unknown / self.tokens

    def remarks(self) -> list[str]:
        examples = ", ".join(f"“{' '.join(gram)}”" for gram in self.impossible_examples[:3])
        remark = f"{self.impossible:,} of {self.tokens:,} test tokens have probability 0, as in {examples}."
        return [f"Perplexity is infinite: {remark}"] if self.impossible else []


class Examination:
    """Test sentences made ready for the models of one vocabulary. Scoring them a second time is quick."""

    def __init__(self, sentences: Sentences, vocabulary: Vocabulary, conventions: Conventions) -> None:
        self.sentences = sentences
        self._unscored = conventions.unscored
        self._translation, self._bounds = model_ids(vocabulary, sentences.vocabulary.words), stream_bounds(sentences)
        cuts = np.append(np.arange(0, self._bounds[-1], _TOKENS_A_PIECE), self._bounds[-1])
        self._cuts = np.unique(np.searchsorted(self._bounds, cuts)).tolist()  # each piece's first sentence
        self._texts: dict[int, Text] = {}

    def evaluate(self, models: Sequence[LanguageModel], progress: Progress = silent) -> list[Evaluation]:
        """All the models score a piece before the next is taken up, so that they share its matches."""

        def score_all(piece: int) -> list[_Sums]:
            text = self._text(piece)
            return [self._sums(model, text, piece) for model in models]

        # The first piece goes alone, since it makes the tables that the others share.
        opening, pieces = self._text(0), len(self._cuts) - 1
        stages = slices(len(models), 1, part(progress, 0, 1 / pieces), "Scoring")
        firsts = [self._sums(models[number], opening, 0) for number, _ in stages]
        later = (piece + 1 for piece, _ in slices(pieces - 1, 1, part(progress, 1 / pieces, 1), "Scoring"))
        by_model = zip(models, firsts, *in_parallel(score_all, later), strict=True)
        return [self._total(sums, model.reach) for model, *sums in by_model]

    def _text(self, piece: int) -> Text:
        if piece in self._texts:
            return self._texts[piece]
        first, last = self._cuts[piece : piece + 2]
        stream = translated_stream(self.sentences.ids, self.sentences.starts[first : last + 1], self._translation)
        whole_length = int(self._bounds[-1])
        text = Text(stream, self._unscored, whole_length)
        if whole_length <= _MOST_REMEMBERED:
            self._texts[piece] = text
        return text

    def _sums(self, model: LanguageModel, text: Text, piece: int) -> _Sums:
        with np.errstate(divide="ignore"):
            bits, known = -np.log2(model.score(text)), text.words != UNKNOWN
        impossible = np.flatnonzero(np.isinf(bits))
        places = np.flatnonzero(text.is_predicted)[impossible[:_EXAMPLES]] if len(impossible) else impossible
        totals = len(bits), len(bits) - int(known.sum()), float(bits.sum()), float(bits[known].sum())
        return *totals, len(impossible), (places + self._bounds[self._cuts[piece]]).tolist()

    def _total(self, pieces: Sequence[_Sums], order: int) -> Evaluation:
        *totals, places = zip(*pieces, strict=True)
        tokens, unknown, bits, known_bits, impossible = map(sum, totals)
        examples = (self._ngram_at(place, order) for place in [p for some in places for p in some][:_EXAMPLES])
        return Evaluation(tokens, unknown, bits, known_bits, impossible, tuple(dict.fromkeys(examples)))

    def _ngram_at(self, place: int, order: int) -> tuple[str, ...]:
        sentence = int(np.searchsorted(self._bounds, place, side="right")) - 1
        words = [MARKERS[START], *self.sentences.words(sentence), MARKERS[END]]
        return tuple(words[: place - self._bounds[sentence] + 1][-order:])


def evaluate(model: LanguageModel, test: Sentences, progress: Progress = silent) -> Evaluation:
    return Examination(test, model.vocabulary, model.conventions).evaluate([model], progress)[0]
