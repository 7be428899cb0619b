"""The working behind the Language model tab's numbers."""

import numpy as np

from nlpstudio.core.lm.model import LanguageModel, Prediction, Step
from nlpstudio.core.lm.smoothing import AddAlpha, ModifiedKneserNey
from nlpstudio.core.lm.stream import MARKERS, START
from nlpstudio.ui.lm.jobs import Trained
from nlpstudio.ui.widgets.formula import Formula
from nlpstudio.ui.widgets.working import Heading, Working
from nlpstudio.ui.wording import counted, quoted


def explain_figure(trained: Trained, figure: str) -> Working:
    scores, model = trained.scores, trained.model
    if figure == "size":
        return [
            Heading("Distinct n-grams"),
            f"Counted in {counted(trained.training_sentences, 'training sentence')}, each between ⟨s⟩ and ⟨/s⟩.",
            *(
                Formula("#n-grams: #result", n=n, result=level.distinct)
                for n, level in enumerate(model.counts.levels[: model.order], 1)
            ),
            "The model can predict each training word, the sentence end and the unknown word:",
            Formula("V = #types + 2 = #result", types=model.counts.outcomes - 2, result=model.counts.outcomes),
        ]
    if scores is None:
        return trained.remarks
    held_out = f"the {counted(len(trained.held_out), 'held-out sentence')}"
    entropy = Formula(
        r"H = −\frac{1}{N} Σ_i log_2 P(w_i | h_i) = \frac{#bits}{#N} = #result",
        bits=scores.bits,
        N=scores.tokens,
        result=scores.cross_entropy,
    )
    if figure == "unknown":
        return [
            Heading("Unknown words"),
            f"Tokens of {held_out} that training never saw. Each is scored as ⟨unk⟩.",
            Formula(
                r"\frac{unknown}{N} = \frac{#u}{#N} = #result%",
                u=scores.unknown,
                N=scores.tokens,
                result=100 * scores.unknown_rate,
            ),
            "Leaving their terms out, the perplexity is",
            Formula(
                r"2^{#bits / #N} = #result",
                bits=scores.known_bits,
                N=scores.tokens - scores.unknown,
                result=scores.perplexity_without_unknown,
            ),
        ]
    about_entropy: Working = [
        Heading("Cross-entropy"),
        f"The mean surprise, in bits, at each of the N words and sentence ends of {held_out}.",
        entropy,
    ]
    if figure == "entropy":
        return [*about_entropy, "It is how many yes/no questions the model needs, on average, to guess a token."]
    return [
        Heading("Perplexity"),
        Formula("PP = 2^H = 2^#H = #result", H=scores.cross_entropy, result=scores.perplexity),
        "One token of probability 0 is enough to make it infinite, which is why models are smoothed."
        if scores.impossible
        else f"The model is as unsure as if it chose among {scores.perplexity:,.0f} equally likely words.",
        *about_entropy,
        "Click a next word to see how its probability comes about.",
    ]


def explain_word(prediction: Prediction, word: int) -> Working:
    model, steps = prediction.model, prediction.steps(word)
    text = model.counts.vocabulary.words[word]
    after = f" after {quoted(' '.join(steps[0].context))}" if steps[0].context else ""
    title = Heading(f"{quoted(text)}{after}")
    if isinstance(model.smoother, ModifiedKneserNey):
        return [
            title,
            "Each order keeps its count c less a discount D, and hands the share γ that this frees to the next. "
            "N₁, N₂ and N₃₊ count the words that follow the context once, twice and more often.",
            Formula(r"P_n = \frac{c − D}{C} + γ P_{n−1}"),
            Formula("γ = (D_1 N_1 + D_2 N_2 + D_3 N_{3+}) / C"),
            *(block for step in steps for block in _kneser_ney_step(model, model.smoother, step, text)),
        ]
    step, outcomes = steps[0], model.counts.outcomes
    values = {"c": step.count, "C": step.total, "V": outcomes, "result": step.probability}
    seen = f"In training it came {counted(step.count, 'time')} (c) out of {step.total:,} (C)."
    if isinstance(model.smoother, AddAlpha):
        return [
            title,
            f"{seen} Each of the V possible words gets α added to its count.",
            Formula(
                r"P = \frac{c + α}{C + α V} = \frac{#c + #a}{#C + #a × #V} = #result", a=model.smoother.alpha, **values
            ),
            "The share of all probability that the added counts take:",
            Formula(r"\frac{α V}{C + α V} = #result", result=step.weight),
        ]
    if not step.total:
        unseen = "Training never saw this context, so c / C is 0 / 0. Every word is taken as equally likely."
        return [title, unseen, Formula(r"P = \frac{1}{V} = \frac{1}{#V} = #result", **values)]
    return [title, seen, Formula(r"P = \frac{c}{C} = \frac{#c}{#C} = #result", **values)]


def _kneser_ney_step(model: LanguageModel, smoother: ModifiedKneserNey, step: Step, word: str) -> Working:
    title = Heading(f"Order {step.order}: {quoted(' '.join((*step.context, word)))}")
    if not step.total:
        return [
            title,
            "Training never saw this context, so the order below decides.",
            Formula("P_#n = P_#m = #result", n=step.order, m=step.order - 1, result=step.probability),
        ]
    discounts = smoother.discounts(model.counts, step.order, model.order)
    raw = step.order == model.order or step.context[:1] == (MARKERS[START],)
    meaning = f"Seen {counted(step.count, 'time')}." if raw else f"Seen after {counted(step.count, 'different word')}."
    return [
        title,
        meaning + (f" Below it, P₀ = 1/V = 1/{model.counts.outcomes:,}." if step.order == 1 else ""),
        Formula(
            r"P_#n = \frac{#c − #D}{#C} + #g × #lower = #result",
            n=step.order,
            c=step.count,
            D=float(discounts.of(np.array(step.count))),
            C=step.total,
            g=step.weight,
            lower=step.lower,
            result=step.probability,
        ),
        Formula(
            r"γ = (#Da × #a + #Db × #b + #Dc × #c) / #C = #g",
            g=step.weight,
            **dict(zip(("Da", "Db", "Dc"), (round(amount, 3) for amount in discounts.amounts), strict=True)),
            **dict(zip("abc", step.followers, strict=True)),
            C=step.total,
        ),
    ]
