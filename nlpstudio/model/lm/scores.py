"""The headline numbers, and their working."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from nlpstudio.core.caching import cached
from nlpstudio.core.lm.evaluation import Evaluation
from nlpstudio.core.lm.stream import MARKERS
from nlpstudio.core.lm.typed_counts import TypedExperiment
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.wording import Precise, counted, number, quoted
from nlpstudio.core.working import Formula, Heading, Working
from nlpstudio.model.lm.split import TOY_SENTENCES
from nlpstudio.model.lm.titles import ngram_name
from nlpstudio.model.lm.training import Setup, Trained, train_model
from nlpstudio.model.results import Result

FIGURES = {
    "perplexity": "Test perplexity",
    "entropy": "Cross-entropy",
    "unknown": "Unknown, as ⟨unk⟩",
    "size": "Vocabulary",
}


@dataclass(frozen=True, eq=False, repr=False)
class Scores(Result):
    """How well the model predicts the test text. With none, its only figure is the size of the vocabulary."""

    trained: Trained
    evaluation: Evaluation | None
    parameters: dict[str, Any]  # as `Trained.parameters` gives them

    @property
    def title(self) -> str:
        """The model's name and conventions."""
        return self.trained.title

    @property
    def sizes(self) -> str:
        """How the sentences were divided."""
        experiment = self.trained.experiment
        if isinstance(experiment, TypedExperiment):
            lengths = Counter(len(ngram) for ngram in experiment.listed.counts if ngram)
            read = " and ".join(counted(size, ngram_name(n)) for n, size in sorted(lengths.items()))
            return f"Read the counts of {read}. {experiment.gap}".strip()
        if not len(experiment.held_out) and not len(experiment.test):
            return f"{counted(len(experiment.training), 'sentence')} to train on, and none to test on."
        return (
            f"{counted(len(experiment.training), 'sentence')} to train on, "
            f"{len(experiment.held_out):,} held out for tuning, and {len(experiment.test):,} to test on."
        )

    @property
    def remarks(self) -> list[str]:
        """What the user should know about the model and its scores."""
        return [*(self.evaluation.remarks() if self.evaluation else ()), *self.trained.remarks]

    @property
    def splits_a_toy(self) -> bool:
        """Whether sentences are set aside from a text so short that the user probably wants them all counted."""
        experiment = self.trained.experiment
        sentences = len(experiment.training) + len(experiment.held_out) + len(experiment.test)
        return sentences <= TOY_SENTENCES and len(experiment.test) > 0 and not self.trained.split.test

    def working_of_figure(self, figure: str) -> Working:
        unit = self.trained.split.unit
        conventions = self.trained.model.conventions
        if figure == "size":
            return _explain_size(self.trained)
        if self.evaluation is None:
            return ["No sentence is set aside for testing, so there is no perplexity."]
        test = f"the {counted(len(self.trained.experiment.test), 'test sentence')}"
        if figure == "unknown":
            return _explain_unknown(self.evaluation, unit, test, conventions.unknown)
        tokens = f"{unit}s and sentence ends" if conventions.end_marker else f"{unit}s"
        entropy = _explain_entropy(self.evaluation, tokens, test)
        if figure == "entropy":
            return [*entropy, "It is how many yes/no questions the model needs, on average, to guess a token."]
        return [*_explain_perplexity(self.evaluation, unit), *entropy]


@cached
def score_model(setup: Setup, progress: Progress) -> Scores:
    """Score the model on the test text."""
    trained = train_model(setup, part(progress, 0, 0.9))
    evaluation = trained.experiment.evaluate(trained.model, part(progress, 0.9, 1))
    figures = {}
    working: Working = _explain_size(trained)
    if evaluation:
        figures["perplexity"] = number(evaluation.perplexity, 5)
        figures["entropy"] = f"{number(evaluation.cross_entropy)} bits"
        figures["unknown"] = f"{evaluation.unknown_rate:.2%}"
        working = _explain_perplexity(evaluation, setup.split.unit)
    figures["size"] = number(trained.model.outcomes)
    return Scores(trained, evaluation, trained.parameters(), figures=figures, working=working)


def _explain_size(trained: Trained) -> Working:
    model = trained.model
    unit = trained.split.unit
    if model.conventions.size:
        named = sum(word not in MARKERS and not word.startswith("⟨unk ") for word in model.vocabulary.words)
        known = named + model.conventions.end_marker
        return [
            Heading("Vocabulary"),
            f"V is given by hand. The model knows {known:,} of them by name. The rest have count 0, "
            f"and any other {unit} is taken for one of those.",
            Formula("V − known = #V − #known = #result", V=model.outcomes, known=known, result=model.outcomes - known),
        ]
    markers = []
    if model.conventions.end_marker:
        markers.append("the sentence end ⟨/s⟩")
    if model.conventions.unknown:
        markers.append(f"the unknown {unit} ⟨unk⟩")
    others = f", {' and '.join(markers)}" if len(markers) > 1 else f", and {markers[0] if markers else 'nothing else'}"
    types = model.outcomes - len(markers)
    return [
        Heading("Vocabulary"),
        f"The model can predict each {unit} that it knows{others}.",
        Formula(
            "V = types + markers = #types + #markers = #result",
            types=types,
            markers=len(markers),
            result=model.outcomes,
        ),
        "Perplexities compare only between models with the same vocabulary, on the same test text.",
    ]


def _explain_unknown(scores: Evaluation, unit: str, test: str, has_marker: bool) -> Working:
    fate = "Each is scored as ⟨unk⟩, which has count 0 and so gets only what smoothing gives it."
    if not has_marker:
        fate = "The vocabulary has no ⟨unk⟩, so each has probability 0."
    known = scores.tokens - scores.unknown
    percent = 100 * scores.unknown_rate
    return [
        Heading(f"Unknown {unit}s"),
        f"Tokens of {test} that the model does not know. {fate}",
        Formula(r"\frac{unknown}{N} = \frac{#u}{#N} = #result%", u=scores.unknown, N=scores.tokens, result=percent),
        "Leaving their terms out, the perplexity is",
        Formula(
            "PP = 2^{bits / N} = 2^{#bits / #N} = #result",
            bits=Precise(scores.known_bits),
            N=known,
            result=scores.perplexity_without_unknown,
        ),
    ]


def _explain_entropy(scores: Evaluation, tokens: str, test: str) -> Working:
    return [
        Heading("Cross-entropy"),
        f"The mean surprise, in bits, at each of the N {tokens} of {test}.",
        Formula(
            r"H = −\frac{1}{N} Σ_i log_2 P(w_i | h_i) = \frac{#bits}{#N} = #result bits",
            bits=Precise(scores.bits),
            N=scores.tokens,
            result=scores.cross_entropy,
        ),
    ]


def _explain_perplexity(scores: Evaluation, unit: str) -> Working:
    meaning = f"The model is as unsure as if it chose among {scores.perplexity:,.0f} equally likely {unit}s."
    if scores.impossible:
        causes = ", ".join(quoted(" ".join(gram)) for gram in scores.impossible_examples)
        meaning = (
            f"One token of probability 0 makes it infinite. Here {scores.impossible:,} have it, first in {causes}."
        )
    return [
        Heading("Perplexity"),
        Formula("PP = 2^H = 2^#H = #result", H=Precise(scores.cross_entropy), result=scores.perplexity),
        meaning,
    ]
