"""Sentences on which counting words fails. They were written for the project, and are model-labelled."""

from dataclasses import dataclass
from functools import cache

from nlpstudio.core.files import resource

KINDS = {
    "Ambiguity": "A lexicon gives a word one score, but the word has several senses, and only some are opinions.",
    "Sarcasm": "The words say the opposite of what is meant, and only knowledge of the world gives it away.",
    "Expectation": "The loaded words tell what the writer expected or hoped for, not what they found.",
    "Character": "The loaded words describe how someone in the story feels, not what the writer thinks of it.",
    "Set phrase": "The phrase does not mean the sum of its words: a negation or a harsh word may only add force.",
    "Negation": "One small word reverses the others. A rule can mend this, where it can see how far the word reaches.",
    "Contrast": "What follows “but” outweighs what came before, however many words stand on each side.",
}


@dataclass(frozen=True)
class HardCase:
    kind: str
    label: str
    text: str
    why: str


@cache
def hard_cases() -> tuple[HardCase, ...]:
    lines = resource("sentiment/hard-cases.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return tuple(HardCase(*line.split("\t")) for line in lines)
