"""Correctors and language models side by side: perplexity, the intrinsic measure, against accuracy."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from nlpstudio.core.lm.experiment import Experiment
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.recipes import DEFAULT_METHOD, Recipe
from nlpstudio.core.progress import Progress, part, silent
from nlpstudio.core.spelling.context import ContextModel
from nlpstudio.core.spelling.errors import Error
from nlpstudio.core.spelling.evaluation import Score, score
from nlpstudio.core.spelling.general import general_english
from nlpstudio.core.spelling.suggester import CORRECTORS, IN_CONTEXT, NOISY_CHANNEL, SIMPLE, Suggester

_LADDER = {
    "Unigram": Recipe("add-one", 1),
    "Add-one bigram": Recipe("add-one", 2),
    "Add-one trigram": Recipe("add-one", 3),
    "Kneser-Ney bigram": Recipe(DEFAULT_METHOD, 2),
    "Kneser-Ney trigram": Recipe(DEFAULT_METHOD, 3),
}
_SMALL_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class Entrant:
    name: str
    score: Score
    perplexity: float = math.nan  # on the experiment's test text, if it has the experiment's vocabulary
    is_corrector: bool = False


def standard_models(experiment: Experiment, progress: Progress = silent) -> dict[str, LanguageModel]:
    """From poor to good, so that there is always something to compare."""
    experiment.counts(3, part(progress, 0, 0.8))
    models = {name: experiment.fit(recipe, part(progress, 0.8, 0.8)).model for name, recipe in _LADDER.items()}
    small = experiment.with_training_share(_SMALL_SHARE).fit(Recipe(), part(progress, 0.8, 1)).model
    return models | {f"Kneser-Ney, {_SMALL_SHARE:.0%} of the text": small}


def contest(
    errors: Sequence[Error],
    base: Suggester,
    models: Mapping[str, LanguageModel],
    experiment: Experiment,
    progress: Progress = silent,
) -> list[Entrant]:
    """The three correctors, then the third with each model in place of general English."""
    correctors = {CORRECTORS[key]: replace(base, corrector=key) for key in (SIMPLE, NOISY_CHANNEL)}
    if base.lexicon.is_english:
        correctors["In context: general English"] = replace(
            base, corrector=IN_CONTEXT, context=ContextModel(general_english())
        )
    plugged = [replace(base, corrector=IN_CONTEXT, context=ContextModel(model)) for model in models.values()]
    scores = score(errors, [*correctors.values(), *plugged], part(progress, 0, 0.85))
    entrants = [Entrant(name, tally, is_corrector=True) for name, tally in zip(correctors, scores, strict=False)]
    for (name, model), tally in zip(models.items(), scores[len(correctors) :], strict=True):
        compares = model.vocabulary is experiment.vocabulary
        evaluation = experiment.evaluate(model, part(progress, 0.85, 1)) if compares else None
        entrants.append(Entrant(name, tally, evaluation.perplexity if evaluation else math.nan))
    return entrants
