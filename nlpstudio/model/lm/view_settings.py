"""The settings of the Language model tab's views. A text that is None stands for an example from the corpus."""

from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

from nlpstudio.core.caching import Call
from nlpstudio.core.lm.class_sources import ClassSource
from nlpstudio.core.lm.counts import MAX_ORDER
from nlpstudio.core.lm.recipes import Recipe, method_titles
from nlpstudio.model.kinds import Choice, Flag, Maybe, Real, Text, Whole
from nlpstudio.model.lm.classes import ClassTable, word_classes
from nlpstudio.model.lm.compare import USUAL_HIGHEST_ORDER, Comparison, compare_orders, compare_sizes
from nlpstudio.model.lm.entropy import compression, questions
from nlpstudio.model.lm.generate import Generated, generated
from nlpstudio.model.lm.gpt.generate import PairedGenerated, pair_generated
from nlpstudio.model.lm.gpt.next_word import PairedWords, pair_next_words
from nlpstudio.model.lm.gpt.rank import PairedAlternatives, pair_alternatives
from nlpstudio.model.lm.gpt.sentence import PairedSentence, pair_sentence
from nlpstudio.model.lm.grid import QUANTITIES, BigramGrid, bigram_grid
from nlpstudio.model.lm.next_word import NextWords, next_words
from nlpstudio.model.lm.rank import EXAMPLE, Alternatives, rank_alternatives
from nlpstudio.model.lm.sentence import Surprisals, surprisals
from nlpstudio.model.lm.smoothing import alpha_perplexities, continuation_counts, turing_counts
from nlpstudio.model.lm.training import Setup
from nlpstudio.model.results import Result
from nlpstudio.model.settings import Role, TableSettings, setting
from nlpstudio.model.shared import Shared

SEEDS = Whole(0, 99_999)
_SMOOTHING_TOPICS = {
    "turing": "Good-Turing's counts",
    "holes": "Good-Turing's holes",
    "continuation": "Kneser-Ney's continuation counts",
    "alpha": "Add-alpha's curve",
}
_BESIDE = {"": "One method only"} | {key: f"vs {title}" for key, title in method_titles().items()}


class Tab(Protocol):
    """What the views need of the tab's own settings."""

    @property
    def merges(self) -> int:
        """How many byte-pair encoding may make."""

    @property
    def use_transformer(self) -> bool:
        """Whether GPT-2 is to stand beside the n-gram."""

    def gpt(self, shared: Shared) -> str:
        """The name of that model."""

    def has_gpt(self, shared: Shared) -> bool:
        """Whether it is installed."""

    def setup(self, shared: Shared) -> Setup:
        """The model."""

    def class_source(self) -> ClassSource:
        """Where word classes come from, whatever the method."""

    def at_order(self, order: int) -> "Tab":
        """With a model of another order."""

    def plain_recipe(self, method: str, order: int) -> Recipe:
        """With parameters that are tuned or estimated."""


@dataclass(frozen=True)
class PairedSettings(TableSettings):
    """The base for a view in which GPT-2 can stand beside the tab's own model."""

    def alone(self, tab: Tab, shared: Shared) -> Call[Any]:
        """The result without GPT-2, which never waits for it."""
        raise NotImplementedError

    def paired(self, alone: Call[Any], model: str) -> Call[Any]:
        """That result with a GPT-2 beside it."""
        raise NotImplementedError

    def why_alone(self, tab: Tab, shared: Shared) -> str:
        """Why these settings have no place for GPT-2, if that is so."""
        return ""

    def call(self, tab: Tab, shared: Shared) -> Call[Any]:
        alone = self.alone(tab, shared)
        if not tab.use_transformer or not tab.has_gpt(shared) or self.why_alone(tab, shared):
            return alone
        return self.paired(alone, tab.gpt(shared)).with_draft(alone)


@dataclass(frozen=True)
class NextWordSettings(PairedSettings):
    """The distribution after a context. The chosen `word` stays chosen while the model changes."""

    context: str | None = setting(None, Maybe(Text()))
    at_start: bool = setting(False, Flag(), "Starts a sentence")
    show: str = setting("sources", Choice({"sources": "By source", "smoothing": "Before and after smoothing"}))
    word: str | None = setting(None, Maybe(Text()), role=Role.DISPLAY, of_corpus=True)

    def alone(self, tab: Tab, shared: Shared) -> Call[NextWords]:
        return Call(next_words, tab.setup(shared), self.context, self.at_start, self.show)

    def paired(self, alone: Call[NextWords], model: str) -> Call[PairedWords]:
        return Call(pair_next_words, alone, model)

    def why_alone(self, tab: Tab, shared: Shared) -> str:
        if tab.setup(shared).split.unit != "word":
            return "In this view, GPT-2 stands only beside a model of words. Sentence has it for any units."
        return "" if self.show == "sources" else "GPT-2 has no counts to smooth. Choose “By source” to see it."

    def adjusted(self, before: Self) -> Self:
        is_same = (self.context, self.at_start, self.show) == (before.context, before.at_start, before.show)
        return self if is_same else replace(self, word=None)


@dataclass(frozen=True)
class SentenceSettings(PairedSettings):
    """A sentence, token by token."""

    sentence: str | None = setting(None, Maybe(Text()))

    def alone(self, tab: Tab, shared: Shared) -> Call[Surprisals]:
        return Call(surprisals, tab.setup(shared), self.sentence)

    def paired(self, alone: Call[Surprisals], model: str) -> Call[PairedSentence]:
        return Call(pair_sentence, alone, model)


@dataclass(frozen=True)
class GridSettings(TableSettings):
    """Words by words. The model is of bigrams, whatever the tab's order."""

    words: str | None = setting(None, Maybe(Text()), "Rows")
    columns: str = setting("", Text())
    show: str = setting("probabilities", Choice(QUANTITIES | {"reconstituted": "Reconstituted"}))
    beside: str = setting("mle", Choice(_BESIDE))
    point: int | None = setting(None, Maybe(Whole(-(2**31))), role=Role.DISPLAY)  # it stays while the method changes

    def adjusted(self, before: Self) -> Self:
        is_same = (self.words, self.columns) == (before.words, before.columns)
        return self if is_same else replace(self, point=None)

    def call(self, tab: Tab, shared: Shared) -> Call[BigramGrid]:
        setup = tab.at_order(2).setup(shared)
        beside = tab.plain_recipe(self.beside, 2) if self.beside else None
        if self.show == "counts":  # which no method changes
            setup = replace(setup, recipe=Recipe("mle", 2))
            beside = None
        return Call(bigram_grid, setup, beside, self.words, self.columns, self.show)


@dataclass(frozen=True)
class SmoothingSettings(TableSettings):
    """Three tables of the training counts."""

    topic: str = setting("turing", Choice(_SMOOTHING_TOPICS))
    length: str = setting("2", Choice({str(n): f"of {n}-grams" for n in range(1, MAX_ORDER + 1)}), "N-grams")

    def call(self, tab: Tab, shared: Shared) -> Call[Result]:
        setup = tab.setup(shared)
        if self.topic in ("turing", "holes"):
            return Call(turing_counts, setup.split, int(self.length), self.topic == "holes")
        if self.topic == "continuation":
            return Call(continuation_counts, setup.split)
        return Call(alpha_perplexities, setup)


@dataclass(frozen=True)
class CompareSettings(TableSettings):
    """Every method side by side."""

    topic: str = setting("orders", Choice({"orders": "Compare all methods", "sizes": "Learning curve"}), "Compare")
    count_unknown: bool = setting(False, Flag(), "Count unknown words")

    def call(self, tab: Tab, shared: Shared) -> Call[Comparison]:
        setup = tab.setup(shared)
        if self.topic == "sizes":
            return Call(compare_sizes, setup.split, setup.recipe, self.count_unknown)
        highest = max(setup.recipe.order, USUAL_HIGHEST_ORDER)
        return Call(compare_orders, setup.split, highest, tab.class_source(), self.count_unknown)


@dataclass(frozen=True)
class EntropySettings(TableSettings):
    """Yes/no questions after a context, or the code of a sentence."""

    topic: str = setting("questions", Choice({"questions": "Questions after", "code": "Compress"}))
    context: str | None = setting(None, Maybe(Text()))
    sentence: str | None = setting(None, Maybe(Text()))

    def call(self, tab: Tab, shared: Shared) -> Call[Result]:
        if self.topic == "questions":
            return Call(questions, tab.setup(shared), self.context)
        return Call(compression, tab.setup(shared), self.sentence)


@dataclass(frozen=True)
class GenerateSettings(PairedSettings):
    """Sentences made up by the model."""

    prefix: str = setting("", Text())
    temperature: float = setting(1.0, Real(0, 5))
    seed: int = setting(1, SEEDS)

    def alone(self, tab: Tab, shared: Shared) -> Call[Generated]:
        return Call(generated, tab.setup(shared), self.prefix, self.temperature, self.seed)

    def paired(self, alone: Call[Generated], model: str) -> Call[PairedGenerated]:
        return Call(pair_generated, alone, model, self.prefix, self.temperature, self.seed)


@dataclass(frozen=True)
class RankSettings(PairedSettings):
    """Typed alternatives, one to a line."""

    alternatives: str = setting(EXAMPLE, Text())

    def alone(self, tab: Tab, shared: Shared) -> Call[Alternatives]:
        return Call(rank_alternatives, tab.setup(shared), self.alternatives)

    def paired(self, alone: Call[Alternatives], model: str) -> Call[PairedAlternatives]:
        return Call(pair_alternatives, alone, model)


@dataclass(frozen=True)
class ClassesSettings(TableSettings):
    """The word classes."""

    word: str = setting("", Text(), "Find the class of")

    def call(self, tab: Tab, shared: Shared) -> Call[ClassTable]:
        return Call(word_classes, tab.setup(shared).split, tab.class_source(), self.word)
