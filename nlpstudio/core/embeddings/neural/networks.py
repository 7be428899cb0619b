"""A feed-forward language model (Bengio and others, 2003) and a recurrent one (Mikolov and others, 2010).

Both look up word vectors, make a tanh layer of them, and end in a softmax over the whole vocabulary.
Batches are [step, lane]: a lane is a stretch of text that the recurrent model reads in order.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.lm.stream import START

Weights = dict[str, Floats]
Backward = Callable[[Floats], Weights]  # from the hidden layer's gradient to those of the weights beneath it
_FIRST_SPREAD = 0.02  # of the word vectors: small, so that what they learn soon outweighs it
_SCORED_AT_ONCE = 512


@dataclass(frozen=True, eq=False)
class Examples:
    histories: Ints  # [..., k]: the words before, oldest first, with START for any before the sentence
    targets: Ints

    @classmethod
    def of(cls, stream: Ints, context: int) -> "Examples":
        places = np.flatnonzero(stream != START)
        starts = np.maximum.accumulate(np.where(stream == START, np.arange(len(stream)), 0))
        return cls(
            stream[np.maximum(places[:, None] - np.arange(context, 0, -1), starts[places, None])], stream[places]
        )

    def __len__(self) -> int:
        return self.targets.size

    def take(self, places: Ints) -> "Examples":
        return Examples(self.histories[places], self.targets[places])


class Network:
    name: str
    weights: Weights

    def __init__(self, counts: Ints, dimensions: int, inputs: int, hidden: int, random: np.random.Generator) -> None:
        """`counts` are by word, and `inputs` is how many numbers feed the hidden layer."""
        words = len(counts)
        self.weights = {
            "vectors": random.normal(0, _FIRST_SPREAD, (words, dimensions)),
            "hidden": random.normal(0, inputs**-0.5, (inputs, hidden)),
            "hidden_bias": np.zeros(hidden),
            "output": random.normal(0, _FIRST_SPREAD, (hidden, words)),
            "output_bias": np.log((counts + 0.1) / (counts + 0.1).sum()),  # so it starts as a unigram model
        }
        self.weights = {name: values.astype(np.float32) for name, values in self.weights.items()}

    @property
    def parameters(self) -> int:
        return sum(values.size for values in self.weights.values())

    def order(self, count: int, random: np.random.Generator) -> Ints:
        """The order in which an epoch takes this many examples."""
        raise NotImplementedError

    def hidden(self, histories: Ints, state: Floats | None) -> tuple[Floats, Backward]:
        """The hidden layer at each step and lane. `state` is that layer at the step before the first."""
        raise NotImplementedError

    def gradients(
        self, batch: Examples, state: Floats | None, dropout: Floats | float = 1
    ) -> tuple[float, Weights, Floats]:
        """The mean of -ln p, its gradient, and the state to go on from. `dropout` multiplies the hidden layer."""
        hidden, backward = self.hidden(batch.histories, state)
        kept, right = (hidden * dropout).reshape(len(batch), -1), (np.arange(len(batch)), batch.targets.ravel())
        errors = self._softmax(kept)
        loss = -float(np.log(errors[right].clip(1e-30)).mean())
        errors[right] -= 1
        gradients = backward((errors @ self.weights["output"].T).reshape(hidden.shape) * dropout / len(batch))
        gradients |= {"output": (kept.T / len(batch)) @ errors, "output_bias": errors.mean(axis=0)}
        return loss, gradients, hidden[-1]

    def probabilities(self, text: Examples, pause: Callable[[], object] = lambda: None) -> Floats:
        """Of each target, reading the text in order. `pause` is called now and then."""
        found, state = np.empty(len(text)), None
        for first in range(0, len(text), _SCORED_AT_ONCE):
            pause()
            places = np.arange(first, min(first + _SCORED_AT_ONCE, len(text)))
            hidden = self.hidden(text.histories[places, None], state)[0]
            found[places], state = self._softmax(hidden[:, 0])[places - first, text.targets[places]], hidden[-1]
        return found

    def _softmax(self, hidden: Floats) -> Floats:
        scores: Floats = hidden @ self.weights["output"]
        scores += self.weights["output_bias"]
        scores -= scores.max(axis=1, keepdims=True)
        np.exp(scores, out=scores)
        scores *= 1 / scores.sum(axis=1, keepdims=True)
        return scores

    def _beneath(self, words: Ints, inputs: Floats, slopes: Floats) -> Weights:
        """The gradients below the tanh, given that of what goes into it. The vectors of `words` begin each input."""
        inputs, slopes = inputs.reshape(-1, inputs.shape[-1]), slopes.reshape(-1, slopes.shape[-1])
        vectors = np.zeros_like(self.weights["vectors"])
        used = words.size // len(slopes) * vectors.shape[1]
        numbers = words.reshape(-1, 1) * vectors.shape[1] + np.arange(vectors.shape[1])  # flat, for a fast `at`
        np.add.at(vectors.reshape(-1), numbers.ravel(), (slopes @ self.weights["hidden"][:used].T).ravel())
        return {"vectors": vectors, "hidden": inputs.T @ slopes, "hidden_bias": slopes.sum(axis=0)}


class FeedForward(Network):
    """h = tanh(H [the vectors of the last few words] + b)"""

    name = "NNLM"

    def __init__(self, counts: Ints, dimensions: int, hidden: int, context: int, random: np.random.Generator) -> None:
        super().__init__(counts, dimensions, context * dimensions, hidden, random)

    def order(self, count: int, random: np.random.Generator) -> Ints:
        return random.permutation(count)

    def hidden(self, histories: Ints, state: Floats | None) -> tuple[Floats, Backward]:
        inputs = self.weights["vectors"][histories].reshape(*histories.shape[:2], -1)
        sums = inputs.reshape(-1, inputs.shape[-1]) @ self.weights["hidden"] + self.weights["hidden_bias"]
        hidden = np.tanh(sums).reshape(*histories.shape[:2], -1)
        return hidden, lambda gradient: self._beneath(histories, inputs, gradient * (1 - hidden**2))


class Recurrent(Network):
    """h = tanh(H [the last word's vector, the last h] + b). Each sentence starts from h = 0."""

    name = "RNNLM"

    def __init__(self, counts: Ints, dimensions: int, hidden: int, random: np.random.Generator) -> None:
        super().__init__(counts, dimensions, dimensions + hidden, hidden, random)

    def order(self, count: int, random: np.random.Generator) -> Ints:
        return np.roll(np.arange(count), random.integers(count))

    def hidden(self, histories: Ints, state: Floats | None) -> tuple[Floats, Backward]:
        words = histories[..., -1]
        vectors, goes_on = self.weights["vectors"][words], (words != START)[..., None]
        from_word, from_state = np.split(self.weights["hidden"], [vectors.shape[-1]])
        hidden = vectors @ from_word + self.weights["hidden_bias"]
        before = np.zeros_like(hidden)
        for step in range(len(words)):
            if state is not None:
                before[step] = state * goes_on[step]
            state = hidden[step] = np.tanh(hidden[step] + before[step] @ from_state)

        def backward(gradient: Floats) -> Weights:
            """Back through time, as far as the batch goes."""
            slopes, later = np.empty_like(hidden), np.zeros_like(hidden[0])
            for step in reversed(range(len(words))):
                slopes[step] = (gradient[step] + later) * (1 - hidden[step] ** 2)
                later = slopes[step] @ from_state.T * goes_on[step]
            return self._beneath(words, np.concatenate([vectors, before], axis=-1), slopes)

        return hidden, backward
