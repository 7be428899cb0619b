"""The NNLM and RNNLM beside Kneser-Ney for perplexity, and beside word2vec and GloVe for cost."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.embeddings.neural.bench import Bench, NeuralSettings
from nlpstudio.core.embeddings.neural.contest import Contest, Entry, compete, survey
from nlpstudio.core.embeddings.neural.storage import contest_as_plain, contest_from_plain
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import counted, number, quoted
from nlpstudio.core.working import Block, Formula, Heading, Working
from nlpstudio.core.workspaces.checks import exactly
from nlpstudio.model.embeddings.origin import Origin
from nlpstudio.model.embeddings.sets import VectorSet
from nlpstudio.model.results import Result

NETWORKS = "NNLM", "RNNLM"
_SOFTMAX = (
    "For each word of text, the softmax scores the whole vocabulary. That is the cost that word2vec does without."
)
_NO_SOFTMAX = "There is no hidden layer, and a prediction touches 6 output vectors, however large the vocabulary."


@dataclass(frozen=True, eq=False)
class Networks:
    """An item of the settings: both networks, trained and tested."""

    contest: Contest
    trained_on: str  # the name of the text; the first workspaces have neither this nor the origin
    origin: Origin

    @classmethod
    def from_plain(cls, plain: object, progress: Progress) -> "Networks":
        """As `as_plain` wrote it."""
        fields = exactly(plain, dict)
        of_contest = {name: each for name, each in fields.items() if name not in ("trained_on", "origin", "checksums")}
        trained_on = exactly(fields.get("trained_on", ""), str)
        return cls(contest_from_plain(of_contest), trained_on, Origin.from_plain(fields))

    def as_plain(self) -> dict[str, Any]:
        """As a workspace stores it."""
        return {**contest_as_plain(self.contest), "trained_on": self.trained_on, **self.origin.as_plain()}

    def vector_set(self, network: str) -> VectorSet:
        """The word vectors of one of the `NETWORKS`."""
        contest = self.contest
        about = f"{counted(contest.settings.epochs, 'epoch')} over {counted(contest.tokens[0], 'token')}."
        name = f"{network}: {self.trained_on}" if self.trained_on else network
        return VectorSet(name, contest.vectors[network], about, self.origin)

    def caveat(self, text: Portion, settings: NeuralSettings) -> str:
        """How they differ from what the settings would train now, if they do."""
        if not self.trained_on:
            return "These networks come from an earlier version, which did not record their text."
        if not self.origin.is_of_text(text):
            return f"These networks were trained earlier, on {quoted(self.trained_on)} as it was then."
        if self.contest.settings != settings:
            return "These networks were trained with other settings."
        return ""


@dataclass(frozen=True, eq=False, repr=False)
class Costs(Result):
    """A row is a model. The points of a network's curve are things too, equal to its row modulo the rows."""

    contest: Contest

    def has(self, thing: int) -> bool:
        point, row = divmod(thing, self.row_count)
        return 0 <= point <= len(self.contest.entries[row].curve)

    def working_for(self, thing: int) -> Working:
        return _explain_entry(self.contest, thing % self.row_count)


def train_networks(
    text: Portion, settings: NeuralSettings, watch: Callable[[Contest], object], progress: Progress
) -> Networks:
    """`watch` is given the contest as it goes."""
    contest = compete(Bench(text.corpus(progress).sentences, settings), progress, watch)
    return Networks(contest, text.name, Origin.of(text, progress))


def survey_costs(text: Portion, settings: NeuralSettings, progress: Progress) -> Costs:
    """With every model timed briefly, and the networks untrained."""
    return costs_of(survey(Bench(text.corpus(progress).sentences, settings), progress))


def costs_of(contest: Contest, progress: Progress = silent) -> Costs:
    """Of a contest that is finished, or of one so far. This is quick."""
    return Costs(contest, columns=_columns(contest), working=_explain_entry(contest, 0))


def microseconds(entry: Entry) -> float:
    """To train on one word once."""
    return 1e6 * entry.seconds / entry.words


def _columns(contest: Contest) -> list[Column]:
    entries = contest.entries
    times = np.array([microseconds(each) for each in entries])
    return [
        Column("Model", Phrases.of([each.name for each in entries])),
        Column("Parameters", np.array([each.parameters for each in entries]), number),
        Column("µs a word", times, lambda value: number(value, 3)),
        Column("Speed", times[0] / times, lambda value: f"{number(value, 2)}×"),
        Column("Test perplexity", np.array([contest.perplexity(each.bits) for each in entries]), _perplexity),
        Column("Mixed with KN", np.array([contest.perplexity(each.mixed_bits) for each in entries]), _perplexity),
    ]


def _perplexity(value: float) -> str:
    return "–" if np.isnan(value) else f"{value:,.1f}"


def _explain_entry(contest: Contest, row: int) -> Working:
    entry = contest.entries[row]
    return [
        Heading(entry.name),
        *_shape(contest, entry),
        *_score(contest, entry),
        Heading("Microseconds a word"),
        Formula(r"\frac{#t × 10^6}{#n} = #result", t=entry.seconds, n=entry.words, result=microseconds(entry)),
        "That is the seconds taken over the words read. Every model is timed on the same sentences and vocabulary, "
        "with no subsampling, and those that learn vectors on one thread.",
    ]


def _shape(contest: Contest, entry: Entry) -> list[Block]:
    settings = contest.settings
    result = entry.parameters
    sizes = {"V": contest.vocabulary, "d": settings.dimensions, "h": settings.hidden, "n": settings.context}
    match entry.name:
        case "NNLM":
            return [
                Formula("h = tanh(H [v_1 … v_n] + b)"),
                Formula("P = softmax(U h + c)"),
                f"The vectors of the last {counted(settings.context, 'word')} feed a hidden layer. {_SOFTMAX}",
                Heading("Parameters, layer by layer"),
                Formula("#V·#d + {(#n·#d + 1)}·#h + {(#h + 1)}·#V = #result", result=result, **sizes),
            ]
        case "RNNLM":
            return [
                Formula("h_t = tanh(H [v_t , h_{t−1}] + b)"),
                Formula("P = softmax(U h_t + c)"),
                f"The hidden layer feeds itself, so it can remember the whole sentence. {_SOFTMAX}",
                Heading("Parameters, layer by layer"),
                Formula("#V·#d + {(#d + #h + 1)}·#h + {(#h + 1)}·#V = #result", result=result, **sizes),
            ]
        case "CBOW" | "Skip-gram":
            how_many = "one prediction" if entry.name == "CBOW" else "a prediction for each word in its window"
            return [
                f"A word of text makes {how_many}. {_NO_SOFTMAX} So it has no perplexity: it gives only vectors.",
                Heading("Parameters: two vectors a word"),
                Formula("2 × #V × #d = #result", V=result // (2 * sizes["d"]), d=sizes["d"], result=result),
            ]
        case "GloVe":
            return [
                "It counts pairs once, then works on the table, so a repeated pair costs nothing more. It predicts "
                "no word, and has no perplexity.",
                Heading("Parameters, with biases"),
                Formula("2 × #V × (#d + 1) = #result", V=result // (2 * sizes["d"] + 2), d=sizes["d"], result=result),
            ]
    return [
        f"Modified Kneser-Ney of order {settings.context + 1} only counts. Its parameters are the {result:,} n-grams "
        "that it has seen. It has no vectors, so what it learns of one word tells it nothing of a similar one."
    ]


def _score(contest: Contest, entry: Entry) -> list[Block]:
    if entry.bits is None:
        return []
    training, held_out, test = contest.tokens
    blocks: list[Block] = [
        Heading("Test perplexity"),
        Formula("PP = 2^{#bits / #N} = #result", bits=entry.bits, N=test, result=contest.perplexity(entry.bits)),
        f"The language models share {training:,} training tokens, the test text, and a vocabulary in which all rare "
        "words are one.",
    ]
    if entry.mixed_bits is not None:
        blocks.append(
            f"The network is tested as it was when it did best on {held_out:,} held-out tokens. Averaging its "
            f"probabilities with Kneser-Ney's gives {contest.perplexity(entry.mixed_bits):.1f}."
        )
    return blocks
