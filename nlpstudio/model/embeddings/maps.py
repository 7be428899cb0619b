"""A map of many words: by principal components, by t-SNE, or along axes that pairs of words define."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.embeddings.projection import Projection, along_axes, principal_components
from nlpstudio.core.embeddings.tsne import MOST_POINTS, tsne
from nlpstudio.core.embeddings.vectors import WordVectors, lengths_of
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import number, quoted, shortened
from nlpstudio.core.working import Formula, Heading, Working
from nlpstudio.model.embeddings.examples import examples_of, typed_or
from nlpstudio.model.embeddings.words import WordsResult, listed, one_word, several_words
from nlpstudio.model.embeddings.working import decimals

SOURCES = {"around": "Around", "chosen": "These words", "first": "The first words"}
METHODS = {"pca": "PCA", "tsne": "t-SNE", "axes": "Word axes"}
ENDS = "left", "right", "bottom", "top"
_NEAREST = 5
_ZOOM = "Scroll to zoom in, and more words are named. Drag to move about."


@dataclass(frozen=True, eq=False)
class Placing:
    """Where a method puts the words."""

    points: Floats
    axis_labels: tuple[str, str]
    method: Working
    place: Callable[[int], Working] = lambda _: ()  # how a point got its coordinates


@dataclass(frozen=True, eq=False, repr=False)
class Map(WordsResult):
    """A row is a word."""

    words: list[str]
    units: Floats
    groups: Ints | None  # by word
    placing: Placing
    has_centre: bool  # whether the others are around the first word
    has_axes: bool  # whether the coordinates mean something

    def words_of(self, thing: int) -> list[str]:
        return [self.words[thing]]

    def working_for(self, thing: int) -> Working:
        points = self.placing.points
        truly = self._nearest(-(self.units @ self.units[thing]), thing)
        seemingly = self._nearest(lengths_of(points - points[thing]), thing)
        kept = len(set(truly) & set(seemingly))
        return [
            Heading(quoted(self.words[thing])),
            *self.placing.place(thing),
            f"Nearest of these words by cosine: {', '.join(truly)}.",
            f"Nearest on the map: {', '.join(seemingly)}. It keeps {kept} of the {len(truly)}.",
            *self.placing.method,
        ]

    def _nearest(self, distances: Floats, thing: int) -> list[str]:
        order = np.argsort(distances, kind="stable")
        return [self.words[each] for each in order[order != thing][:_NEAREST].tolist()]


def map_words(
    vectors: WordVectors,
    source: str,
    typed: str | None,
    count: int,
    method: str,
    ends: tuple[str | None, ...],
    progress: Progress,
) -> Map:
    """`typed` is the word in the middle, or the chosen words. Examples stand in for what is not typed."""
    examples = examples_of(vectors, progress)
    if typed is None:
        typed = examples.groups if source == "chosen" else examples.word
    ids, groups = _chosen(vectors, source, typed, count)
    if len(ids) < 3:
        raise StudioError("A map needs at least three words.")
    words = vectors.words(ids)
    rows = vectors.matrix[ids]
    columns = [Column("Word", Phrases.of(words))]
    if method == "axes":
        placing = _on_axes(vectors, rows, typed_or(ends, examples.axes))
        two_places = partial(decimals, places=2)
        columns += [Column(name, placing.points[:, axis], two_places) for axis, name in enumerate("xy")]
    else:
        placing = _tsne(rows, progress) if method == "tsne" else _pca(rows)
    return Map(
        words,
        vectors.units(ids),
        groups,
        placing,
        has_centre=source == "around",
        has_axes=method == "axes",
        columns=columns,
        working=[*placing.method, _ZOOM],
    )


def component_labels(projection: Projection) -> tuple[str, str]:
    """For the axes of a map by principal components."""
    across, up = projection.explained
    return f"First principal component ({across:.0%} of the variance)", f"Second component ({up:.0%})"


def _chosen(vectors: WordVectors, source: str, typed: str, count: int) -> tuple[Ints, Ints | None]:
    """The words, and the group of each."""
    if source == "first":
        return np.arange(min(count, len(vectors.matrix))), None
    if source == "around":
        ids = vectors.neighbours(one_word(vectors, typed), count - 1).ids
        return ids, (ids == ids[0]).astype(np.int64)
    ids = several_words(vectors, typed, 3, MOST_POINTS)
    lookup = vectors.lookup
    groups = {lookup.find(word): n for n, group in enumerate(typed.split(";")) for word in listed(group, lookup)}
    return ids, np.array([groups[each] for each in ids.tolist()])


def _pca(rows: Floats) -> Placing:
    projection = principal_components(rows)

    def place(thing: int) -> Working:
        x, y = projection.points[thing].tolist()
        return [Formula("x = (v − m) · e_1 = #result", result=x), Formula("y = (v − m) · e_2 = #result", result=y)]

    method = (
        Heading("Principal components"),
        "Each vector v is scaled to length 1, and their mean m is taken away. The axes e₁ and e₂ are the two "
        "directions in which these words differ most.",
        Formula(
            "variance kept = #a + #b = #result",
            a=projection.explained[0],
            b=projection.explained[1],
            result=sum(projection.explained),
        ),
        "The rest is flattened, so words that look close may not be.",
    )
    return Placing(projection.points, component_labels(projection), method, place)


def _tsne(rows: Floats, progress: Progress) -> Placing:
    found = tsne(rows, progress)
    method = (
        Heading("t-SNE"),
        f"Each word i picks a neighbour j with probability p, among about {number(found.perplexity, 2)} neighbours "
        "(the perplexity). On the map, the points y give the probabilities",
        Formula(r"q_{ij} = \frac{(1 + |y_i − y_j|^2)^{−1}}{Z}"),
        "The points are moved until q is as close to p as it will get:",
        Formula(r"KL = Σ p_{ij} log \frac{p_{ij}}{q_{ij}} = #result", result=max(found.divergence, 0)),
        "Words that are side by side are alike. The sizes of clusters and the gaps between them mean little.",
    )
    return Placing(found.points, ("t-SNE: only nearness has a meaning", ""), method)


def _on_axes(vectors: WordVectors, rows: Floats, typed: list[str]) -> Placing:
    ends = np.array([one_word(vectors, each, "Type a word at each end of both axes.") for each in typed])
    names = [shortened(word, 18) for word in vectors.words(ends)]
    units = vectors.units(ends)
    spans = lengths_of(units[1::2] - units[::2]).tolist()
    if not all(spans):
        raise StudioError("An axis needs a different word at each end, with vectors that point different ways.")
    points = along_axes(rows, vectors.matrix[ends])

    def place(thing: int) -> Working:
        cosines = vectors.measure(rows[thing], ends).cosines.tolist()
        return [
            Formula(
                rf"{axis} = \frac{{cos(v, #to) − cos(v, #start)}}{{|#to − #start|}} "
                r"= \frac{#b − #a}{#span} = #result",
                start=names[2 * n],
                to=names[2 * n + 1],
                a=cosines[2 * n],
                b=cosines[2 * n + 1],
                span=spans[n],
                result=float(points[thing, n]),
            )
            for n, axis in enumerate("xy")
        ]

    method = (
        Heading("Axes from word pairs"),
        "An axis is the direction from one word to another. A word at 0 is as like one end as the other. "
        "What leans which way comes from the training text, its prejudices included.",
    )
    return Placing(
        points, ("← {}        {} →".format(*names[:2]), "← {}        {} →".format(*names[2:])), method, place
    )
