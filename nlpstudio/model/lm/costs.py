"""Models of every kind on one scale: bits per character of one test text."""

import math
import time
from dataclasses import dataclass, replace

import numpy as np

from nlpstudio.core.arrays import Floats
from nlpstudio.core.caching import Call
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.embeddings.neural.per_character import (
    ORDER,
    SPELLING_ORDER,
    Cost,
    Costs,
    draw_lines,
    measure_costs,
)
from nlpstudio.core.lm.causal import bits_of, count_parameters
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.tables import Column
from nlpstudio.core.transformer.folders import GPT2
from nlpstudio.core.wording import compact, counted
from nlpstudio.core.working import Block, Formula, Heading, Working
from nlpstudio.model.lm.captions import Captioned
from nlpstudio.model.lm.gpt.holding import open_model
from nlpstudio.model.lm.gpt.wording import GPT, MAY_HAVE_SEEN, or_dash
from nlpstudio.model.lm.titles import in_a_row

_ABOUT = {
    "Unigram": "It counts words, and sees no context.",
    "Kneser-Ney": f"It counts {ORDER}-grams, and so sees {ORDER - 1} words. Each n-gram is a parameter.",
    "NNLM": f"A network that sees the vectors of {ORDER - 1} words, so that similar words share what it learns.",
    "RNNLM": "A network whose state carries something of the whole sentence so far.",
    GPT: f"A transformer, which attends to the whole sentence so far. It was not trained here. {MAY_HAVE_SEEN}",
}
_SUBJECT = "Bits per character"


@dataclass(frozen=True, eq=False, repr=False)
class ModelCosts(Captioned):
    """A row for each model."""

    costs: Costs

    @property
    def parts(self) -> Floats:
        """By model: the bits per character of its own tokens, and those of spelling out unknown words."""
        bits = [(each.bits, each.spelling_bits) for each in self.costs.models]
        parts: Floats = np.array(bits) / self.costs.characters
        return parts

    def working_for(self, thing: int) -> Working:
        costs = self.costs
        cost = costs.models[thing]
        values = {"bits": cost.bits, "spelling": cost.spelling_bits, "N": costs.characters}
        result = self.parts[thing].sum()
        blocks: list[Block] = [Heading(cost.name), _ABOUT[cost.name]]
        if cost.name == GPT:
            template = r"\frac{−Σ log_2 P(piece)}{characters} = \frac{#bits}{#N} = #result"
            blocks += [Formula(template, result=result, **values), "Its pieces spell any word, so none is unknown."]
        else:
            template = r"\frac{token bits + spelling bits}{characters} = \frac{#bits + #spelling}{#N} = #result"
            blocks += [
                Formula(template, result=result, **values),
                f"It knows {counted(costs.vocabulary, 'token')}, and {costs.unknown:,} of the {costs.test_tokens:,} "
                f"test tokens are not among them. It pays for each of those as ⟨unk⟩, and then for its spelling, under "
                f"a {SPELLING_ORDER}-gram model of characters with {costs.spelling_parameters:,} more parameters.",
            ]
        return [
            *blocks,
            Heading("Why characters?"),
            "Perplexity is by the token, and these models cut the text differently. But all predict the same "
            "characters, with their capitals, punctuation and line ends, a sentence at a time.",
        ]


def model_costs(text: Portion, test: Portion | None, tokens: int, seed: int, progress: Progress) -> ModelCosts:
    """Of the models that are trained here."""
    corpus = text.corpus(part(progress, 0, 0.02))
    test_corpus = test.corpus(part(progress, 0.02, 0.04)) if test else None
    if test_corpus:
        corpus = corpus.without(test_corpus, corpus.name)
    costs = measure_costs(*draw_lines(corpus, test_corpus, tokens, seed), seed, part(progress, 0.04, 1))
    tested_on = f"{counted(costs.characters, 'character')} of “{(test or text).name}”"
    source = f"Trained on {counted(costs.training_tokens, 'token')} of “{text.name}”, tested on {tested_on}"
    return _result(costs, (f"{_SUBJECT} on one test text", source))


def pair_costs(call: Call[ModelCosts], name: str, progress: Progress) -> ModelCosts:
    """With GPT-2 on the same test text."""
    alone = call.value(part(progress, 0, 0.5))
    cost = Call(_gpt_cost, tuple(alone.costs.test), name).value(part(progress, 0.5, 1))
    costs = replace(alone.costs, models=[*alone.costs.models, cost])
    return _result(costs, (*alone.caption, f"{GPT} is {name}. {MAY_HAVE_SEEN}"))


def _gpt_cost(lines: tuple[str, ...], name: str, progress: Progress) -> Cost:
    model = open_model(name, GPT2, part(progress, 0, 0.1))
    progress = part(progress, 0.1, 1)
    began = time.perf_counter()
    bits = bits_of(model, lines, progress)
    return Cost(GPT, bits, 0, count_parameters(model.network), math.nan, time.perf_counter() - began)


def _result(costs: Costs, caption: tuple[str, ...]) -> ModelCosts:
    models = costs.models
    title = in_a_row(_SUBJECT, f"{costs.training_tokens:,} training tokens", f"{costs.characters:,} test characters")
    result = ModelCosts(costs, caption=caption, title=title)
    columns = (
        Column("Model", Phrases.of([each.name for each in models])),
        Column(_SUBJECT, result.parts.sum(axis=1), "{:.3f}".format),
        Column("Parameters", np.array([each.parameters for each in models]), "{:,}".format),
        Column("Training time", np.array([each.training_seconds for each in models]), or_dash(seconds_text)),
        Column("Test time", np.array([each.test_seconds for each in models]), seconds_text),
    )
    return replace(result, columns=columns, working=result.working_for(len(models) - 1))


def seconds_text(seconds: float) -> str:
    """In milliseconds, if it is short."""
    return f"{seconds:.1f} s" if seconds >= 1 else f"{max(1000 * seconds, 1):.0f} ms"


def size_text(cost: Cost) -> str:
    """Its parameters and time, in a few words."""
    trained = "pretrained" if math.isnan(cost.training_seconds) else f"{seconds_text(cost.training_seconds)} to train"
    return f"{compact(float(f'{cost.parameters:.2g}'))} parameters, {trained}"
