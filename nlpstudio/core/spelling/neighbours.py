"""The tokens around a place in a text."""

from nlpstudio.core.spelling.context import REACH, Neighbours
from nlpstudio.core.text.scanner import PARAGRAPH_GAP
from nlpstudio.core.text.tokenizer import normalize, to_utf8, tokenize

QUOTES = frozenset("\"'‘’“”`«»„*_")
STOPS = frozenset(".!?…")
_SPAN = 80  # characters to look at on each side


def neighbours(text: str, start: int, end: int) -> Neighbours:
    """Within the sentence, passing over quotation marks."""
    # The stand-in keeps the gaps on both sides of the word.
    left, right = to_utf8(text[max(start - _SPAN, 0) : start]), to_utf8(text[end : end + _SPAN])
    tokens = tokenize([left + b" x " + right])
    at = int(tokens.starts.searchsorted(tokens.document_offsets[0] + len(left) + 1))
    forms = [tokens.forms[form] for form in tokens.form_ids.tolist()]
    opens = (tokens.gaps == PARAGRAPH_GAP).tolist()
    before: list[str] = []
    for place in range(at - 1, -1, -1):
        if len(before) == REACH or opens[place + 1] or forms[place][0] in STOPS:
            break
        before += [normalize(forms[place])] * (forms[place][0] not in QUOTES)
    after: list[str] = []
    for place in range(at + 1, len(forms)):
        if len(after) == REACH or opens[place] or forms[place - 1][0] in STOPS:
            break
        after += [normalize(forms[place])] * (forms[place][0] not in QUOTES)
    return Neighbours(tuple(filter(None, reversed(before))), tuple(filter(None, after)))
