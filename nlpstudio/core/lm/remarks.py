"""What a reader of a perplexity should be told about it."""

from nlpstudio.core.lm.evaluation import Evaluation
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.smoothing import FALLBACK_DISCOUNTS


def remarks(model: LanguageModel, scores: Evaluation) -> list[str]:
    notes = []
    if scores.impossible:
        examples = ", ".join(f"“{' '.join(gram)}”" for gram in scores.impossible_examples[:3])
        notes.append(
            f"Perplexity is infinite: {scores.impossible:,} of {scores.tokens:,} test tokens have probability 0, "
            f"since training never saw n-grams such as {examples}."
        )
    if orders := model.fallback_orders():
        notes.append(
            f"There are too few counts to estimate discounts at order {', '.join(map(str, orders))}, "
            f"so the fallback discounts {', '.join(f'{amount:g}' for amount in FALLBACK_DISCOUNTS)} are used."
        )
    return notes
