"""The tokens around a place in a text."""

from collections.abc import Sequence

from nlpstudio.core.spelling.context import REACH, Neighbours
from nlpstudio.core.text.scanner import PARAGRAPH_GAP
from nlpstudio.core.text.tokenizer import normalize, to_utf8, tokenize

QUOTES = frozenset("\"'‘’“”`«»„*_")
STOPS = frozenset(".!?…")
_SPAN = 80  # characters to look at on each side


def neighbours(text: str, start: int, end: int) -> Neighbours:
    """Within the sentence, passing over quotation marks."""
    return neighbours_of(text, [(start, end)])[0]


def neighbours_of(text: str, spans: Sequence[tuple[int, int]]) -> list[Neighbours]:
    lefts = [to_utf8(text[max(start - _SPAN, 0) : start]) for start, _ in spans]
    rights = (to_utf8(text[end : end + _SPAN]) for _, end in spans)
    # The stand-in keeps the gaps on both sides of the word. Each document opens a paragraph.
    tokens = tokenize([left + b" x " + right for left, right in zip(lefts, rights, strict=True)])
    middles = tokens.starts.searchsorted(tokens.document_offsets[:-1] + [len(left) + 1 for left in lefts])
    forms, ids = tokens.forms, tokens.form_ids.tolist()
    opens = [True, *(tokens.gaps[1:] == PARAGRAPH_GAP).tolist(), True]
    found = []
    for at in middles.tolist():
        before: list[str] = []
        place = at
        while len(before) < REACH and not opens[place] and (form := forms[ids[place := place - 1]])[0] not in STOPS:
            before += [_plain(form)] * (form[0] not in QUOTES)
        after: list[str] = []
        place = at
        while len(after) < REACH and not opens[place + 1] and forms[ids[place]][0] not in STOPS:
            after += [_plain(form := forms[ids[place := place + 1]])] * (form[0] not in QUOTES)
        found.append(Neighbours(tuple(filter(None, reversed(before))), tuple(filter(None, after))))
    return found


def _plain(form: str) -> str:
    return form if form.isascii() else normalize(form)
