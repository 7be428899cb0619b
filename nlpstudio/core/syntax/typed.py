"""Cutting a typed sentence into the words that a tagger or a grammar knows."""

import re
from collections.abc import Container

from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.errors import StudioError
from nlpstudio.core.text.tokenizer import normalize

MAX_WORDS = 200
_AS_WRITTEN = CountingOptions(lower_case=False, punctuation=True)
_CLITIC = re.compile(r"(.+?)(n't|'(?:s|m|re|ve|ll|d))", re.IGNORECASE)


def typed_words(text: str, known: Container[str]) -> list[str]:
    """What is between spaces stays whole if it is known. The rest is tokenized, as treebanks do: `ca n't`."""
    words = text.split()
    if len(words) <= MAX_WORDS:
        words = [word for chunk in words for word in _cut(chunk, known)]
    if len(words) > MAX_WORDS:
        raise StudioError(f"That is {len(words):,} words, and the limit is {MAX_WORDS}. Shorten the sentence.")
    return words


def drop_final_stop(words: list[str], known: Container[str], owner: str) -> list[str]:
    """Take away a closing mark that a small model has no rule for. Returns a remark if it does."""
    if len(words) > 1 and words[-1] not in known and not words[-1].strip(".?!"):
        return [f"The {owner} has no “{words.pop()}”, so that is left out."]
    return []


def _cut(chunk: str, known: Container[str]) -> list[str]:
    if chunk in known or (chunk := normalize(chunk)) in known or chunk.isalpha():
        return [chunk]
    words: list[str] = []
    for token in _AS_WRITTEN.words(chunk):
        parts = _CLITIC.fullmatch(token)
        words += parts.groups() if parts and token not in known and parts[2].lower() in known else [token]
    return words
