"""What a smoother is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from nlpstudio.core.arrays import Flags, Floats, Ints
from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.lm.queries import Matches
from nlpstudio.core.lm.smoothing.step import Step
from nlpstudio.core.lm.tallies import COUNT, MORE, ONCE, TOTAL, TWICE
from nlpstudio.core.wording import quoted
from nlpstudio.core.working import Block, Heading, Working

_UNDEFINED = (
    "This context has no counts to go by, so the formula would divide by 0, and a textbook would call the probability "
    "undefined. So that the probabilities still add up to 1, all V words are taken as equally likely."
)


@dataclass(frozen=True, eq=False)
class Observed:
    """What training saw of some n-grams of one order. Each array has a place for each n-gram."""

    counts: NgramCounts  # all that training saw
    model_order: int
    order: int  # of these n-grams
    context_ids: Ints
    count: Ints  # of the n-gram
    total: Ints  # the count of its context
    followers_once: Ints  # how many different words follow its context exactly once
    followers_twice: Ints
    followers_more: Ints

    @property
    def followers(self) -> Ints:
        """How many different words follow the context."""
        followers: Ints = np.add(self.followers_once, self.followers_twice) + self.followers_more
        return followers

    @property
    def vocabulary_size(self) -> int:
        """V, the number of words that can be predicted."""
        return self.counts.outcomes


@dataclass(frozen=True, eq=False)
class Estimate:
    """A smoother's answer for each n-gram."""

    probability: Floats
    backoff_weight: Floats  # a word never seen after this context gets this times its lower-order probability


class Smoother:
    """A formula for the probability of a word, and the words that explain it."""

    longest_context_only: ClassVar[bool] = False  # if so, `lower` is always 1/V
    backs_off: ClassVar[bool] = False  # if so, only unseen words draw on the order below
    continuation: ClassVar[bool] = False  # if so, the orders below the model's use continuation counts
    needs_every_count: ClassVar[bool] = True  # if not, an n-gram's count and its context's total are enough
    introduction: ClassVar[Working] = ()  # what the working says before the first step

    @property
    def name(self) -> str:
        """What a model is called after it."""
        raise NotImplementedError

    @property
    def full_name(self) -> str:
        """The name, with any parameters that are too long for it."""
        return self.name

    def estimate(self, seen: Observed, lower: Floats) -> Estimate:
        """The formula. `lower` is the probability that the order below gives each word.

        It may divide by zero, as for a context that training never saw. There the order below decides.
        """
        raise NotImplementedError

    def explain_step(self, step: Step) -> Working:
        """The formula with one order's numbers put in."""
        raise NotImplementedError

    def remarks(self, counts: NgramCounts, model_order: int) -> list[str]:
        """Where the counts were too few for the method as it is usually stated."""
        return []

    def estimated_parameters(self, counts: NgramCounts, model_order: int) -> dict[str, float]:
        """The parameters that it can work out from the counts, by name, as they are at the model's own order."""
        return {}

    def explain(self, steps: Sequence[Step]) -> Working:
        """The working of one probability, from the longest context down."""
        blocks: list[Block] = list(self.introduction)
        for step in steps:
            if len(steps) > 1:
                ngram = " ".join((*step.context, step.word))
                blocks.append(Heading(f"Order {step.order}: {quoted(ngram)}"))
            if step.is_defined:
                blocks += self.explain_step(step)
            elif len(steps) > 1:
                blocks.append("Training never saw this context, so the order below decides.")
                blocks.append(step.formula("P_#n = P_#m = #result"))
            else:
                blocks.append(_UNDEFINED)
                blocks.append(step.formula(r"P = \frac{1}{V} = \frac{1}{#V} = #result"))
            if step.weight == 0:  # the orders below play no part
                break
        return blocks

    def uses_continuation_counts(self, order: int, model_order: int) -> bool:
        """Whether an n-gram of this order is counted by the different words that come before it."""
        return self.continuation and order < model_order

    def observe(self, counts: NgramCounts, model_order: int, order: int, matches: Matches) -> Observed:
        """Look up the counts that `estimate` is given."""
        rows = matches.evidence(counts, order, continuation=self.uses_continuation_counts(order, model_order))
        return Observed(
            counts, model_order, order, matches.contexts, rows[COUNT], rows[TOTAL], rows[ONCE], rows[TWICE], rows[MORE]
        )


def is_longest(model_order: int, order: int, matches: Matches) -> Flags:
    """Where this is the highest order that both the model and the history allow."""
    if order == model_order:
        return matches.reach >= order
    is_highest: Flags = matches.reach == order
    return is_highest


def orders_text(orders: list[int]) -> str:
    """As in "order 2" or "orders 2, 3"."""
    noun = "orders" if len(orders) > 1 else "order"
    return f"{noun} {', '.join(map(str, orders))}"
