"""Two sets of vectors side by side: a word's neighbours in each, and the words on which they differ most."""

from dataclasses import dataclass, replace

from nlpstudio.core.caching import cached
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.embeddings.relations import Drift, drift
from nlpstudio.core.embeddings.vectors import Neighbourhood, WordVectors
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import quoted
from nlpstudio.core.working import Block, Formula, Heading, Working
from nlpstudio.model.embeddings.sets import VectorSet
from nlpstudio.model.embeddings.words import WordsResult, one_word
from nlpstudio.model.embeddings.working import decimals, explain_pair

NEIGHBOURS = 15
FIRST_IN_CHART = 10_000  # the chart's things start here, since they are not rows of the table
_RANKED = 1000
_ANCHORS_A_DIMENSION = 3
_OVERFITTED = (
    "⚠ With so few words for so many dimensions, some rotation fits almost anything: the cosines are too high."
)


@dataclass(frozen=True, eq=False)
class Side:
    """The word's neighbours in one set."""

    vector_set: VectorSet
    found: Neighbourhood
    words: list[str]  # without the word itself


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(WordsResult):
    """A row is a word that is in both sets."""

    word: str
    sides: tuple[Side, Side]
    moved: Drift
    ranked: list[str]

    @property
    def entries(self) -> list[tuple[int, int]]:
        """The side and the line of each thing in the chart."""
        return [(place, line) for place, side in enumerate(self.sides) for line in range(len(side.words))]

    @property
    def links(self) -> list[tuple[int, int]]:
        """The two lines of each neighbour that both sides have."""
        left, right = self.sides
        return [(line, right.words.index(word)) for line, word in enumerate(left.words) if word in right.words]

    def has(self, thing: int) -> bool:
        return super().has(thing) or 0 <= thing - FIRST_IN_CHART < len(self.entries)

    def words_of(self, thing: int) -> list[str]:
        if thing < FIRST_IN_CHART:
            return [self.ranked[thing]]
        place, line = self.entries[thing - FIRST_IN_CHART]
        return [self.sides[place].words[line]]

    def working_for(self, thing: int) -> Working:
        if thing < FIRST_IN_CHART:
            overlap = self.explain_overlap() if self.ranked[thing] == self.word else ()
            return [*overlap, *self._explain_drift(thing)]
        place, line = self.entries[thing - FIRST_IN_CHART]
        side = self.sides[place]
        pair = explain_pair(side.vector_set.vectors, side.found.ids[0], side.found.ids[line + 1])
        return [*pair, f"In {side.vector_set.name}."]

    def explain_overlap(self) -> Working:
        """How many neighbours the two sides share."""
        both = len(self.links)
        size = max(min(len(side.words) for side in self.sides), 1)
        return [
            Heading(f"{quoted(self.word)} in both"),
            Formula(r"shared neighbours = \frac{#both}{#all} = #result", both=both, all=size, result=both / size),
            "Lines join the words that are in both lists." if both else "No word is in both lists.",
        ]

    def _explain_drift(self, row: int) -> Working:
        moved = self.moved
        blocks: list[Block] = [
            Heading(f"How far {quoted(self.ranked[row])} has moved"),
            "The axes of two trainings do not match. So each set is scaled to length 1 and has its mean taken away, "
            f"and one is turned by the rotation R that best fits it to the other, over {moved.anchors:,} of the "
            f"{moved.shared:,} words in both (orthogonal Procrustes).",
            Formula("cos(u R, v) = #result", result=float(moved.cosines[row])),
            f"Among {len(self.ranked):,} common words, it is number {row + 1:,} for how far it has moved. "
            "Chance moves words too, and rare words most.",
        ]
        dimensions = max(side.vector_set.vectors.dimensions for side in self.sides)
        if moved.anchors < _ANCHORS_A_DIMENSION * dimensions:
            blocks.append(_OVERFITTED)
        return blocks


def compare_sets(one: VectorSet, other: VectorSet, typed: str | None, progress: Progress) -> Comparison:
    """If nothing is typed, the word is the one that differs most."""
    moved = _drift(one.vectors, other.vectors, progress)
    ranked = one.vectors.words(moved.first_ids)
    if typed is None and not ranked:
        raise StudioError("These two sets have too few words in common to compare. Train on a longer text.")
    in_one = one_word(one.vectors, ranked[0] if typed is None else typed)
    word = one.vectors.vocabulary.words[in_one]
    in_other = other.vectors.lookup.find(word)
    if in_other is None:
        raise StudioError(f"{quoted(word)} has no vector in {quoted(other.name)}.")
    columns = Column("Differs most", Phrases.of(ranked)), Column("Cosine", moved.cosines, decimals, bar=True)
    result = Comparison(word, (_side(one, in_one), _side(other, in_other)), moved, ranked, columns=columns)
    result = replace(result, working=result.explain_overlap(), figures={"shared": str(len(result.links))})
    return result.starting_at(ranked.index(word)) if word in ranked else result


def _side(vector_set: VectorSet, word: int) -> Side:
    found = vector_set.vectors.neighbours(word, NEIGHBOURS)
    return Side(vector_set, found, vector_set.vectors.words(found.ids[1:]))


@cached
def _drift(one: WordVectors, other: WordVectors, progress: Progress) -> Drift:
    return drift(one, other, _RANKED)
