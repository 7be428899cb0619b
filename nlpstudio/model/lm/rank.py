"""Choosing among alternatives, as a speech recogniser or a translator would."""

from dataclasses import dataclass, replace

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.errors import StudioError
from nlpstudio.core.lm.sentences import ScoredSentence, posteriors, score_sentence
from nlpstudio.core.lm.stream import UNKNOWN
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import Precise, bits_text, number, quoted
from nlpstudio.core.working import Block, Formula, Heading, Working
from nlpstudio.model.lm.captions import Captioned
from nlpstudio.model.lm.sentence import explain_chain
from nlpstudio.model.lm.training import Setup, Trained, train_model

EXAMPLE = (
    "we want peace in the world\nwe want piece in the world\nwe won't peace in the world\nwe peace want in world the"
)
_ABOUT_UNKNOWN = "It has an unknown word, which gets the probability of all unknown words together: far too much."


@dataclass(frozen=True, eq=False, repr=False)
class Alternatives(Captioned):
    """The likeliest first."""

    trained: Trained
    lines: list[str]
    sentences: list[ScoredSentence]
    bits: Floats
    shares: Floats
    unknown: Ints  # by row: how many of its words the model does not know

    def working_for(self, thing: int) -> Working:
        blocks: list[Block] = [
            Heading(f"{thing + 1}. {quoted(self.lines[thing])}"),
            "A speech recogniser chooses like this among sentences that sound alike. This one's share of their total "
            "probability is",
            explain_share(self.bits, thing),
        ]
        if self.unknown[thing] and np.isfinite(self.bits[thing]):
            blocks.append(_ABOUT_UNKNOWN)
        return [*blocks, *explain_chain(self.trained.model, self.sentences[thing])]


def rank_alternatives(setup: Setup, text: str, progress: Progress) -> Alternatives:
    """Each line of the text is one."""
    trained = train_model(setup, part(progress, 0, 0.9))
    model = trained.model
    scored = {}
    for line in dict.fromkeys(map(str.strip, text.splitlines())):
        progress(0.9, "Scoring")
        if setup.split.tokens(line):
            scored[line] = score_sentence(model, setup.split.sentence(line))
    if not scored:
        raise StudioError("Type some alternatives, one a line.")

    lines = sorted(scored, key=lambda line: float(scored[line].bits.sum()))
    sentences = [scored[line] for line in lines]
    bits = np.array([sentence.bits.sum() for sentence in sentences])
    shares = posteriors(bits)
    unknown = np.array([np.count_nonzero(sentence.stream == UNKNOWN) for sentence in sentences])
    columns = [Column("Alternative", Phrases.of(lines))]
    if unknown.any():
        columns.append(Column("Unknown words", unknown, number))
    columns.append(Column("Bits", bits, bits_text))
    columns.append(Column("Share", shares, "{:.2%}".format, bar=True))
    result = Alternatives(trained, lines, sentences, bits, shares, unknown, columns=columns)
    return replace(result, working=result.working_for(0), caption=trained.caption("Alternatives, likeliest first"))


def explain_share(bits: Floats, row: int) -> Formula:
    """One alternative's share, from the surprisals of all."""
    return Formula(
        r"\frac{P}{Σ P} = \frac{2^{−#bits}}{2^{−#all}} = #result",
        bits=Precise(bits.item(row)),
        all=Precise(-np.logaddexp2.reduce(-bits)),
        result=posteriors(bits).item(row),
    )
