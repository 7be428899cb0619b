"""A quick first look for real words that are in the wrong place, through a whole text at once."""

from collections.abc import Callable
from functools import partial

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, ranges
from nlpstudio.core.lm.stream import END, START
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.progress import Progress, slices
from nlpstudio.core.spelling.context import REACH, ContextModel, row_products
from nlpstudio.core.spelling.general import general_english
from nlpstudio.core.spelling.neighbours import QUOTES, sentence_numbers
from nlpstudio.core.text.tokenizer import Tokens, normalize_forms

_PASSED_OVER = -1
_TOKENS_A_SLICE = 8000
_LEEWAY = 100  # how far the further neighbours and the classes may yet raise the odds


def likelier_words(tokens: Tokens, least_odds: float, progress: Progress) -> Ints:
    """The tokens for which a word that is easily confused with them makes the text likelier by these odds."""
    reader, forms = ContextModel(general_english()), normalize_forms(tokens.forms, lower=False)
    ids = np.array(
        [(form[:1] not in QUOTES and form and reader.word_id(form)) or _PASSED_OVER for form in forms], np.int32
    )
    kept = np.flatnonzero((every := ids.take(tokens.form_ids)) != _PASSED_OVER)
    words, sentences = (np.pad(each[kept], REACH, constant_values=-1) for each in (every, sentence_numbers(tokens)))
    spans = slices(len(kept), _TOKENS_A_SLICE, progress, "Reading the words in context")
    found = in_parallel(partial(_suspects, words, sentences, least_odds), spans)
    return kept.take(np.concatenate([np.arange(0), *found]))


def _suspects(words: Ints, sentences: Ints, least_odds: float, span: tuple[int, int]) -> Ints:
    """Both arrays are padded by REACH. The word model, as far as the next word, rules out most rivals cheaply."""
    model, (first, last) = general_english(), span
    windows = np.empty((last - first, 2 * REACH + 1), np.int32)
    middle = slice(first + REACH, last + REACH)
    for column in range(2 * REACH + 1):
        shifted, beyond = slice(first + column, last + column), START if column < REACH else END
        windows[:, column] = np.where(sentences[shifted] == sentences[middle], words[shifted], beyond)
    firsts = model.confusion_starts.take(words[middle])
    counts = model.confusion_starts.take(words[middle] + 1) - firsts
    typed = np.flatnonzero(counts)
    others, counts = ranges(firsts, counts), counts[typed]
    for score, reach, bar in ((model.words.score, 1, least_odds / _LEEWAY), (model.probabilities, REACH, least_odds)):
        near = windows[typed, : REACH + reach + 1]  # with less before it, a word would see the window above
        rivals = near.repeat(counts, axis=0)
        rivals[:, REACH] = model.confusions.take(others)
        odds = _likelihoods(score, rivals) / _likelihoods(score, near).repeat(counts)
        likely = model.confusion_channels.take(others) * odds > bar
        (typed, counts), others = np.unique(typed.repeat(counts)[likely], return_counts=True), others[likely]
    suspects: Ints = first + typed
    return suspects


def _likelihoods(score: Callable[[Ints], Floats], windows: Ints) -> Floats:
    """Of each window from the word in question on. END pads those whose sentence stops sooner."""
    each = np.where(windows == END, 1, score(windows.ravel()).reshape(windows.shape))
    return row_products(each[:, REACH:])
