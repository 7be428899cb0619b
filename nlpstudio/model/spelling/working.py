"""The working behind a suggestion's rank."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from nlpstudio.core.alignment.table import Edit
from nlpstudio.core.spelling.context import Neighbours
from nlpstudio.core.spelling.hunspell import HunspellLexicon
from nlpstudio.core.spelling.markup.prose import STAND_IN
from nlpstudio.core.spelling.ranking import CONTEXT_WEIGHT
from nlpstudio.core.spelling.scoring import LONGEST_PART
from nlpstudio.core.spelling.suggester import SIMPLE, SLIP_RATE, Suggester, Suggestion
from nlpstudio.core.spelling.transformer import CONTEXT_POWER, TRANSFORMER_POWER, TRUSTED, Rescored
from nlpstudio.core.text.tokenizer import normalize
from nlpstudio.core.wording import number, quoted
from nlpstudio.core.working import Block, Formula, Heading, Quote, Working

NOISY_CHANNEL: Working = [
    Heading("The noisy channel"),
    "For a typed x, the best word w is common, easy to mistype as x, and at home among its neighbours.",
    Formula("w* = argmax_w P(w) × P(x | w) × context(w)"),
    "Put the cursor in any word to see its candidates.",
]
_LISTED = "This is its share of running text in the language, by the lists of wordfreq."
_NO_LIST = "There is no list of frequencies for this dictionary's language, so its stems are equally likely."
_WHOLE_WORD = "This pair has a rule of its own: a well-known misspelling, a homophone or a regularized form."


@dataclass(frozen=True, eq=False)
class Corrections:
    """The suggestions for one word, with what they were made from."""

    word: str
    around: Neighbours  # as the context model read them: misspelt ones corrected
    suggester: Suggester
    suggestions: Sequence[Suggestion]
    slips: list[list[Edit]]  # by suggestion


def explain_suggestion(corrections: Corrections, place: int) -> Working:
    """How one suggestion came by its score."""
    chosen = corrections.suggestions[place]
    suggester = corrections.suggester
    occasion = "as typed" if chosen.text == corrections.word else f"for {quoted(corrections.word)}"
    title = f"{quoted(chosen.text)} {occasion}"
    scores = [each.score for each in corrections.suggestions]
    total = sum(scores)
    if suggester.corrector == SIMPLE:
        return [
            Heading(title),
            "Every word one edit away is a candidate, and the commonest wins. What kind of edit it is plays no part.",
            *_prior(chosen, corrections),
            Formula(r"share = \frac{#p}{#sum} = #result", p=chosen.prior, sum=total, result=chosen.posterior),
        ]
    in_context = suggester.uses_context and corrections.around != Neighbours()
    return [
        Heading(title),
        _score(chosen, in_context),
        Formula(r"posterior = \frac{#score}{#sum} = #result", score=scores[place], sum=total, result=chosen.posterior),
        f"It is divided by the sum of the table's scores: {_summands(scores)}",
        Heading("Prior: how common it is"),
        *_prior(chosen, corrections),
        Heading("Channel: how easy the slips are"),
        *_channel(chosen, corrections.slips[place], suggester),
        *(_context(chosen, corrections.around) if in_context else []),
        *(_transformer(chosen) if isinstance(chosen, Rescored) else []),
    ]


def _score(chosen: Suggestion, in_context: bool) -> Formula:
    symbols = ["prior", "channel", *["context"] * in_context]
    numbers = [f"#{name}" for name in symbols]
    values = {name: getattr(chosen, name) for name in symbols}
    if isinstance(chosen, Rescored):
        if in_context:
            symbols[-1] += "^#a"
            numbers[-1] += "^#a"
            values["a"] = CONTEXT_POWER
        symbols.append("transformer^#b")
        numbers.append("#transformer^#b")
        values |= {"transformer": chosen.transformer, "b": TRANSFORMER_POWER}
    return Formula(f"score = {' × '.join(symbols)} = {' × '.join(numbers)} = #score", score=chosen.score, **values)


def _summands(scores: list[float]) -> str:
    """Without those that are too small to change the digits of the sum."""
    telling = [number(score) for score in scores if score >= 1e-5 * sum(scores)]
    return " + ".join(telling) + ("." if len(telling) == len(scores) else " + …")


def _prior(chosen: Suggestion, corrections: Corrections) -> list[Block]:
    suggester = corrections.suggester
    blocks: list[Block] = [Formula("P(#w) = #p", w=chosen.entry, p=chosen.frequency)]
    if isinstance(suggester.lexicon, HunspellLexicon):
        blocks += _source_of_frequency(chosen.entry, suggester)
    elif suggester.lexicon.is_uniform and chosen.entry in suggester.lexicon:
        blocks.append("This dictionary has no counts, so its words are equally likely.")
    if isinstance(chosen, Rescored) and chosen.trust != 1:
        return [*blocks, *_trusted_prior(chosen)]
    if chosen.discount == 1:
        return blocks
    displaces = chosen.channel < 1 and suggester.accepts(normalize(corrections.word))
    for_word = SLIP_RATE if displaces else 1
    reasons = {"what was typed is a word already": for_word, "its capitals differ": chosen.discount / for_word}
    return [
        *blocks,
        Formula("prior = #p × #discount = #prior", p=chosen.frequency, discount=chosen.discount, prior=chosen.prior),
        *(f"It counts for {number(factor)} because {reason}." for reason, factor in reasons.items() if factor != 1),
    ]


def _trusted_prior(chosen: Rescored) -> list[Block]:
    trust = r"trust = (\frac{#rare}{P(w)})^#half = (\frac{#rare}{#p})^#half = #trust"
    capitals = {"capitals": chosen.discount} if chosen.discount != 1 else {}
    symbols = " × ".join(["P(w)", "trust", *capitals])
    numbers = " × ".join(f"#{name}" for name in ("p", "trust", *capitals))
    values = {"p": chosen.frequency, "trust": chosen.trust}
    return [
        "Writers mix up common words far more often than rare ones, so a common word that was typed is trusted less.",
        Formula(trust, rare=TRUSTED, half=0.5, **values),
        Formula(f"prior = {symbols} = {numbers} = #prior", prior=chosen.prior, **values, **capitals),
    ]


def _source_of_frequency(entry: str, suggester: Suggester) -> list[Block]:
    lexicon = suggester.lexicon
    assert isinstance(lexicon, HunspellLexicon)
    if entry in suggester.own_words:
        return []
    if " " in entry:
        return ["This comes from the frequencies of its words."]
    if lexicon.lower(entry) in lexicon.shares:
        return [_NO_LIST if lexicon.is_uniform else _LISTED]
    estimate = lexicon.estimate(entry)
    return [
        "This form has no frequency of its own, so it is estimated from its parts.",
        *(Formula("#part: #p", part=part, p=factor) for part, factor in estimate.factors),
        Formula(
            r"P = \frac{1}{1 / #product + 1 / #limit} = #p",
            product=estimate.product,
            limit=estimate.limit,
            p=estimate.frequency,
        ),
        f"The parts multiply to {number(estimate.product)}. The limit keeps it rarer than {estimate.rarer_than}.",
    ]


def _channel(chosen: Suggestion, slips: list[Edit], suggester: Suggester) -> list[Block]:
    lexicon = suggester.lexicon
    own_slips = lexicon.slips if isinstance(lexicon, HunspellLexicon) and not suggester.retrained else None
    blocks: list[Block] = []
    for slip in slips:
        blocks.append(Formula("#slip: #p", slip=describe_rule(slip.source, slip.target), p=math.exp(-slip.cost)))
        if own_slips:
            blocks.append(own_slips.reason((slip.source, slip.target)))
    if not own_slips and any(map(_is_whole_word, slips)):
        blocks.append(_WHOLE_WORD)
    if chosen.channel < 1:
        blocks.append(Formula("P(x | w) = e^{−#cost} = #p", cost=-math.log(chosen.channel), p=chosen.channel))
    else:
        blocks.append("It needs no slip, so P(x | w) = 1.")
    return blocks


def _context(chosen: Suggestion, around: Neighbours) -> list[Block]:
    word = chosen.entry
    before = readable(" ".join(around.before)) or "⟨s⟩"
    after = readable(" ".join(around.after))
    gain = chosen.own_fit * chosen.onward_fit / chosen.frequency
    fits = {"a": chosen.own_fit, "b": chosen.onward_fit} if after else {"a": chosen.own_fit}
    names = " × ".join(fits)
    values = " × ".join(f"#{name}" for name in fits)
    return [
        Heading("Context: how well it fits"),
        Formula("a = P(#w | #before) = #p", w=word, before=before, p=chosen.own_fit),
        *([Formula("b = P(#after | … #w) = #p", w=word, after=after, p=chosen.onward_fit)] if after else []),
        Formula(
            r"gain = \frac{" + names + r"}{P(w)} = \frac{" + values + "}{#p} = #gain",
            p=chosen.frequency,
            gain=gain,
            **fits,
        ),
        Formula(
            r"context = \frac{#gain^#weight}{#mean} = #result",
            gain=gain,
            weight=CONTEXT_WEIGHT,
            mean=gain**CONTEXT_WEIGHT / chosen.context,
            result=chosen.context,
        ),
        f"It is divided by the mean of all the candidates' gains, each raised to {CONTEXT_WEIGHT} and weighted by its "
        "prior. So a context above 1 fits better than most.",
    ]


def _transformer(chosen: Rescored) -> list[Block]:
    heading = Heading("Transformer: filling the gap")
    if not chosen.pieces:
        reason = "Each piece of a word takes a pass of the network, and this word is too unlikely to be worth them."
        return [heading, reason, "Its context stands in for the transformer's factor."]
    before, after = map(readable, chosen.around)
    blocks: list[Block] = [heading, Quote(before, "<mask>" * len(chosen.pieces), after)]
    if len(chosen.pieces) == 1:
        blocks.append(Formula("t = P(#w | text) = #p", w=chosen.text, p=chosen.in_gap))
    else:
        blocks.append(f"It is {len(chosen.pieces)} pieces, so it gets as many masks. They are filled in from the left.")
        filled = ""
        chances = {}
        for place, (piece, chance) in enumerate(chosen.pieces):
            given = {"filled": filled} if filled else {}
            template = "t_#n = P(#piece | text, #filled) = #p" if filled else "t_#n = P(#piece | text) = #p"
            blocks.append(Formula(template, n=place + 1, piece=piece.strip() or "␣", p=chance, **given))
            filled = (filled + piece).lstrip()
            chances[f"t{ascii_lowercase[place]}"] = chance
        symbols = " × ".join(f"t_{{{place}}}" for place in range(1, len(chances) + 1))
        numbers = " × ".join(f"#{name}" for name in chances)
        blocks.append(Formula(f"t = {symbols} = {numbers} = #t", t=chosen.in_gap, **chances))
    ratio = r"transformer = \frac{t}{P(w)} = \frac{#t}{#p} = #result"
    return [
        *blocks,
        Formula(ratio, t=chosen.in_gap, p=chosen.frequency, result=chosen.transformer),
        "The n-gram and the transformer read some of the same words, so each factor is raised to a power below 1.",
    ]


def readable(prose: str) -> str:
    """On one line, with a name for what stands in for code or a formula."""
    return prose.replace(STAND_IN, "⟨markup⟩").replace("\n", " ")


def describe_rule(meant: str, typed: str) -> str:
    """A slip in words."""
    if meant and typed:
        return f"{_named(meant)} typed as {_named(typed)}"
    return f"{_named(meant)} left out" if meant else f"{_named(typed)} added"


def _named(part: str) -> str:
    return "space" if part == " " else quoted(part)


def _is_whole_word(slip: Edit) -> bool:
    return max(len(slip.source), len(slip.target)) > LONGEST_PART


def brief_slip(slip: Edit) -> str:
    """A slip in a few signs, for a table."""
    if _is_whole_word(slip):
        return "a known confusion"
    meant = slip.source.replace(" ", "␣")
    typed = slip.target.replace(" ", "␣")
    if meant and typed:
        return f"{meant}→{typed}"
    return f"−{meant}" if meant else f"+{typed}"
