"""Choosing a correction by the noisy channel."""

import math
from collections.abc import Mapping, Sequence

from nlpstudio.core.errors import StudioError
from nlpstudio.core.exercises.dice import Dice
from nlpstudio.core.exercises.question import Exercise, Part, Passage, Slip, Solution
from nlpstudio.core.wording import quoted
from nlpstudio.core.working import Formula, joined
from nlpstudio.model.exercises.topics.common import grid_of

PRIOR, CHANNEL, CONTEXT = "P(w)", "P(x | w)", "Context"
_TYPOS = {
    "thier": "their thief tier",
    "wrod": "word rod prod",
    "hte": "the hate ate",
    "frm": "from form farm",
    "bery": "very berry bury",
    "stae": "state stay stare",
    "grat": "great grant goat",
    "plase": "please place phase",
    "hors": "horse hours horn",
    "trea": "tree tea treat",
}


def draw(dice: Dice) -> Exercise:
    """Three candidates, of which the commonest is not always the best."""
    typed = dice.pick(list(_TYPOS))
    words = dice.some(_TYPOS[typed].split(), 3)
    while True:
        counts = dice.some([5, 6, 8, 10, 12, 15, 20, 25, 30, 40], 3)
        slips = dice.some([2, 3, 4, 5, 6, 8, 9], 3)
        if len({count * slip for count, slip in zip(counts, slips, strict=True)}) == 3:
            factors = {PRIOR: [count / 1000 for count in counts], CHANNEL: [slip / 100 for slip in slips]}
            return noisy_channel(typed, words, factors)


def noisy_channel(typed: str, words: Sequence[str], factors: Mapping[str, Sequence[float]]) -> Exercise:
    """`factors` has a number for each word, under `PRIOR`, `CHANNEL` and perhaps `CONTEXT`."""
    rows = list(zip(*factors.values(), strict=True))
    scores = [math.prod(row) for row in rows]
    best = scores.index(max(scores))
    total = sum(scores)
    statement: Passage = [
        f"Someone typed x = {quoted(typed)}. Take these to be the only words w that they could have meant.",
        grid_of(["w", *factors], *([word, *row] for word, row in zip(words, rows, strict=True))),
    ]
    if CONTEXT in factors:
        statement = [*statement, "The context is a third factor of each word's score."]

    def likeliest_by(name: str) -> str:
        return words[list(factors[name]).index(max(factors[name]))]

    choice = Part(
        "Which word does the noisy channel model choose?",
        Solution(words[best]).minding(
            [
                Slip(likeliest_by(PRIOR), "That is the commonest word. The channel counts too."),
                Slip(likeliest_by(CHANNEL), "That is the easiest slip. The prior counts too."),
            ]
        ),
        "Multiply each word's numbers, and take the largest product.",
        [
            Formula(f"score(w) = {' × '.join(factors)}"),
            *(
                joined(row, "×", score, lead="score(#w) = ", bold=False, w=word)
                for word, row, score in zip(words, rows, scores, strict=True)
            ),
        ],
    )
    posterior = Part(
        "What is that word's posterior probability P(w | x)?",
        Solution(scores[best] / total).minding([Slip(scores[best], "That is its score. Divide by the sum of all.")]),
        "The posteriors of the candidates add up to 1.",
        [
            joined(scores, "+", total, lead="sum = ", bold=False),
            Formula(
                r"P(w | x) = \frac{#score}{#total} = #result",
                score=scores[best],
                total=total,
                result=scores[best] / total,
            ),
        ],
    )
    is_tied = sum(math.isclose(each, scores[best]) for each in scores) > 1
    if is_tied:
        raise StudioError("The best candidates tie, so there is no one right answer. Choose another word.")
    return Exercise("The noisy channel", statement, [choice, posterior])
