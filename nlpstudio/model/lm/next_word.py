"""What comes after a context: where its probability comes from, and what smoothing did to it."""

from dataclasses import dataclass, replace

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, falling_order
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.sentences import SPACE
from nlpstudio.core.lm.boundaries import opens_sentence
from nlpstudio.core.lm.diagnostics import counts_after, total_after
from nlpstudio.core.lm.explanation import explain_probability
from nlpstudio.core.lm.ngram_model import NgramModel
from nlpstudio.core.lm.smoothing.good_turing import GoodTuring, spectrum_of
from nlpstudio.core.lm.stream import MARKERS, START, UNKNOWN, is_none_of
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import Precise, counted, number, probability, quoted
from nlpstudio.core.working import Formula, Heading, Working
from nlpstudio.model.lm.captions import Captioned
from nlpstudio.model.lm.training import Setup, Trained, train_model

BARS = 10
ALL_UNSEEN = -1  # the thing that stands for every word unseen in the context


@dataclass(frozen=True, eq=False, repr=False)
class NextWords(Captioned):
    """Every word of the vocabulary, likeliest first."""

    trained: Trained
    context: str  # as typed, or the example
    show: str
    history: Ints
    unknown: list[str]  # words of the context that the model does not know
    ranked: Ints  # by row: the model's id
    seen: Ints  # by row: the count after the whole history
    before: Floats  # by row: the relative count
    after: Floats  # by row: the model's probability
    sources: dict[str, Floats]  # the parts of `after`, for the first rows
    has_counts: bool
    unscaled: Column | None  # for Good-Turing: the textbook's probabilities, before they are made to sum to 1

    def word(self, row: int) -> str:
        """The word in a row."""
        return self.trained.model.vocabulary.words[self.ranked.item(row)]

    def row_of(self, word: str) -> int | None:
        """The row of a word, if it has one."""
        rows = np.flatnonzero(self.ranked == self.trained.model.vocabulary.index.get(word, START))
        return rows.item(0) if len(rows) else None

    def is_word(self, thing: int) -> bool:
        """Whether it is the row of a word of the text, and not of a marker."""
        return thing >= 0 and self.ranked.item(thing) >= len(MARKERS)

    def continued(self, row: int) -> str:
        """The context with a row's word after it."""
        split = self.trained.split
        if split.characters:
            return self.context + split.joined([self.word(row)])
        if split.unit == "piece":
            return (self.context.rstrip() + self.word(row).replace(SPACE, " ")).lstrip()
        return f"{self.context.rstrip()} {self.word(row)}".lstrip()

    def has(self, thing: int) -> bool:
        return thing == ALL_UNSEEN or super().has(thing)

    def working_for(self, thing: int) -> Working:
        if thing == ALL_UNSEEN:
            return _explain_smoothing(self)
        title, *rest = explain_probability(self.trained.model, self.history, self.ranked.item(thing))
        if self.unknown:
            return [title, f"The model does not know {', '.join(map(quoted, self.unknown))}.", *rest]
        return [title, *rest]


def next_words(setup: Setup, context: str | None, at_start: bool, show: str, progress: Progress) -> NextWords:
    """The distribution after a context, or after an example."""
    trained = train_model(setup, part(progress, 0, 0.9))
    model = trained.model
    if context is None:
        context = trained.divided.context
    words = setup.split.tokens(context)
    history = model.history(words, at_start=at_start or not words or opens_sentence(context))
    visible = zip(reversed(words), reversed(history.tolist()), strict=False)
    unknown = [word for word, known in visible if known == UNKNOWN][::-1]

    sources = model.sources(history)
    probabilities = np.sum(list(sources.values()), axis=0)
    ranked = falling_order(probabilities)
    ranked = ranked[is_none_of(ranked, model.conventions.unpredicted)]
    after = probabilities[ranked]
    has_counts = setup.imported is None
    seen = np.zeros_like(ranked)
    total = 0
    if has_counts:
        counts = trained.experiment.counts(len(history) + 1)
        seen = counts_after(counts, history)[ranked]
        total = total_after(counts, history)
    before = seen / max(total, 1)

    columns = [Column("Next", Phrases(model.vocabulary, (ranked,)))]
    if has_counts:
        columns.append(Column("Seen", seen, number))
    if has_counts and show == "smoothing":
        columns.append(Column("Before", before, probability))
    unscaled = None
    if isinstance(model, NgramModel) and model.smoother == GoodTuring() and total:
        adjusted = spectrum_of(counts, len(history) + 1).raw[seen]
        unscaled = Column("c*/C" if len(history) else "c*/n", adjusted / total, probability)
        columns.append(unscaled)
    columns.append(Column("Rescaled" if unscaled else "P", after, probability, bar=True))
    top = {name: each[ranked[:BARS]] for name, each in sources.items()}
    result = NextWords(
        trained,
        context,
        show,
        history,
        unknown,
        ranked,
        seen,
        before,
        after,
        top,
        has_counts,
        unscaled,
        columns=columns,
    )
    working = result.working_for(ALL_UNSEEN if has_counts and show == "smoothing" else 0)
    subject = "What smoothing does to the" if show == "smoothing" else "The likeliest"
    following = f" after “{' '.join(model.spell(history))}”" if len(history) else ""
    return replace(result, working=working, caption=trained.caption(f"{subject} {setup.split.unit}s{following}"))


def _explain_smoothing(words: NextWords) -> Working:
    context = " ".join(words.trained.model.spell(words.history))
    title = Heading(f"Smoothing after {quoted(context)}" if context else "Smoothing")
    is_seen = words.seen > 0
    seen = int(is_seen.sum())
    if not seen:
        return [
            title,
            "Training never saw this context, so counting alone says nothing: all of it comes from smoothing.",
        ]
    if words.trained.gap:
        return [title, words.trained.gap, "So what the unseen words get together is not known."]
    unseen = len(is_seen) - seen
    if not unseen:
        return [title, "Every word of the vocabulary was seen here, so smoothing only moves probability among them."]
    given = float(words.after[~is_seen].sum())
    change = (words.after - words.before)[is_seen]
    textbook: Working = []
    if words.unscaled and not context:
        unseen_share = spectrum_of(words.trained.experiment.counts(1), 1).explain_share(0)
        textbook = [*unseen_share, Heading("Further step: rescaling for the holes")]
    return [
        title,
        *textbook,
        f"Before smoothing, all the probability is with the {counted(seen, 'word')} seen here. Smoothing takes",
        Formula("taken = 1 − kept = 1 − #kept = #result", kept=Precise(1 - given), result=given),
        f"which is given to the {counted(unseen, 'unseen word')}. On average each of those gets",
        Formula(r"\frac{taken}{unseen} = \frac{#given}{#n} = #result", given=given, n=unseen, result=given / unseen),
        f"It lowers {counted(int((change < 0).sum()), 'seen word')}, and raises {(change > 0).sum():,}.",
    ]
