"""Where a model's probabilities come from."""

from nlpstudio.core.syntax.tagging.model import Hmm, TrainedHmm
from nlpstudio.core.syntax.tagging.suffixes import SHAPES, shape
from nlpstudio.core.syntax.tagging.transitions import Blend
from nlpstudio.core.syntax.tagging.written import END, START
from nlpstudio.core.wording import counted, quoted
from nlpstudio.core.working import Block, Formula, Heading

_GIVEN = "This number is typed in the model. Any probability that is not typed there is 0."


def tag_name(model: Hmm, tag: int, edge: str = START) -> str:
    """The number after the last tag stands for the sentence's `edge`."""
    return model.tags.words[tag] if tag < len(model.tags) else edge


def explain_transition(model: Hmm, earlier: int | None, previous: int, tag: int) -> list[Block]:
    """Without an `earlier` tag, the bigram's."""
    steps = model.transitions
    name = tag_name(model, tag, END)
    after = tag_name(model, previous)
    working: list[Block] = [Heading(f"{name} after {after}")]
    if not steps.bigrams:
        return [
            *working,
            Formula("P(#t | #h) = #result", t=name, h=after, result=steps.probabilities[previous, tag]),
            _GIVEN,
        ]
    symbols = r"P(#t | #h) = \frac{c(#h #t) + k P(#t)}{c(#h) + k}"
    working += [
        _blended(symbols, steps.bigrams, previous, tag, t=name, h=after),
        f"The count is smoothed with how common {name} is anywhere. k different tags were seen after {after}.",
    ]
    if earlier is None or not steps.trigrams:
        return working
    pair = f"{tag_name(model, earlier)} {after}"
    row = steps.rows.item(earlier, previous) - len(steps.rows)
    working.append(Heading(f"{name} after {pair}"))
    if row < 0:
        return [*working, f"{pair} was never seen, so the bigram's probability stands."]
    symbols = r"P(#t | #g) = \frac{c(#g #t) + k P(#t | #h)}{c(#g) + k}"
    return [
        *working,
        _blended(symbols, steps.trigrams, row, tag, t=name, h=after, g=pair),
        "The trigram is smoothed with the bigram. k grows with the number of different tags seen after the pair.",
    ]


def explain_emission(model: Hmm, word: str, tag: int) -> list[Block]:
    """The working of P(word | tag)."""
    name = model.tags.words[tag]
    result = model.emissions([word]).item(0, tag)
    working: list[Block] = [Heading(f"{quoted(word)} from {name}")]
    if not isinstance(model, TrainedHmm):
        return [*working, Formula("P(#w | #t) = #result", w=word, t=name, result=result), _GIVEN]
    lexical = model.lexical([word])
    total = model.counts.tag_totals.item(tag)
    seen = lexical.counts.sum().item()
    share = lexical.shares.item(0, tag)
    if model.order == 2 and seen:
        template = r"P(#w | #t) = \frac{c(#w, #t)}{c(#t)} = \frac{#c}{#n} = #result"
        return [*working, Formula(template, w=word, t=name, c=lexical.counts.item(0, tag), n=total, result=result)]
    template = r"P(#w | #t) = \frac{P(#t | #w) c(#w)}{c(#t)} = \frac{#p × #c}{#n} = #result"
    working.append(
        Formula(template, w=word, t=name, p=share, c=max(seen, 1), n=total, result=share * max(seen, 1) / total)
    )
    if not result:
        working.append("That is so far below the word's likeliest tags that it is taken as 0.")
    if not seen:
        working.append("The word is unknown. It counts as seen once, and its tag is guessed from the rare words.")
    if not (lexical.any_case and lexical.as_written):
        return [*working, Formula("P(#t | #w) = P(#t | rare) = #p", w=word, t=name, p=share)]
    if seen:
        working.append("Its own tags are smoothed with a guess g from its ending and its uses in any letter case:")
        return [
            *working,
            _blended(r"P(#t | #w) = \frac{c(#w, #t) + k g}{c(#w) + k}", lexical.as_written, 0, tag, t=name, w=word),
        ]
    working += _suffix_steps(model, word, tag)
    uses = int(lexical.any_case.counts.sum())
    if uses:
        working += [
            f"In other letter case it has {counted(uses, 'use')}:",
            _blended("P(#t)", lexical.any_case, 0, tag, t=name),
        ]
    return working


def _suffix_steps(model: TrainedHmm, word: str, tag: int) -> list[Block]:
    working: list[Block] = [f"Among rare words {SHAPES[shape(word)]}, each ending is smoothed with the one before:"]
    for letters, (blend, _) in enumerate(model.suffixes.steps([word])):
        if blend.counts.any():
            ending = f"-{word[-letters:].lower()}" if letters else "any ending"
            working.append(_blended("P(#t | #e)", blend, 0, tag, t=model.tags.words[tag], e=ending))
    return working


def _blended(symbols: str, blend: Blend, row: int, column: int, **names: str) -> Formula:
    numbers = {"c": blend.counts[row, column], "n": blend.counts[row].sum(), "k": blend.weights[row]}
    numbers |= {"p": blend.fallback[row, column], "result": blend.result[row, column]}
    return Formula(symbols + r" = \frac{#c + #k × #p}{#n + #k} = #result", **numbers, **names)
