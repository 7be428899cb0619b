"""Entropy, cross-entropy and perplexity."""

import math
from collections.abc import Sequence

from nlpstudio.core.exercises.dice import Dice
from nlpstudio.core.exercises.question import Exercise, Part, Passage, Slip, Solution
from nlpstudio.core.lm.explanation import explain_probability
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.ngram_model import NgramModel
from nlpstudio.core.lm.recipes import Recipe
from nlpstudio.core.lm.sentences import ScoredSentence, score_sentence
from nlpstudio.core.lm.stream import Conventions
from nlpstudio.core.working import Formula, joined
from nlpstudio.model.exercises.topics.common import grid_of
from nlpstudio.model.exercises.topics.toy_text import CONVENTIONS, ToyCorpus, counts_of, with_markers

_OUTCOMES = ("sun rain wind snow", "tea milk juice water", "bus train tram bike", "red blue green gold")
_SHARES = 16


def draw_perplexity(dice: Dice) -> Exercise:
    """Of a short sentence under an add-one model."""
    corpus = ToyCorpus.draw(dice)
    model = corpus.model(Recipe("add-one", 2))
    words = [dice.pick(corpus.sentences)[place] for place in (0, 1, -1)]
    sentence = score_sentence(model, words)
    statement: Passage = [
        corpus.grid(),
        CONVENTIONS,
        f"Use a bigram model with add-one smoothing. The test text is {with_markers(words)}.",
    ]
    groundwork = []
    for token in range(len(sentence.tokens)):
        title, *working = explain_probability(model, sentence.history(token), sentence.stream.item(token + 1))
        groundwork += [title, next(block for block in working if isinstance(block, Formula))]
    return perplexity(sentence, statement, groundwork)


def perplexity(sentence: ScoredSentence, statement: Passage, groundwork: Passage = ()) -> Exercise:
    """The statement must be enough to find each token's probability."""
    size = len(sentence.tokens)
    bits = float(sentence.bits.sum())
    entropy = bits / size
    entropy_slips = [*_log_slips(entropy), Slip(bits, "That is the total. Divide it by the number of tokens.")]
    perplexity_slips = [
        Slip(2 ** (entropy * math.log(2)), "The bases differ: the log is natural, but the power is of 2."),
        Slip(math.exp(entropy), "The bases differ: the log is to base 2, but the power is of e."),
        Slip(2**-entropy, "That is the inverse. Perplexity is never below 1."),
    ]
    if size > 1:
        too_few = "That divides by one token too few. Every token that is predicted counts."
        entropy_slips.append(Slip(bits / (size - 1), too_few))
        perplexity_slips.append(Slip(2 ** (bits / (size - 1)), too_few))
    logs = sentence.probabilities.tolist()
    parts = [
        Part(
            "What is the cross-entropy of the test text, in bits per predicted token?",
            Solution(entropy).minding(entropy_slips),
            "Take −log₂ of each token's probability, and average them.",
            [
                joined(logs, "−", bits, lead="−", term="log_2 #a", unit="bits", bold=False),
                Formula(r"H = \frac{#bits}{#n} = #result bits", bits=bits, n=size, result=entropy),
            ],
        ),
        Part(
            "What is its perplexity?",
            Solution(2**entropy).minding(perplexity_slips),
            "Perplexity is 2 to the power of the cross-entropy.",
            [Formula("perplexity = 2^H = 2^{#H} = #result", H=entropy, result=2**entropy)],
        ),
    ]
    return Exercise("Perplexity", statement, parts, groundwork)


def draw_entropy(dice: Dice) -> Exercise:
    """Each distribution is the unigram model of 16 words, so P's entropy is the mean surprisal of its own text."""
    words = dice.pick(_OUTCOMES).split()
    true_counts = dice.split(_SHARES, len(words))
    model_counts = true_counts
    while model_counts == true_counts:
        model_counts = dice.some(dice.pick([(8, 4, 2, 2), (8, 4, 3, 1), (6, 4, 4, 2)]), len(words))
    true_text, model_text = (_repeated(words, counts) for counts in (true_counts, model_counts))
    true, model = _unigrams(true_text), _unigrams(model_text)

    def part(prompt: str, name: str, used: LanguageModel, hint: str, more: Sequence[Slip] = ()) -> Part:
        bits = _mean_bits(used, true_text)
        terms = zip(*(score_sentence(each, words).probabilities.tolist() for each in (true, used)), strict=True)
        working = joined(list(terms), "−", bits, lead=f"{name} = −", term="#a log_2 #b", unit="bits")
        return Part(prompt, Solution(bits).minding([*_log_slips(bits), *more]), hint, [working])

    statement: Passage = [
        "The next word has the true distribution P, and a model gives it the distribution Q. Use logs to base 2.",
        grid_of(
            ["Word", *words],
            ["P", *(f"{count}/{_SHARES}" for count in true_counts)],
            ["Q", *(f"{count}/{_SHARES}" for count in model_counts)],
        ),
    ]
    swapped = Slip(_mean_bits(true, model_text), "P and Q are swapped: the weights are P's, and the logs are Q's.")
    parts = [
        part("What is the entropy H(P), in bits?", "H(P)", true, "Add up −P(w) × log₂ P(w) over the words."),
        part("What is the cross-entropy H(P, Q), in bits?", "H(P, Q)", model, "Add up −P(w) × log₂ Q(w).", [swapped]),
    ]
    return Exercise("Entropy", statement, parts)


def entropy_of(words: Sequence[str], probabilities: Sequence[float]) -> Exercise:
    """Of a distribution that a view shows."""
    bits = abs(sum(each * math.log2(each) for each in probabilities))
    terms = [(each, each) for each in probabilities]
    part = Part(
        "What is its entropy, in bits?",
        Solution(bits).minding(_log_slips(bits)),
        "Add up −P(w) × log₂ P(w) over the words.",
        [joined(terms, "−", bits, lead="H = −", term="#a log_2 #b", unit="bits")],
    )
    return Exercise(
        "Entropy", ["The next word has this distribution.", grid_of(["Word", *words], ["P", *probabilities])], [part]
    )


def _log_slips(bits: float) -> list[Slip]:
    return [
        Slip(bits * math.log(2), "That is with natural logs. Bits need logs to base 2."),
        Slip(bits * math.log10(2), "That is with logs to base 10. Bits need logs to base 2."),
        Slip(-bits, "The minus sign is missing: each log is negative, and the result is not."),
    ]


def _repeated(words: Sequence[str], counts: Sequence[int]) -> list[str]:
    return [word for word, count in zip(words, counts, strict=True) for _ in range(count)]


def _unigrams(text: Sequence[str]) -> NgramModel:
    return NgramModel(counts_of([text], 1, Conventions(unknown=False, end_marker=False)), 1, Recipe("mle").smoother())


def _mean_bits(model: LanguageModel, text: Sequence[str]) -> float:
    return float(score_sentence(model, text).bits.mean())
