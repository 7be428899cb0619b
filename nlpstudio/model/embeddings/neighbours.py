"""A word's nearest neighbours."""

from dataclasses import dataclass

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.embeddings.projection import Projection, principal_components
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import number
from nlpstudio.core.working import Heading, Working
from nlpstudio.model.embeddings.examples import examples_of
from nlpstudio.model.embeddings.words import WordsResult, one_word
from nlpstudio.model.embeddings.working import decimals, explain_pair

MEASURES = {"cosine": "Cosine", "euclidean": "Euclidean"}


@dataclass(frozen=True, eq=False, repr=False)
class Neighbours(WordsResult):
    """The arrays begin with the word itself. As a thing, it comes after the rows of its neighbours."""

    vectors: WordVectors
    about: str
    ids: Ints
    words: list[str]
    values: Floats  # cosines, or distances
    is_euclidean: bool
    projection: Projection

    def place_of(self, thing: int) -> int:
        """In the arrays."""
        return (thing + 1) % len(self.ids)

    def has(self, thing: int) -> bool:
        return 0 <= thing < len(self.ids)

    def words_of(self, thing: int) -> list[str]:
        return [self.words[self.place_of(thing)]]

    def working_for(self, thing: int) -> Working:
        return [
            *explain_pair(self.vectors, self.ids[0], self.ids[self.place_of(thing)], euclidean=self.is_euclidean),
            Heading("Why they are close"),
            "Training moves a word's vector until it predicts the words around it. "
            "So words that keep the same company end up with similar vectors, opposites included.",
            Heading("These vectors"),
            self.about,
        ]


def nearest_neighbours(
    vectors: WordVectors, about: str, typed: str | None, count: int, measure: str, progress: Progress
) -> Neighbours:
    """Of an example, if nothing is typed. `about` describes the vectors."""
    typed = examples_of(vectors, progress).word if typed is None else typed
    word = one_word(vectors, typed, "Type a word to see its neighbours.")
    is_euclidean = measure == "euclidean"
    found = vectors.neighbours(word, count, euclidean=is_euclidean)
    if len(found.ids) < 2:
        raise StudioError("These vectors have no other word.")
    words = vectors.words(found.ids)
    values = found.distances if is_euclidean else found.cosines
    columns = [Column("Word", Phrases.of(words[1:]))]
    if len(vectors.counts):
        columns.append(Column("Count", vectors.counts[found.ids[1:]], number))
    columns.append(Column("Distance" if is_euclidean else "Cosine", values[1:], decimals, bar=True))
    projection = principal_components(vectors.matrix[found.ids])
    result = Neighbours(vectors, about, found.ids, words, values, is_euclidean, projection, columns=columns)
    return result.starting_at(0)
