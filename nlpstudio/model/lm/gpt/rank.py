"""Alternatives, as both models rank them."""

from dataclasses import dataclass, replace

import numpy as np

from nlpstudio.core.arrays import Floats
from nlpstudio.core.caching import Call
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.lm.sentences import posteriors
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.tables import Column
from nlpstudio.core.transformer.folders import GPT2
from nlpstudio.core.wording import bits_text, quoted
from nlpstudio.core.working import Heading, Working
from nlpstudio.model.lm.captions import Captioned
from nlpstudio.model.lm.gpt.holding import open_model
from nlpstudio.model.lm.gpt.sentence import Readings, read_together
from nlpstudio.model.lm.gpt.wording import GPT, OWN, paired_caption
from nlpstudio.model.lm.rank import Alternatives, explain_share


@dataclass(frozen=True, eq=False, repr=False)
class PairedAlternatives(Captioned):
    """In the n-gram's order."""

    alone: Alternatives
    readings: list[Readings]
    bits: Floats  # by model and row

    @property
    def lines(self) -> list[str]:
        """The alternatives."""
        return self.alone.lines

    def working_for(self, thing: int) -> Working:
        return [
            Heading(quoted(self.lines[thing])),
            "Under the n-gram, its share of the alternatives' total probability is",
            explain_share(self.bits[0], thing),
            "And under GPT-2:",
            explain_share(self.bits[1], thing),
            *self.readings[thing].explain(),
        ]


def pair_alternatives(call: Call[Alternatives], name: str, progress: Progress) -> PairedAlternatives:
    """The alternatives of a result, scored by GPT-2 too."""
    alone = call.value(part(progress, 0, 0.1))
    model = open_model(name, GPT2, part(progress, 0.1, 0.4))
    progress = part(progress, 0.4, 1)
    readings = [
        read_together(alone.trained, model, line, part(progress, done / len(alone), (done + 1) / len(alone)))
        for done, line in enumerate(alone.lines)
    ]
    bits = np.array([each.totals for each in readings]).T
    columns = [Column("Alternative", Phrases.of(alone.lines))]
    for title, of_model in zip((OWN, GPT), bits, strict=True):
        columns.append(Column(f"{title} (bits)", of_model, bits_text))
        columns.append(Column(f"{title}'s share", posteriors(of_model), "{:.2%}".format, bar=True))
    caption = paired_caption(alone.trained, "Alternatives under two models", name)
    result = PairedAlternatives(alone, readings, bits, columns=columns, caption=caption)
    return replace(result, working=result.working_for(0))
