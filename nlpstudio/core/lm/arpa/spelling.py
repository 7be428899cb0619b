"""How ARPA spells the markers, and zero."""

import re

RESERVED = ("<unk>", "<s>", "</s>")  # in the order of the markers' ids
LOG_OF_ZERO = -99
_CLASHING = re.compile(r"\\*(<unk>|</?s>)", re.IGNORECASE)


def escaped(word: str) -> str:
    """A word of the text that looks like a marker gets a backslash in front."""
    return f"\\{word}" if word[-1] == ">" and _CLASHING.fullmatch(word) else word


def unescaped(word: str) -> str:
    return word[1:] if word[0] == "\\" and _CLASHING.fullmatch(word) else word
