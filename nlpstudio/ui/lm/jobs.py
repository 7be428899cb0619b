"""What the Language model tab computes on a worker."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.portions import Portion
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

_EXAMPLE_TOKENS = 200_000


@dataclass(frozen=True)
class Split:
    text: Portion
    test: Portion | None  # None: hold out some of the text's own sentences
    held_out_share: float
    seed: int

    def sentences(self) -> tuple[Sentences, Sentences]:
        """Those to train on, and those to test on. No document of another test text is trained on."""
        corpus = self.text.corpus()
        if not self.test:
            return corpus.sentences.split(self.held_out_share, self.seed)
        return corpus.without(self.test.corpus(), corpus.name).sentences, self.test.corpus().sentences


@dataclass(frozen=True, eq=False)
class Trained:
    split: Split
    model: LanguageModel
    training_sentences: int
    example: str  # a context to show until the user types one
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
    if previous and previous.split == split and previous.model.counts.order >= order:
        counts, held_out = previous.model.counts, previous.held_out
        size, example = previous.training_sentences, previous.example
    else:
        training, held_out = split.sentences()
        counts = count_ngrams(training, order, part(progress, 0, 0.8))
        size, example = len(training), _common_context(training)
    model = LanguageModel(counts, order, smoother)
    if not len(held_out):
        cause = "The text is a single sentence, so nothing is" if split.held_out_share else "Nothing is"
        note = f"{cause} held out to measure perplexity on."
        return Trained(split, model, size, example, held_out, None, [note])
    scores = evaluate(model, held_out, part(progress, 0.8, 1))
    return Trained(split, model, size, example, held_out, scores, remarks(model, scores))


def predict_next(trained: Trained, context: str, at_start: bool, progress: Progress) -> NextWords:
    words = trained.split.text.whole.options.words(context)
    prediction = trained.model.predict(words, at_start=at_start or not words)
    ranked = np.argsort(-prediction.probabilities, kind="stable")
    ranked = ranked[ranked != START]
    columns = (
        Column("Next word", Phrases(trained.model.counts.vocabulary, (ranked,))),
        Column("Seen", prediction.seen[ranked], number),
        Column("P", prediction.probabilities[ranked], probability, bar=True),
    )
    used = zip(reversed(words), reversed(prediction.history.tolist()), strict=False)
    return NextWords(prediction, ranked, columns, [word for word, known in used if known == UNKNOWN][::-1])


def _common_context(training: Sentences) -> str:
    """A context worth showing: the commonest two words that a third follows, or failing that, one."""
    starts = training.starts[: np.searchsorted(training.starts, _EXAMPLE_TOKENS) + 1]
    ids, sentence = training.ids[: starts[-1]].astype(np.int64), np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    pairs, counts = np.unique((ids[:-2] << 32 | ids[1:-1])[sentence[:-2] == sentence[2:]], return_counts=True)
    chosen = divmod(pairs.item(counts.argmax()), 1 << 32) if len(pairs) else [ids.item(0)]
    return " ".join(training.vocabulary.words[word] for word in chosen)
