"""A quick first look for real words that are in the wrong place, through a whole text at once."""

from collections.abc import Callable
from functools import partial

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, ranges
from nlpstudio.core.lm.stream import END, START
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.progress import Progress, slices
from nlpstudio.core.spelling.context import REACH, ContextModel
from nlpstudio.core.spelling.general import general_english
from nlpstudio.core.spelling.neighbours import QUOTES, STOPS
from nlpstudio.core.text.scanner import PARAGRAPH_GAP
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
    is_stop = np.array([form[:1] in STOPS for form in forms], np.bool_)
    sentences = np.cumsum(np.append(False, is_stop[tokens.form_ids[:-1]]) | (tokens.gaps == PARAGRAPH_GAP))
    kept = np.flatnonzero(ids[tokens.form_ids] != _PASSED_OVER)
    words, sentences = (np.pad(each[kept], REACH, constant_values=-1) for each in (ids[tokens.form_ids], sentences))
    spans = slices(len(kept), _TOKENS_A_SLICE, progress, "Reading the words in context")
    found = in_parallel(partial(_suspects, words, sentences, least_odds), spans)
    return kept.take(np.concatenate([np.arange(0), *found]))


def _suspects(words: Ints, sentences: Ints, least_odds: float, span: tuple[int, int]) -> Ints:
    """Both arrays are padded by REACH. The nearest neighbours and the word model rule out most rivals cheaply."""
    model, places = general_english(), np.arange(*span)[:, None] + np.arange(2 * REACH + 1)
    outside = sentences[places] != sentences[places[:, REACH], None]
    windows = np.where(outside, [START] * (REACH + 1) + [END] * REACH, words[places]).astype(np.int32)
    firsts = model.confusion_starts[windows[:, REACH]]
    counts = model.confusion_starts[windows[:, REACH] + 1] - firsts
    owners, others = np.arange(len(windows)).repeat(counts), ranges(firsts, counts)
    for score, reach, bar in ((model.words.score, 1, least_odds / _LEEWAY), (model.probabilities, REACH, least_odds)):
        typed, owner_places = np.unique(owners, return_inverse=True)
        near = windows[typed, REACH - reach : REACH + reach + 1]
        rivals = near[owner_places]
        rivals[:, reach] = model.confusions[others]
        odds = _likelihoods(score, rivals) / _likelihoods(score, near)[owner_places]
        likely = model.confusion_channels[others] * odds > bar
        owners, others = owners[likely], others[likely]
    return span[0] + np.unique(owners)


def _likelihoods(score: Callable[[Ints], Floats], windows: Ints) -> Floats:
    """Of each window from its middle on. END pads those whose sentence stops sooner."""
    each = np.where(windows == END, 1, score(windows.ravel()).reshape(windows.shape))
    product: Floats = each[:, windows.shape[1] // 2 :].prod(axis=1)
    return product
