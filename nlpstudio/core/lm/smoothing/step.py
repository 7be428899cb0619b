"""One order's part in one probability, for the working."""

from dataclasses import dataclass

from nlpstudio.core.lm.counts import NgramCounts
from nlpstudio.core.wording import counted, times
from nlpstudio.core.working import Formula, Value


@dataclass(frozen=True)
class Step:
    """The numbers that went into a smoother's formula, and what came out."""

    counts: NgramCounts
    model_order: int
    context: tuple[str, ...]
    context_id: int
    word: str
    count: int
    total: int
    is_continuation: bool  # whether `count` and `total` are continuation counts
    followers: tuple[int, int, int]  # how many words follow the context once, twice, and more often
    is_defined: bool  # False if the formula divides by zero, so that the order below decides
    weight: float  # of `lower`; 0 if the smoother does not back off for this word
    lower: float
    probability: float

    @property
    def order(self) -> int:
        """The length of this step's n-gram."""
        return len(self.context) + 1

    def formula(self, template: str, /, **more: Value) -> Formula:
        """A formula that may use the values named below, and any more that are given."""
        values: dict[str, Value] = {
            "n": self.order,
            "m": self.order - 1,
            "c": self.count,
            "C": self.total,
            "T": sum(self.followers),
            "V": self.counts.outcomes,
            "weight": self.weight,
            "lower": self.lower,
            "result": self.probability,
        }
        return Formula(template, **(values | more))

    def counts_text(self) -> str:
        """A sentence that says what c and C are."""
        if self.is_continuation:
            pairings = counted(self.total, "such pairing")
            text = f"Seen after {counted(self.count, 'different word')} (c), out of {pairings} (C)."
        else:
            text = f"Seen {times(self.count)} (c) out of {self.total:,} (C)."
        if self.order == 1 and self.model_order > 1:
            text += f" Below it, P₀ = 1/V = 1/{self.counts.outcomes:,}."
        return text
