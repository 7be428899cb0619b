"""What the Language model tab computes on a worker."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.sentences import Sentences
from nlpstudio.core.lm.counts import count_ngrams
from nlpstudio.core.lm.evaluation import Evaluation, evaluate
from nlpstudio.core.lm.model import LanguageModel, Prediction
from nlpstudio.core.lm.remarks import remarks
from nlpstudio.core.lm.smoothing import Smoother
from nlpstudio.core.lm.stream import MARKERS, START, UNKNOWN
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.tables import Column
from nlpstudio.ui.wording import number, probability


@dataclass(frozen=True)
class Split:
    corpus: Corpus
    held_out_share: float
    seed: int


@dataclass(frozen=True, eq=False)
class Trained:
    split: Split
    model: LanguageModel
    training_sentences: int
    held_out: Sentences
    scores: Evaluation | None  # None when there is too little text to hold any out
    remarks: list[str]


@dataclass(frozen=True, eq=False)
class NextWords:
    prediction: Prediction
    ranked: Ints  # the model's word ids, likeliest first: the rows of the table
    columns: tuple[Column, ...]
    unknown: list[str]  # words of the context that training never saw

    def word(self, row: int) -> str:
        return self.prediction.model.counts.vocabulary.words[int(self.ranked[row])]

    def is_marker(self, row: int) -> bool:
        return bool(self.ranked[row] < len(MARKERS))


def train_model(split: Split, order: int, smoother: Smoother, previous: Trained | None, progress: Progress) -> Trained:
    """Counts are reused from `previous` where they serve, so a change of smoothing only rescores."""
    sentences = split.corpus.sentences
    if previous and previous.split == split and previous.model.counts.order >= order:
        counts, held_out = previous.model.counts, previous.held_out
    else:
        training, held_out = sentences.split(split.held_out_share, split.seed)
        counts = count_ngrams(training, order, part(progress, 0, 0.8))
    model = LanguageModel(counts, order, smoother)
    if not len(held_out):
        note = "The corpus is a single sentence, so nothing can be held out to measure perplexity on."
        return Trained(split, model, len(sentences), held_out, None, [note])
    scores = evaluate(model, held_out, part(progress, 0.8, 1))
    return Trained(split, model, len(sentences) - len(held_out), held_out, scores, remarks(model, scores))


def predict_next(trained: Trained, context: str, at_start: bool, progress: Progress) -> NextWords:
    words = trained.split.corpus.options.words(context)
    prediction = trained.model.predict(words, at_start=at_start or not words)
    ranked = np.argsort(-prediction.probabilities, kind="stable")
    ranked = ranked[ranked != START]
    columns = (
        Column("Next word", trained.model.counts.vocabulary.array[ranked]),
        Column("Seen", prediction.seen[ranked], number),
        Column("P", prediction.probabilities[ranked], probability, bar=True),
    )
    used = zip(reversed(words), reversed(prediction.history.tolist()), strict=False)
    return NextWords(prediction, ranked, columns, [word for word, known in used if known == UNKNOWN][::-1])


def common_context(corpus: Corpus) -> str:
    """A context worth showing in any corpus: its commonest word and what most often comes before it."""
    ids, words = corpus.sentences.ids[:200_000], corpus.vocabulary.words
    before = ids[:-1][ids[1:] == 0]
    return f"{words[int(np.bincount(before).argmax())]} {words[0]}" if len(before) else words[0]
