"""One split and one vocabulary, on which n-gram, neural and word2vec models can be compared."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Ints, falling_order, tally
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.embeddings.neural.networks import Examples, FeedForward, Network, Recurrent
from nlpstudio.core.embeddings.settings import LIMITS, check_limits
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.experiment import Experiment
from nlpstudio.core.lm.stream import MARKERS, as_stream

RARE = "⟨rare word⟩"  # no token has a space in it
NEURAL_LIMITS = {
    "tokens": (1000, 2_000_000),
    "words": (10, 20_000),
    "dimensions": (2, 300),
    "hidden": (2, 500),
    "context": (1, 5),
    "epochs": (1, 100),
    "seed": LIMITS["seed"],
}
_LONGEST_SENTENCE = 200
_SET_ASIDE = 0.2  # half to choose when to stop, and half to test


@dataclass(frozen=True)
class NeuralSettings:
    tokens: int = 200_000  # about so many are drawn from the text, by whole sentences
    words: int = 3000  # the commonest; the rest become RARE for every model alike
    dimensions: int = 100
    hidden: int = 100
    context: int = 3  # the words that the NNLM and Kneser-Ney see
    epochs: int = 4
    seed: int = 1

    def __post_init__(self) -> None:
        check_limits(self, NEURAL_LIMITS)


class Bench:
    def __init__(self, sentences: Sentences, settings: NeuralSettings) -> None:
        self.settings = settings
        sentences = _chopped(sentences)
        if len(sentences.ids) > settings.tokens:
            sentences = sentences.split(settings.tokens / len(sentences.ids), settings.seed)[1]
        if len(sentences) < 3:
            raise StudioError("It takes three sentences to train, tune and test a model. Open a longer text.")
        training, rest = sentences.split(max(_SET_ASIDE, 2 / len(sentences)), settings.seed)
        counts = tally(training.ids, len(sentences.vocabulary))
        # Words seen once are made rare too, so that the models learn how often to expect a new word.
        kept = falling_order(counts)[: min(settings.words, max(np.count_nonzero(counts > 1), 2))]
        kept = kept[counts[kept] > 0]
        vocabulary, ids = Vocabulary((*sentences.vocabulary.subset(kept).words, RARE)), np.full(len(counts), len(kept))
        ids[kept] = np.arange(len(kept))
        parts = [
            Sentences(vocabulary, ids[each.ids].astype(np.int32), each.starts)
            for each in (training, *rest.split(0.5, settings.seed))
        ]
        self.experiment = Experiment(parts[0], parts[1], parts[2])
        self.vocabulary = self.experiment.vocabulary  # the markers, the kept words, then RARE if it occurs
        self.training, self.held_out, self.test = (
            Examples.of(as_stream(each, self.vocabulary), settings.context) for each in parts
        )
        self._counts: Ints = tally(self.training.targets, len(self.vocabulary))
        self._rows = len(MARKERS) + np.arange(len(kept))

    def networks(self) -> list[Network]:
        """Untrained."""
        settings, random = self.settings, np.random.default_rng(self.settings.seed)
        sizes = self._counts, settings.dimensions, settings.hidden
        return [FeedForward(*sizes, settings.context, random), Recurrent(*sizes, random)]

    def vectors(self, network: Network) -> WordVectors:
        rows = self._rows
        return WordVectors(self.vocabulary.subset(rows), network.weights["vectors"][rows], self._counts[rows])


def _chopped(sentences: Sentences) -> Sentences:
    """A text without full stops must still be split and drawn from."""
    cuts = np.arange(0, len(sentences.ids), _LONGEST_SENTENCE)
    cuts = cuts[sentences.lengths[sentences.starts.searchsorted(cuts, side="right") - 1] > _LONGEST_SENTENCE]
    starts = np.sort(np.concatenate([sentences.starts, cuts]))
    return Sentences(sentences.vocabulary, sentences.ids, starts[np.diff(starts, prepend=-1) > 0])
