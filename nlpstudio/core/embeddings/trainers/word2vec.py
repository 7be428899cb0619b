"""Skip-gram and CBOW: a turn is a stretch of text."""

from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Array, Flags, Floats, Ints, offsets
from nlpstudio.core.embeddings.settings import CBOW, HIERARCHICAL, TrainingSettings
from nlpstudio.core.embeddings.trainers.sampling import Sampler
from nlpstudio.core.embeddings.trainers.trainer import PROBES, TrainingText, random_rows
from nlpstudio.core.embeddings.trainers.updates import Paths, train_batch
from nlpstudio.core.huffman import huffman_tree
from nlpstudio.core.simd import padded_zeros

_TOKENS_A_TURN = 10_000
_TOKENS_A_PROBE = 100  # the loss is followed on stretches of this length, from all over the text


def question_losses(dots: Floats, answers: Array) -> Floats:
    """-ln of the probability that sigmoid(dot) gives the right answer."""
    losses: Floats = np.logaddexp(0, np.where(answers, -dots, dots))
    return losses


class Word2Vec:
    def __init__(self, text: TrainingText, settings: TrainingSettings) -> None:
        self._settings, self._tokens, self._sampler = settings, len(text.sentences.ids), Sampler(text, settings)
        self._cbow, words, random = settings.model == CBOW, len(text.kept), np.random.default_rng(settings.seed)
        self._paths = Paths.through(huffman_tree(text.counts * 1.0)) if settings.objective == HIERARCHICAL else None
        self._inputs = random_rows(words, settings.dimensions, random)
        self._outputs = padded_zeros(words - bool(self._paths), settings.dimensions)
        self.parameters = (words + len(self._outputs)) * settings.dimensions
        self.turns_an_epoch = -(-self._tokens // _TOKENS_A_TURN)
        # Each epoch takes the stretches in a new order, lest the end of the corpus have the last word.
        self._stretches = np.concatenate([random.permutation(self.turns_an_epoch) for _ in range(settings.epochs)])
        self._seeds = random.integers(2**63, size=len(self._stretches))
        # word2vec's rate falls in a straight line. Keeping it up for longer learns more from the same passes.
        self._rates = settings.rate * (1 - np.linspace(0, 1, len(self._stretches) + 1) ** 2)

    def take(self, turn: int) -> None:
        first = self._stretches.item(turn) * _TOKENS_A_TURN
        batch = self._sampler.draw(first, min(first + _TOKENS_A_TURN, self._tokens), self._seeds.item(turn))
        rates = self._rates.item(turn), self._rates.item(turn + 1)
        train_batch(self._inputs, self._outputs, batch, self._paths, rates, cbow=self._cbow)

    def loss(self) -> float:
        contexts, sizes, questions, answers, asked = self._probes
        if not len(sizes):
            return 0.0
        hidden = np.add.reduceat(self._inputs[contexts], offsets(sizes)[:-1]) / sizes[:, None].astype(np.float32)
        dots = np.einsum("pd,pkd->pk", hidden, self._outputs[questions])
        return float(question_losses(dots, answers).sum(where=asked) / len(sizes))

    def matrix(self) -> Floats:
        return self._inputs[:, : self._settings.dimensions]

    @cached_property
    def _probes(self) -> tuple[Ints, Ints, Ints, Flags, Flags]:
        """Of some predictions: all their input words, how many each has, its questions, answers, and which count."""
        contexts: list[list[int]] = []
        targets, random = [], np.random.default_rng(0)
        step = max(self._tokens * _TOKENS_A_PROBE // PROBES, _TOKENS_A_PROBE)
        for first in range(0, self._tokens, step):
            batch = self._sampler.draw(first, min(first + _TOKENS_A_PROBE, self._tokens), int(random.integers(2**63)))
            for centre, window in enumerate(batch.windows.tolist()):
                if others := [batch.words.item(place) for place in range(*window) if place != centre]:
                    contexts.append(others if self._cbow else [others[random.integers(len(others))]])
                    targets.append(batch.targets[centre])
        questions: Ints = np.array(targets or np.zeros((0, 1)), np.int64)
        if self._paths:
            words, bits = questions[:, :1], np.arange(self._paths.nodes.shape[1])
            answers, asked = self._paths.codes[words] >> bits & 1 > 0, bits < self._paths.lengths[words]
            questions = self._paths.nodes[words[:, 0]]
        else:
            answers = np.arange(questions.shape[1]) == 0
            asked = answers | (questions != questions[:, :1])
        flat = np.array([word for context in contexts for word in context], np.int64)
        return flat, np.array([len(context) for context in contexts], np.int64), questions, answers, asked
