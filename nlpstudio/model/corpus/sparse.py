"""Sparse data, three ways: vocabulary growth, the frequency of frequencies, and unseen n-grams."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.corpus.rankings import LEVELS, Ranking, rank
from nlpstudio.core.corpus.sparsity import Growth, Unseen, frequency_of_frequencies, unseen_ngrams, vocabulary_growth
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import counted, number, quoted, times
from nlpstudio.core.working import Block, Formula, Heading, Working
from nlpstudio.model.corpus.lookup import CorpusResult


@dataclass(frozen=True, eq=False, repr=False)
class SparseResult(CorpusResult):
    """What the three topics have in common."""

    corpora: list[Corpus]  # that it was made from


@dataclass(frozen=True, eq=False, repr=False)
class VocabularyGrowth(SparseResult):
    """Heaps' law, for one text or two. The table is of the first."""

    growths: list[tuple[str, Growth]]  # each with the name of its text

    def working_for(self, thing: int) -> Working:
        return _explain_growth(self.growths[0][1], thing)


@dataclass(frozen=True, eq=False, repr=False)
class FrequencySpectrum(SparseResult):
    """How many types occur once, twice, and so on."""

    noun: str
    ranking: Ranking  # of the first text
    spectra: list[tuple[str, Ints, Ints]]  # for each text: its name, the counts, and how many types have each

    def working_for(self, thing: int) -> Working:
        _, counts, how_many = self.spectra[0]
        return _explain_spectrum(self.noun, self.ranking, counts, how_many, thing)


@dataclass(frozen=True, eq=False, repr=False)
class UnseenNgrams(SparseResult):
    """The share of held-out n-grams that training never saw. A thing is a size of training text, for each n in turn."""

    unseen: Unseen
    orders: list[int]  # n − 1, for each n that could be tested
    percentages: Floats  # by n − 1, then by size

    def has(self, thing: int) -> bool:
        return 0 <= thing < len(self.orders) * self.row_count

    def working_for(self, thing: int) -> Working:
        return _explain_unseen(self.unseen, self.orders, thing % self.row_count)


def growth_of(texts: tuple[Portion, ...], progress: Progress) -> VocabularyGrowth:
    """The number of types after each stretch of tokens."""
    corpora = [text.corpus(progress) for text in texts]
    growths = [(corpus.name, vocabulary_growth(corpus, progress)) for corpus in corpora]
    first = growths[0][1]
    columns = (
        Column("Tokens", first.tokens, number),
        Column("Types", first.types, number),
        Column("Heaps", first.expected(first.tokens), "{:,.0f}".format),
    )
    return VocabularyGrowth(corpora, growths, columns=columns, working=_explain_growth(first, len(first.tokens) - 1))


def spectrum_of(texts: tuple[Portion, ...], level: str, progress: Progress) -> FrequencySpectrum:
    """The frequency of frequencies of words, bigrams or trigrams."""
    noun = LEVELS[level]
    corpora = [text.corpus(progress) for text in texts]
    rankings = [rank(corpus, level, progress) for corpus in corpora]
    if not all(len(ranking.counts) for ranking in rankings):
        raise StudioError(f"No sentence is long enough to hold a {noun}.")
    spectra = [
        (text.name, *frequency_of_frequencies(ranking.counts)) for text, ranking in zip(texts, rankings, strict=True)
    ]
    _, counts, how_many = spectra[0]
    columns = (
        Column("Count c", counts, number),
        Column(f"{noun.capitalize()}s", how_many, number),
        Column("Share", how_many / len(rankings[0].counts), "{:.2%}".format, bar=True),
    )
    working = _explain_spectrum(noun, rankings[0], counts, how_many, 0)
    return FrequencySpectrum(corpora, noun, rankings[0], spectra, columns=columns, working=working)


def unseen_in(text: Portion, progress: Progress) -> UnseenNgrams:
    """By n, and by the size of the training text."""
    corpus = text.corpus(progress)
    unseen = unseen_ngrams(corpus, progress)
    orders = np.flatnonzero(unseen.tested).tolist()
    percentages = 100 * unseen.shares
    columns = [
        Column("Tokens", unseen.sizes, number),
        *(Column(f"n={row + 1}", percentages[row], "{:.0f}%".format) for row in orders),
    ]
    working = _explain_unseen(unseen, orders, len(unseen.sizes) - 1)
    return UnseenNgrams([corpus], unseen, orders, percentages, columns=columns, working=working)


def _explain_growth(growth: Growth, step: int) -> Working:
    size = growth.tokens.item(step)
    expected = float(growth.expected(growth.tokens[step]))
    return [
        Heading("Heaps' law"),
        "The vocabulary V grows as a power of the text's length N, and so never levels off. "
        "K and β are from a least-squares line through log V against log N.",
        Formula("V ≈ K N^β = #K × #N^#b = #result", K=growth.scale, N=size, b=growth.exponent, result=expected),
        f"After {counted(size, 'token')} there really are {counted(growth.types.item(step), 'type')}.",
        "Twice the text would multiply the vocabulary by",
        Formula("2^β = 2^#b = #result", b=growth.exponent, result=2**growth.exponent),
    ]


def _explain_spectrum(noun: str, ranking: Ranking, counts: Ints, how_many: Ints, row: int) -> Working:
    count = counts.item(row)
    size = how_many.item(row)
    types = len(ranking.counts)
    tokens = ranking.total
    first = types - int(how_many[: row + 1].sum())
    examples = ", ".join(quoted(ranking.items.item(first + place)) for place in range(min(size, 3)))
    share = count * size / tokens
    working: list[Block] = [
        Heading(f"{counted(size, noun)} seen {times(count)}"),
        f"Such as {examples}. Their share of the types:",
        Formula(r"\frac{N_#c}{V} = \frac{#n}{#V} = #result", c=count, n=size, V=types, result=size / types),
        "Their share of the tokens:",
        Formula(r"\frac{#c × N_#c}{N} = \frac{#m}{#N} = #result", c=count, m=count * size, N=tokens, result=share),
    ]
    if count == 1:
        working.append(f"That is Good and Turing's estimate of the chance that the next {noun} is a new one.")
    return working


def _explain_unseen(unseen: Unseen, orders: list[int], step: int) -> Working:
    return [
        Heading(f"Trained on {counted(unseen.sizes.item(step), 'token')}"),
        "Of the n-grams in sentences held out at random, the share that the training text lacks:",
        *(
            Formula(
                r"#n-grams: \frac{#unseen}{#tested} = #result%",
                n=row + 1,
                unseen=unseen.unseen.item(row, step),
                tested=unseen.tested.item(row),
                result=100 * unseen.shares.item(row, step),
            )
            for row in orders
        ),
        "Counting alone gives each of these probability 0. That is why models are smoothed.",
    ]
