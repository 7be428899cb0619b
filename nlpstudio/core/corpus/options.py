"""What counts as a word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from nlpstudio.core.arrays import Flags
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.files import resource
from nlpstudio.core.text.scanner import SYMBOL
from nlpstudio.core.text.tokenizer import Tokens, normalize_forms, to_utf8, tokenize


@dataclass(frozen=True)
class CountingOptions:
    lower_case: bool = True
    punctuation: bool = False
    stop_words: bool = True  # whether they are counted
    tokenized: bool = False  # one sentence a line, split on white space; overrides the other options

    def read_forms(self, tokens: Tokens, lowered: Sequence[str]) -> tuple[Sequence[str], Flags]:
        """Each form's spelling as a word, and whether it is counted. `lowered` is from `normalize_forms`."""
        counted = np.ones(len(tokens.forms), np.bool_)
        if self.tokenized:
            return tokens.forms, counted
        if not self.punctuation:
            counted &= tokens.form_kinds != SYMBOL
        if not self.stop_words:
            counted &= ~Vocabulary(lowered).where(_stop_words().__contains__)
        return lowered if self.lower_case else normalize_forms(tokens.forms, lower=False), counted

    def words(self, text: str) -> list[str]:
        """Typed text as the words that a corpus with these options would count."""
        tokens = tokenize([to_utf8(text)], on_spaces=self.tokenized)
        spellings, counted = self.read_forms(tokens, normalize_forms(tokens.forms, lower=True))
        return [spellings[form] for form in tokens.form_ids.tolist() if counted[form]]

    def spellings(self, text: str) -> list[str]:
        """Like `words`, but with the tokens that are not counted too."""
        return replace(self, punctuation=True, stop_words=True).words(text)

    def find(self, typed: str, vocabulary: Vocabulary) -> int | None:
        """The id of a typed word: as it is, or else as these options would count it."""
        spellings = typed.strip(), " ".join(self.words(typed)), typed.strip().lower()
        return next((vocabulary.index[each] for each in spellings if each in vocabulary.index), None)


DEFAULT_OPTIONS = CountingOptions()


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(resource("corpus/stop-words.txt").read_text(encoding="utf-8").split())
