"""Naive Bayes, and Cohen's kappa."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nlpstudio.core.errors import StudioError
from nlpstudio.core.exercises.dice import Dice
from nlpstudio.core.exercises.question import Exercise, Part, Passage, Slip, Solution
from nlpstudio.core.sentiment.confusion import Confusion
from nlpstudio.core.sentiment.documents import Documents
from nlpstudio.core.sentiment.features import learn_features
from nlpstudio.core.sentiment.models import train_bayes
from nlpstudio.core.sentiment.sparse import Sparse
from nlpstudio.core.wording import quoted
from nlpstudio.core.working import Formula, joined
from nlpstudio.model.exercises.topics.common import grid_of
from nlpstudio.model.sentiment.measure_working import explain_kappa

_CLASSES = "positive", "negative"
_LEANING = ("great fun clever warm", "dull slow weak long")  # by class
_NEUTRAL = "film plot cast"


def draw_bayes(dice: Dice) -> Exercise:
    """Five reviews of three words, and one to classify."""
    leaning = [dice.some(words.split(), 3) for words in _LEANING]
    labels = [0, 0, dice.between(0, 1), 1, 1]
    reviews = [[*dice.some(leaning[label], 2), dice.pick(_NEUTRAL.split() + leaning[1 - label])] for label in labels]
    test = [dice.pick(reviews[0][:2]), dice.pick(reviews[-1][:2])]
    return naive_bayes(reviews, labels, test)


def naive_bayes(reviews: Sequence[Sequence[str]], labels: Sequence[int], test: Sequence[str]) -> Exercise:
    """Every word of `test` is in some review, and no text has a word twice."""
    documents = Documents.from_texts([" ".join(words) for words in (*reviews, test)])
    no_pairs = Sparse(np.zeros(len(documents) + 1, np.int64), np.empty(0, np.int32))
    matrix = replace(learn_features(documents, rich=False), pairs=no_pairs)  # the textbook's features are words alone
    model = train_bayes(matrix, np.arange(len(reviews)), np.array(labels), len(_CLASSES))
    assert model.counts is not None
    features = [next(each for each in range(len(model.features)) if model.features.name(each) == word) for word in test]
    likelihoods = np.exp(model.weights[:, features]).tolist()
    priors = np.exp(model.biases).tolist()
    scores = np.exp(model.scores(matrix, np.array([len(reviews)]))[0]).tolist()
    totals = model.counts.sum(axis=1).tolist()
    size = int(model.counts.any(axis=0).sum())

    def likelihood(label: int, place: int) -> Formula:
        assert model.counts is not None
        return Formula(
            r"P(#w | #label) = \frac{#c + 1}{#C + #V} = #result",
            w=test[place],
            label=_CLASSES[label],
            c=model.counts.item(label, features[place]),
            C=totals[label],
            V=size,
            result=likelihoods[label][place],
        )

    def score(label: int) -> list[Formula]:
        name = _CLASSES[label]
        factors = [priors[label], *likelihoods[label]]
        return [
            Formula(
                r"P(#label) = \frac{#n}{#N} = #p", label=name, n=labels.count(label), N=len(labels), p=priors[label]
            ),
            *(likelihood(label, place) for place in range(len(test))),
            joined(factors, "×", scores[label], lead="score(#label) = ", label=name),
        ]

    count = model.counts.item(0, features[0])
    word_slips = [
        Slip((count + 1) / totals[0], "V is forgotten: the denominator grows too."),
        Slip(count / totals[0], "That is the estimate without smoothing."),
    ]
    posterior = scores[0] / sum(scores)
    share = Formula(r"P = \frac{#a}{#a + #b} = #result", a=scores[0], b=scores[1], result=posterior)
    parts = [
        Part(
            f"What is P({test[0]} | positive)?",
            Solution(likelihoods[0][0]).minding(word_slips),
            "Add 1 to the word's count in the class, and V to the number of words in the class.",
            [f"The positive reviews have {totals[0]} words, and V = {size}.", likelihood(0, 0)],
        ),
        Part(
            "What is the review's score for the positive class: the prior times the words' probabilities?",
            Solution(scores[0]).minding([Slip(math.prod(likelihoods[0]), "The prior is missing.")]),
            "The prior is the class's share of the reviews.",
            score(0),
        ),
        Part(
            "What is the posterior probability that the review is positive?",
            Solution(posterior).minding([Slip(1 - posterior, "That is the probability that it is negative.")]),
            "Find the negative class's score too. The two posteriors add up to 1.",
            [*score(1), share],
        ),
    ]
    statement: Passage = [
        "Train naive Bayes on these reviews, with single words as features and add-one smoothing. "
        "The vocabulary is that of both classes together, and the priors are not smoothed.",
        grid_of(
            ["Review", "Class"],
            *([" ".join(words), _CLASSES[label]] for words, label in zip(reviews, labels, strict=True)),
        ),
        f"The review to classify is {quoted(' '.join(test))}.",
    ]
    return Exercise("Naive Bayes", statement, parts)


def draw_kappa(dice: Dice) -> Exercise:
    """Two annotators who mostly agree."""
    total = dice.pick([20, 25, 40, 50, 100])
    disagreed = dice.split(dice.between(total // 8 + 1, total // 3), 2)
    agreed = [each + 2 for each in dice.split(total - sum(disagreed) - 4, 2)]
    return kappa(Confusion(np.array([[agreed[0], disagreed[0]], [disagreed[1], agreed[1]]])), _CLASSES)


def kappa(confusion: Confusion, names: Sequence[str]) -> Exercise:
    """Rows are the first annotator's labels."""
    if math.isnan(confusion.kappa):
        raise StudioError("Kappa is undefined here: it needs documents that both have labelled, and two labels.")
    observed, chance, total = confusion.accuracy, confusion.chance, confusion.total
    statement: Passage = [
        f"Two annotators, A and B, have labelled the same {total:,} documents.",
        grid_of(
            ["", *(f"B: {name}" for name in names)],
            *([f"A: {name}", *row] for name, row in zip(names, confusion.counts.tolist(), strict=True)),
        ),
    ]
    even = Slip(1 / len(names), "That takes the labels to be equally likely. Use each annotator's own shares.")
    undivided = Slip(observed - chance, "Divide by 1 less the chance agreement.")
    formulas = [block for block in explain_kappa(confusion) if isinstance(block, Formula)]
    parts = [
        Part("On what share do they agree?", Solution(observed), "They agree on the diagonal.", formulas[:1]),
        Part(
            "What agreement would chance give, from each annotator's own shares of the labels?",
            Solution(chance).minding([even]),
            "For each label, multiply A's share by B's. Then add up.",
            formulas[1:2],
        ),
        Part(
            "What is Cohen's kappa?",
            Solution(round(confusion.kappa, 12)).minding([undivided]),
            "It is the agreement beyond chance, over the most that there could be.",
            formulas[2:],
        ),
    ]
    return Exercise("Cohen's kappa", statement, parts)
