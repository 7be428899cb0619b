"""The measures of association, with the working that collocations, keywords and profiles share."""

import math

import numpy as np

from nlpstudio.core.corpus.association import Contingencies, log_dice
from nlpstudio.core.wording import Precise
from nlpstudio.core.working import Formula, Heading, Working


def explain_expected(tables: Contingencies, item: int) -> Formula:
    """How often an item would occur by chance."""
    row, column, expected = tables.row.item(item), tables.column.item(item), tables.expected.item(item)
    template = r"E = \frac{R × C}{N} = \frac{#R × #C}{#N} = #result"
    return Formula(template, R=row, C=column, N=tables.total, result=expected)


def explain_log_likelihood(tables: Contingencies, item: int) -> Working:
    """Dunning's G², with a term for each cell that is not empty."""
    values: dict[str, float] = {}
    terms = []
    for name, (observed, expected) in zip("abcd", tables.cells(slice(item, item + 1)), strict=True):
        if observed.item():
            values |= {f"O{name}": observed.item(), f"E{name}": Precise(expected.item())}
            terms.append(rf"#O{name} ln \frac{{#O{name}}}{{#E{name}}}")
    score = math.fabs(tables.log_likelihood.item(item))
    return [
        Heading("Log-likelihood"),
        "It compares the observed count O with the expected count E in each cell of a 2 × 2 table. "
        "Chance alone gives more than 10.83 only once in 1,000.",
        Formula(rf"G^2 = 2 Σ O ln \frac{{O}}{{E}} = 2 ({' + '.join(terms)}) = #result", result=score, **values),
    ]


def explain_pmi(tables: Contingencies, item: int) -> Working:
    """How many times more often than chance, in bits."""
    observed, expected = tables.joint.item(item), tables.expected.item(item)
    template = r"PMI = log_2 \frac{O}{E} = log_2 \frac{#O}{#E} = #result"
    return [
        Heading("Pointwise mutual information"),
        "It favours rare words that seldom occur apart.",
        Formula(template, O=observed, E=expected, result=tables.pmi.item(item)),
    ]


def explain_t_score(tables: Contingencies, item: int) -> Working:
    """The excess over chance, in standard deviations."""
    observed, expected = tables.joint.item(item), tables.expected.item(item)
    template = r"t = \frac{O − E}{√O} = \frac{#O − #E}{√#O} = #result"
    return [
        Heading("t-score"),
        "It favours frequent pairs. Above 2, chance is an unlikely cause.",
        Formula(template, O=observed, E=Precise(expected), result=tables.t_score.item(item)),
    ]


def explain_log_dice(joint: int, first: int, second: int) -> Working:
    """From the count of the pair and those of its two members."""
    template = r"logDice = 14 + log_2 \frac{2 × O}{f_1 + f_2} = 14 + log_2 \frac{2 × #O}{#first + #second} = #result"
    score = log_dice(np.array([joint]), first, np.array([second])).item()
    return [
        Heading("logDice"),
        "It compares the pair's count with the counts of its two members. Two that never occur apart score 14.",
        Formula(template, O=joint, first=first, second=second, result=score),
    ]
