"""Training and scoring the Language model tab's model, on a worker."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.corpus.sentences import SPACE, Sentences
from nlpstudio.core.lm.backoff import BackoffModel
from nlpstudio.core.lm.evaluation import Evaluation
from nlpstudio.core.lm.experiment import Experiment
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.recipes import Recipe
from nlpstudio.core.progress import Progress, part

_EXAMPLE_TOKENS = 200_000
_EXAMPLE_LENGTHS = range(7, 13)


@dataclass(frozen=True)
class Design:
    """How the text is divided."""

    text: Portion
    test: Portion | None  # None: set some of the text's own sentences aside
    characters: bool
    held_out_share: float
    test_share: float
    seed: int

    def tokens(self, typed: str) -> list[str]:
        """Typed text in the model's units."""
        words = self.text.whole.options.words(typed)
        return list(SPACE.join(words) + SPACE * (bool(words) and typed[-1].isspace())) if self.characters else words

    def joined(self, tokens: list[str] | tuple[str, ...]) -> str:
        return "".join(tokens).replace(SPACE, " ") if self.characters else " ".join(tokens)

    @property
    def unit(self) -> str:
        return "character" if self.characters else "word"


@dataclass(frozen=True, eq=False)
class Bench:
    """A design carried out, with examples from it to show until the user types their own."""

    design: Design
    experiment: Experiment
    context: str
    sentence: str


@dataclass(frozen=True, eq=False)
class Trained:
    bench: Bench
    recipe: Recipe  # as asked for
    tuned: Recipe  # with the parameters filled in
    model: LanguageModel
    scores: Evaluation | None  # None when there is no test text
    remarks: list[str]


def set_up(design: Design) -> Bench:
    """No document of another test text is trained on. A toy text keeps its sentences for training and test."""
    corpus = design.text.corpus()
    if design.test:
        corpus, test = corpus.without(design.test.corpus(), corpus.name), design.test.corpus().sentences
        rest, share = corpus.sentences, design.held_out_share
    else:
        rest, test = corpus.sentences.split(design.test_share, design.seed)
        share = design.held_out_share / (1 - design.test_share)
    training, held_out = rest.split(share if share * len(rest) >= 1 else 0, design.seed)
    examples = _common_context(training) + " " * design.characters, _plain_sentence(test if len(test) else training)
    parts = [each.characters() if design.characters else each for each in (training, held_out, test)]
    return Bench(design, Experiment(parts[0], parts[1], parts[2], corpus), *examples)


def train_model(
    design: Design, recipe: Recipe, imported: BackoffModel | None, benches: list[Bench], progress: Progress
) -> Trained:
    """`benches` holds the last one, so that even a job that is superseded leaves its counts to the next."""
    if not benches or benches[0].design != design:
        benches[:] = [set_up(design)]
    bench = benches[0]
    experiment = bench.experiment
    fitted = None if imported else experiment.fit(recipe, part(progress, 0, 0.9))
    model = fitted.model if fitted else imported
    assert model
    scores = experiment.evaluate(model, part(progress, 0.9, 1))
    remarks = scores.remarks() if scores else []
    if imported:
        remarks.append("This model has a vocabulary of its own, so its perplexity does not compare with the others'.")
    elif recipe.needs_tuning and not len(experiment.held_out):
        remarks.append("No sentence is held out to tune on, so plain defaults are used.")
    return Trained(bench, recipe, fitted.recipe if fitted else recipe, model, scores, remarks + model.remarks())


def _common_context(training: Sentences) -> str:
    """The commonest two words that a third follows, or failing that, one."""
    starts = training.starts[: np.searchsorted(training.starts, _EXAMPLE_TOKENS) + 1]
    ids, sentence = training.ids[: starts[-1]].astype(np.int64), np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    pairs, counts = np.unique((ids[:-2] << 32 | ids[1:-1])[sentence[:-2] == sentence[2:]], return_counts=True)
    chosen = divmod(pairs.item(counts.argmax()), 1 << 32) if len(pairs) else [ids.item(0)]
    return " ".join(training.vocabulary.words[word] for word in chosen)


def _plain_sentence(sentences: Sentences) -> str:
    """A short one of common words. A corpus's ids rise with rarity."""
    lengths = sentences.lengths[:2000].tolist()
    short = [place for place, length in enumerate(lengths) if length in _EXAMPLE_LENGTHS] or [0]
    best = min(short, key=lambda place: sentences.ids[sentences.starts[place] : sentences.starts[place + 1]].max())
    return " ".join(sentences.words(best)[: _EXAMPLE_LENGTHS.stop])
