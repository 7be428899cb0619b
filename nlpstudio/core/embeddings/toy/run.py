"""The textbook forms of skip-gram, CBOW and GloVe, as frames to step through."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Floats
from nlpstudio.core.embeddings.settings import CBOW, GLOVE, HIERARCHICAL, TrainingSettings
from nlpstudio.core.embeddings.toy.frames import X_MAX, Frame, Stage, ToyText, Update, Vectors, learn, scattered
from nlpstudio.core.embeddings.trainers.glove import weighting
from nlpstudio.core.embeddings.trainers.sampling import noise_distribution
from nlpstudio.core.embeddings.trainers.word2vec import question_losses
from nlpstudio.core.huffman import HuffmanTree, huffman_tree

_RATE, _GLOVE_RATE = 0.5, 0.25  # far above the usual, so that a step can be seen


@dataclass(frozen=True, eq=False)
class ToyRun:
    """Of the settings it uses the model, objective, window, num_skips, negatives, epochs and seed."""

    text: ToyText
    settings: TrainingSettings

    @cached_property
    def tree(self) -> HuffmanTree | None:
        hierarchical = self.settings.objective == HIERARCHICAL and self.settings.model != GLOVE
        return huffman_tree(self.text.counts * 1.0) if hierarchical else None

    @cached_property
    def noise(self) -> Floats:
        return noise_distribution(self.text.counts)

    @cached_property
    def frames(self) -> tuple[Frame, ...]:
        random, words = np.random.default_rng(self.settings.seed), len(self.text.words)
        vectors = Vectors(scattered(words, 0.9, random), scattered(words - bool(self.tree), 0.7, random))
        return tuple((self._glove if self.settings.model == GLOVE else self._word2vec)(vectors, random))

    @cached_property
    def reaches(self) -> list[float]:
        """By frame: a bound on the coordinates so far. It grows in jumps, so that a picture seldom rescales."""
        reach, reaches = 1.0, []
        for frame in self.frames:
            if frame.update and frame.stage is Stage.SCORE:
                after = frame.update.after
                while max(np.abs(after.inputs[:, :2]).max(), np.abs(after.outputs[:, :2]).max()) > reach:
                    reach *= 1.25
            reaches.append(reach)
        return reaches

    def _rate(self, epochs_done: int) -> float:
        first = _GLOVE_RATE if self.settings.model == GLOVE else _RATE
        return round(first * (1 - epochs_done / self.settings.epochs), 2)

    def _word2vec(self, vectors: Vectors, random: np.random.Generator) -> Iterator[Frame]:
        settings, rows = self.settings, self.text.rows
        cbow = settings.model == CBOW
        yield Frame(Stage.START, vectors)
        for epoch, centre in np.ndindex(settings.epochs, len(rows)):
            chosen = context = self.text.context(centre, settings.window)
            if not cbow and settings.num_skips and settings.num_skips < len(context):
                chosen = tuple(sorted(random.choice(context, settings.num_skips, replace=False).tolist()))
            yield (frame := Frame(Stage.WINDOW, vectors, epoch + 1, centre, context, chosen))
            yield replace(frame, stage=Stage.PAIRS)
            for given, target in [(context, centre)] if cbow else [((centre,), place) for place in chosen]:
                inputs = tuple(rows[place] for place in given)
                update = self._predict(vectors, inputs, rows[target], self._rate(epoch), random)
                for stage in (Stage.LOOKUP, *[Stage.AVERAGE] * cbow, Stage.QUESTIONS, Stage.SCORE, Stage.MOVE):
                    vectors = update.after if stage is Stage.MOVE else update.before
                    yield replace(frame, stage=stage, vectors=vectors, target=target, update=update)

    def _predict(
        self, vectors: Vectors, inputs: tuple[int, ...], word: int, rate: float, random: np.random.Generator
    ) -> Update:
        if self.tree:
            outputs = tuple(node - self.tree.outcomes for node in self.tree.path(word)[:-1])
            wanted = np.array([float(bit) for bit in self.tree.code(word)])
        else:
            chances = self.noise * (np.arange(len(self.noise)) != word)
            count = min(self.settings.negatives, len(chances) - 1)
            outputs = word, *random.choice(len(chances), count, replace=False, p=chances / chances.sum()).tolist()
            wanted = 1.0 * (np.arange(len(outputs)) == 0)
        hidden = vectors.inputs[list(inputs)].mean(axis=0)
        dots = vectors.outputs[list(outputs)] @ hidden
        got = (1 + np.tanh(dots / 2)) / 2  # the sigmoid, in a form that cannot overflow
        steps, loss = rate * (wanted - got), float(question_losses(dots, wanted).sum())
        after = learn(vectors, inputs, outputs, steps)
        return Update(inputs, hidden, outputs, dots, wanted, got, rate, steps, loss, vectors, after)

    def _glove(self, plain: Vectors, random: np.random.Generator) -> Iterator[Frame]:
        rows, table = self.text.rows, np.zeros((len(self.text.words),) * 2)
        vectors = Vectors(*(np.pad(each, ((0, 0), (0, 1))) for each in (plain.inputs, plain.outputs)))
        yield Frame(Stage.START, vectors, table=table)
        for centre in range(len(rows)):
            context, table = self.text.context(centre, self.settings.window), table.copy()
            for place in context:
                table[rows[centre], rows[place]] += 1 / abs(place - centre)
            yield Frame(Stage.COUNT, vectors, 0, centre, context, context, table=table)
        yield Frame(Stage.WEIGH, vectors, table=table)
        weights = weighting(table, X_MAX)
        for epoch in range(1, self.settings.epochs + 1):
            for i, j in random.permutation(np.argwhere(table)).tolist():
                update = _fit(vectors, i, j, table[i, j], weights[i, j], self._rate(epoch - 1))
                yield Frame(Stage.SCORE, vectors, epoch, update=update, table=table)
                yield Frame(Stage.MOVE, vectors := update.after, epoch, update=update, table=table)


def _fit(vectors: Vectors, i: int, j: int, count: float, weight: float, rate: float) -> Update:
    word, context = vectors.inputs[i], vectors.outputs[j]
    dots, wanted = np.array([word[:2] @ context[:2]]), np.log([count])
    got = dots + word[2] + context[2]
    steps = rate * weight * (wanted - got)
    after = learn(vectors, (i,), (j,), steps)
    after.inputs[i, 2] += steps[0]
    after.outputs[j, 2] += steps[0]
    return Update(
        (i,), word[:2], (j,), dots, wanted, got, rate, steps, weight * (got - wanted).item() ** 2, vectors, after
    )
