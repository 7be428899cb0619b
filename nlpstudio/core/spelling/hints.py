"""A quick first look for real words that are in the wrong place, through a whole text at once."""

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, ranges
from nlpstudio.core.lm.stream import END, START
from nlpstudio.core.progress import Progress, slices
from nlpstudio.core.spelling.context import REACH, ContextModel
from nlpstudio.core.spelling.general import general_english
from nlpstudio.core.spelling.neighbours import QUOTES, STOPS
from nlpstudio.core.text.scanner import PARAGRAPH_GAP
from nlpstudio.core.text.tokenizer import Tokens, normalize_forms

_PASSED_OVER = -1
_TOKENS_A_SLICE = 4000


def likelier_words(tokens: Tokens, least_odds: float, progress: Progress) -> Ints:
    """The tokens for which a word that is easily confused with them makes the text likelier by these odds."""
    model = general_english()
    reader, forms = ContextModel(model), normalize_forms(tokens.forms, lower=False)
    ids = np.array(
        [(form[:1] not in QUOTES and form and reader.word_id(form)) or _PASSED_OVER for form in forms], np.int32
    )
    is_stop = np.array([form[:1] in STOPS for form in forms], np.bool_)
    sentences = np.cumsum(np.append(False, is_stop[tokens.form_ids[:-1]]) | (tokens.gaps == PARAGRAPH_GAP))
    kept = np.flatnonzero(ids[tokens.form_ids] != _PASSED_OVER)
    words, sentences = (np.pad(each[kept], REACH, constant_values=-1) for each in (ids[tokens.form_ids], sentences))
    found = [np.arange(0)]
    for first, last in slices(len(kept), _TOKENS_A_SLICE, progress, "Reading the words in context"):
        places = np.arange(first, last)[:, None] + np.arange(2 * REACH + 1)
        outside = sentences[places] != sentences[places[:, REACH], None]
        windows = np.where(outside, [START] * (REACH + 1) + [END] * REACH, words[places]).astype(np.int32)
        firsts, counts = model.confusion_starts[windows[:, REACH]], np.diff(model.confusion_starts)[windows[:, REACH]]
        owners, others = np.arange(len(windows)).repeat(counts), ranges(firsts, counts)
        rivals = windows[owners]
        rivals[:, REACH] = model.confusions[others]
        odds = model.confusion_channels[others] * _likelihoods(rivals) / _likelihoods(windows)[owners]
        found.append(kept[first + np.unique(owners[odds > least_odds])])
    return np.concatenate(found)


def _likelihoods(windows: Ints) -> Floats:
    """Of each window from its middle on. END pads those whose sentence stops sooner."""
    each = general_english().probabilities(windows.ravel()).reshape(windows.shape)
    product: Floats = np.where(windows == END, 1, each)[:, REACH:].prod(axis=1)
    return product
