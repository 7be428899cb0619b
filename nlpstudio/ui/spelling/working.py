"""The working behind a suggestion's rank."""

import math

from nlpstudio.core.alignment.table import Edit
from nlpstudio.ui.spelling.jobs import Corrections
from nlpstudio.ui.widgets.formula import Formula
from nlpstudio.ui.widgets.working import Block, Heading, Working
from nlpstudio.ui.wording import quoted

NOISY_CHANNEL: Working = [
    Heading("The noisy channel"),
    "For a typed non-word x, the best word w is both common and easy to mistype as x.",
    Formula("w* = argmax_w P(w) × P(x | w)"),
    "Put the cursor in an underlined word to see its suggestions.",
]


def explain_suggestion(corrections: Corrections, place: int) -> Working:
    chosen = corrections.suggestions[place]
    blocks: list[Block] = [
        Heading(f"{quoted(chosen.text)} for {quoted(corrections.word)}"),
        "The best word w is both common and easy to mistype as x. How common it is:",
        Formula("P(w) = P(#w) = #result", w=chosen.entry, result=chosen.prior),
        Heading("The slips"),
    ]
    for slip in corrections.slips[place]:
        blocks.append(Formula("#slip: #p", slip=describe_slip(slip), p=math.exp(-slip.cost)))
    score = chosen.prior * chosen.likelihood
    return [
        *blocks,
        Formula("P(x | w) = #result", result=chosen.likelihood),
        Heading("Together"),
        Formula(
            "P(w) × P(x | w) = #prior × #channel = #score", prior=chosen.prior, channel=chosen.likelihood, score=score
        ),
        "As a share of the same product summed over the suggestions:",
        Formula(
            r"P(w | x) = \frac{#score}{#sum} = #result",
            score=score,
            sum=score / chosen.posterior,
            result=chosen.posterior,
        ),
    ]


def describe_slip(slip: Edit) -> str:
    if slip.kind == "delete":
        return "space left out" if slip.source == " " else f"{quoted(slip.source)} left out"
    if slip.kind == "insert":
        return f"{quoted(slip.target)} added"
    return f"{quoted(slip.source)} typed as {quoted(slip.target)}"
