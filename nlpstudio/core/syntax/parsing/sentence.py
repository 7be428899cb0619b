"""Fitting a typed sentence to a grammar's words, and saying why it has no parse."""

from collections.abc import Sequence

import numpy as np

from nlpstudio.core.errors import StudioError
from nlpstudio.core.syntax.grammar import Grammar, is_word
from nlpstudio.core.syntax.parsing.chart import Chart, Item
from nlpstudio.core.syntax.typed import drop_final_stop, typed_words
from nlpstudio.core.text.tokenizer import normalize_forms

UNKNOWN = "<unk>"
"""A grammar that has this word takes it for any word that it lacks."""
_LONGEST_PHRASE = 6
_MOST_NAMED = 5


def fitted(text: str, grammar: Grammar) -> tuple[list[str], list[str]]:
    """The words to parse, and a remark on each change. A sentence of the grammar's own words is never changed."""
    known = grammar.words
    words = _with_phrases(typed_words(text, known), grammar)
    remarks = drop_final_stop(words, known, "grammar")
    folded = {} if all(word in known for word in words) else _by_plain_spelling(list(known))
    for place, word in enumerate(words):
        if word not in known and (other := folded.get(word.lower(), UNKNOWN)) in known:
            words[place] = word.lower() if word.lower() in known else other
            remarks.append(f"“{word}” is read as “{words[place]}”.")
    return words, list(dict.fromkeys(remarks))


def refuse_empty(chart: Chart) -> None:
    if not chart.words and not chart.succeeded:
        raise StudioError("Type a sentence.")


def why_no_parse(chart: Chart) -> str:
    form, words = chart.form, chart.words
    start = form.grammar.start
    if missing := [f"“{word}”" for word in dict.fromkeys(words) if word not in form.lexicon]:
        return f"No rule has the word{'s' * (len(missing) > 1)} {_listed(missing)}, so nothing spans the sentence."
    if whole := _categories(chart, 0, len(words)):
        return f"The whole sentence is {_listed([form.names[each] for each in whole], 'or')}, but not {start}."
    pieces = _fewest_pieces(chart)
    names = [form.names[piece.symbol] if piece.symbol >= 0 else "the word" for piece in pieces]
    quoted = [f"{name} “{' '.join(words[p.start : p.end])}”" for name, p in zip(names, pieces, strict=True)]
    reason = f"No {start} spans the sentence. Its largest pieces are {_listed(quoted)}, and no rule joins them"
    for rule in form.grammar.rules:
        if sorted(rule.right) == sorted(names) and not any(map(is_word, rule.right)):
            return f"{reason} in that order (compare {rule})."
    return f"{reason}."


def _by_plain_spelling(words: list[str]) -> dict[str, str]:
    return dict(zip(normalize_forms(words, lower=True)[::-1], words[::-1], strict=True))


def _with_phrases(words: list[str], grammar: Grammar) -> list[str]:
    """A rule's word may hold spaces, as in 'New York'."""
    at = 0
    while at < len(words):
        for end in range(min(at + _LONGEST_PHRASE, len(words)), at + 1, -1):
            if (phrase := " ".join(words[at:end])) in grammar.words and not grammar.words.keys() >= set(words[at:end]):
                words[at:end] = [phrase]
                break
        at += 1
    return words


def _categories(chart: Chart, start: int, end: int) -> list[int]:
    symbols = chart.symbols(start, end)
    return [int(symbol) for symbol in symbols[symbols < chart.form.binary.categories]]


def _fewest_pieces(chart: Chart) -> list[Item]:
    """A word that is no category on its own is a piece with the symbol −1."""
    covers: list[list[Item]] = [[]]
    for end in range(1, len(chart.words) + 1):
        for start in np.argsort([len(cover) for cover in covers], kind="stable").tolist():
            if (found := _categories(chart, start, end)) or start == end - 1:
                covers.append([*covers[start], Item(start, end, found[0] if found else -1)])
                break
    return covers[-1]


def _listed(names: Sequence[str], joint: str = "and") -> str:
    shown = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"] if len(names) > _MOST_NAMED else names
    return f" {joint} ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
