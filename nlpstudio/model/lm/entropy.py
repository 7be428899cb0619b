"""Entropy, as yes/no questions and as the length of a code."""

import textwrap
from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np

from nlpstudio.core.arrays import Array, Floats, falling_order
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.errors import StudioError
from nlpstudio.core.huffman import HuffmanTree, huffman_tree
from nlpstudio.core.lm.boundaries import opens_sentence
from nlpstudio.core.lm.coding import decode, encode
from nlpstudio.core.lm.sentences import ScoredSentence, score_sentence
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import counted, number, probability, quoted
from nlpstudio.core.working import Block, Formula, Heading, Value, Working
from nlpstudio.model.lm.captions import Captioned
from nlpstudio.model.lm.scores import score_model
from nlpstudio.model.lm.sentence import explain_surprisal
from nlpstudio.model.lm.training import Setup, train_model

_MOST_TERMS = 12  # of a sum that is written out


@dataclass(frozen=True, eq=False, repr=False)
class Questions(Captioned):
    """The best tree of yes/no questions for the next word. Its things are the nodes, and its rows the leaves."""

    context: str  # as typed, or the example
    tree: HuffmanTree
    words: Phrases

    def name(self, node: int) -> str:
        """A leaf's word, or how many words are under another node."""
        if node < self.tree.outcomes:
            return self.words.item(node)
        return counted(self.tree.sizes.item(node), "other")

    def has(self, thing: int) -> bool:
        return 0 <= thing < len(self.tree.weights)

    def working_for(self, thing: int) -> Working:
        answers = ", ".join("yes" if bit == "1" else "no" for bit in self.tree.code(thing)) or "none"
        p = self.tree.weights.item(thing)
        return [
            Heading(f"{quoted(self.name(thing))}: {counted(self.tree.depths.item(thing), 'question')}"),
            f"Answers: {answers}.",
            explain_surprisal(p),
            *self.working,
        ]


def questions(setup: Setup, context: str | None, progress: Progress) -> Questions:
    """After a context, or after an example."""
    trained = train_model(setup, progress)
    trained.refuse_gaps()
    model = trained.model
    if context is None:
        context = trained.divided.context
    tokens = setup.split.tokens(context)
    history = model.history(tokens, at_start=not tokens or opens_sentence(context))
    distribution = model.distribution(history)
    if not distribution.any():
        raise StudioError("The model gives every word probability 0 here.")

    ranked = falling_order(distribution)[: np.count_nonzero(distribution)]
    probabilities = distribution[ranked]
    words = Phrases(model.vocabulary, (ranked,))
    tree = huffman_tree(probabilities)
    entropy = float((probabilities * np.abs(np.log2(probabilities))).sum())
    columns = (
        Column("Next", words),
        Column("P", probabilities, probability),
        Column("Depth", tree.depths[: tree.outcomes], number),
    )
    working: Working = [
        Heading("Entropy"),
        "Entropy is how unsure the model is of what comes next: its mean surprisal, in bits.",
        _explain_sum("H = −Σ_w P(w) log_2 P(w)", "(−log_2 #p)", probabilities, probabilities, entropy, "bits"),
        Heading("Questions needed"),
        "Suppose that you guess what comes next by yes/no questions. In Huffman's tree, each question halves the "
        "probability as nearly as it can. The mean number of questions is",
        _explain_sum("Σ_w P(w) depth(w)", "#p", probabilities, tree.depths, tree.mean_depth, "questions"),
        "No tree can average less than H, and the best is always within one question of it.",
    ]
    after = f" after “{' '.join(model.spell(history))}”" if len(history) else ""
    caption = trained.caption(f"Yes/no questions for the {setup.split.unit}{after}: entropy {number(entropy)} bits")
    return Questions(context, tree, words, columns=columns, working=working, caption=caption)


def _explain_sum(symbols: str, factor: str, probabilities: Floats, factors: Array, result: float, unit: str) -> Formula:
    """A sum of each word's probability times a `factor`, in which #p is its entry in `factors`."""
    if len(probabilities) > _MOST_TERMS:
        return Formula(f"{symbols} = #result {unit}", result=result)
    values: dict[str, Value] = {"result": result}
    terms = []
    for place, letter in enumerate(ascii_lowercase[: len(probabilities)]):
        values[f"w{letter}"] = probabilities.item(place)
        values[f"p{letter}"] = factors.item(place)
        terms.append(f"#w{letter} × {factor.replace('#p', f'#p{letter}')}")
    return Formula(f"{symbols} = {' + '.join(terms)} = #result {unit}", **values)


@dataclass(frozen=True, eq=False, repr=False)
class Compression(Captioned):
    """A sentence through an arithmetic coder and back."""

    text: str  # as typed, or the example
    sentence: ScoredSentence
    lows: Floats  # by token: where its part of the interval starts
    highs: Floats

    def working_for(self, thing: int) -> Working:
        sentence = self.sentence
        return [
            Heading(f"“{sentence.tokens[thing]}”"),
            f"It keeps the part from {self.lows[thing]:.6f} to {self.highs[thing]:.6f}, as wide as its probability.",
            explain_surprisal(sentence.probabilities.item(thing)),
            *self.working,
        ]


def compression(setup: Setup, text: str | None, progress: Progress) -> Compression:
    """Of a sentence, or of an example."""
    scores = score_model(setup, part(progress, 0, 0.4))
    scores.trained.refuse_gaps()
    model = scores.trained.model
    if text is None:
        text = scores.trained.divided.sentence
    words = setup.split.sentence(text)
    encoding = encode(model, words, part(progress, 0.4, 0.7))
    decoded = setup.split.joined(decode(model, encoding.bits, progress=part(progress, 0.7, 1)))
    lows, highs = np.array(encoding.intervals).T

    sentence = score_sentence(model, words)
    size = len(sentence.tokens)
    bits = float(sentence.bits.sum())
    plain_bits = 8 * len(setup.split.joined(words).encode())
    working: list[Block] = [
        Heading(f"The code: {counted(len(encoding.bits), 'bit')}"),
        "Arithmetic coding narrows the interval from 0 to 1 by each token's probability. "
        "The code is a binary fraction inside what is left:",
        " ".join(textwrap.wrap(encoding.bits, 8)),
        f"Decoded again: “{decoded}”. As UTF-8 it would take {plain_bits:,} bits.",
        Heading("Cross-entropy × length"),
        Formula("H × N = #H × #N = #result bits", H=bits / size, N=size, result=bits),
        "The code is never shorter than that, and at most two bits longer.",
    ]
    if scores.evaluation:
        entropy = scores.evaluation.cross_entropy
        working.append("A typical test sentence of this length would take")
        working.append(Formula("H × N = #H × #N = #result bits", H=entropy, N=size, result=entropy * size))
    columns = (
        Column("Token", Phrases.of(sentence.tokens)),
        Column("Bits", sentence.bits, "{:.2f}".format, bar=True),
        Column("So far", np.cumsum(sentence.bits), "{:.2f}".format),
    )
    caption = scores.trained.caption(f"Arithmetic coding of a sentence in {counted(len(encoding.bits), 'bit')}")
    return Compression(text, sentence, lows, highs, columns=columns, working=working, caption=caption)
