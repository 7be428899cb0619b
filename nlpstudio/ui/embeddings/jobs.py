"""What the Embeddings tab computes on a worker."""

import time
from dataclasses import dataclass, replace

from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.embeddings.projection import Projection, principal_components
from nlpstudio.core.embeddings.settings import TrainingSettings, suggested_epochs
from nlpstudio.core.embeddings.training import train_skipgram
from nlpstudio.core.embeddings.vectors import Neighbourhood, WordVectors
from nlpstudio.core.progress import Progress
from nlpstudio.ui.wording import counted, quoted

NEIGHBOURS = 15


@dataclass(frozen=True, eq=False)
class Trained:
    whole: Corpus
    corpus: Corpus  # the part of it that was trained on
    settings: TrainingSettings
    vectors: WordVectors
    seconds: float


@dataclass(frozen=True, eq=False)
class Nearby:
    trained: Trained
    neighbourhood: Neighbourhood
    words: list[str]  # as in the neighbourhood: the word itself comes first
    projection: Projection


def train_vectors(text: Portion, settings: TrainingSettings, automatic_epochs: bool, progress: Progress) -> Trained:
    corpus, began = text.corpus(), time.perf_counter()
    if automatic_epochs:
        settings = replace(settings, epochs=suggested_epochs(corpus.size))
    vectors = train_skipgram(corpus.sentences, settings, progress)
    return Trained(text.whole, corpus, settings, vectors, time.perf_counter() - began)


def look_around(trained: Trained, typed: str, progress: Progress) -> Nearby | str:
    """The word's neighbours, or why it has none."""
    corpus, vectors = trained.corpus, trained.vectors
    if not typed.strip():
        return "Type a word to see its neighbours."
    if (word := corpus.options.find(typed, vectors.vocabulary)) is None:
        if (rare := corpus.options.find(typed, corpus.vocabulary)) is None:
            return f"{quoted(typed.strip())} does not occur in the corpus, so it has no vector."
        return (
            f"{quoted(typed.strip())} occurs only {counted(int(corpus.counts[rare]), 'time')}, so it has no vector. "
            "Lower the minimum count under More settings, and train again."
        )
    neighbourhood = vectors.neighbours(word, NEIGHBOURS)
    words = [vectors.vocabulary.words[each] for each in neighbourhood.ids.tolist()]
    return Nearby(trained, neighbourhood, words, principal_components(vectors.matrix[neighbourhood.ids]))
