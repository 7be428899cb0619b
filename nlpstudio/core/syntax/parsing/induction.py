"""A probabilistic grammar read off a treebank: P(A → β) = c(A → β) / c(A)."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.syntax.grammar import WORD, Rule, is_word, rule_text
from nlpstudio.core.syntax.parsing.sentence import UNKNOWN
from nlpstudio.core.text.documents import UNTAGGED, Annotation
from nlpstudio.core.text.trees import Tree, parse_trees

ROOT = "ROOT"
_EXAMPLE_WORDS = 8
_NAMES = {",": "COMMA", ".": "STOP", ":": "COLON", "``": "LQUOTE", "''": "RQUOTE", "$": "DOLLAR", "#": "HASH"}
_NAMES |= {"-LRB-": "LRB", "-RRB-": "RRB", "PRP$": "PRPS", "WP$": "WPS", "": ROOT}
_UNFIT = re.compile(r"^[^\w/]|[^\w/^<>-]")


@dataclass(frozen=True)
class Induced:
    text: str  # in NLTK's form
    example: str  # one of the treebank's sentences


def induce_grammar(
    annotations: Sequence[Annotation], name: str, progress: Progress = silent, *, unknown_words: bool = True
) -> Induced:
    """Function tags and traces are dropped. With `unknown_words`, each word seen once counts as `UNKNOWN` too."""
    bracketed = [tree for annotation in annotations for tree in annotation.trees]
    counts: Counter[tuple[str, tuple[str, ...]]] = Counter()
    examples: dict[int, list[str]] = {}
    for done, text in enumerate(bracketed):
        if done % 50 == 0:
            progress(done / len(bracketed), "Collecting grammar rules")
        for tree in filter(None, map(Tree.simplified, parse_trees(text))):
            _count_rules(tree if _symbol(tree.label) == ROOT else Tree(ROOT, (tree,)), counts)
            examples.setdefault(len(words := [word for word, _ in tree.tagged_words()]), words)
    if not counts:
        raise StudioError(f"“{name}” has no phrase-structure trees. Use a treebank, such as the library's sample.")
    if unknown_words:
        _count_unknown(counts)
    totals: Counter[str] = Counter()
    for (left, _), times in counts.items():
        totals[left] += times
    ordered = sorted(counts, key=lambda r: (r[0] != ROOT, all(map(is_word, r[1])), -totals[r[0]], r[0], -counts[r]))
    lines = [f"# From the {len(bracketed):,} trees of {' '.join(name.split())}"]
    lines += (rule_text(Rule(left, right, counts[left, right] / totals[left])) for left, right in ordered)
    return Induced("\n".join(lines), " ".join(examples[min(examples, key=lambda size: abs(size - _EXAMPLE_WORDS))]))


def _count_rules(tree: Tree, counts: Counter[tuple[str, tuple[str, ...]]]) -> None:
    right = []
    for child in tree.children:
        if isinstance(child, str):
            right.append(_word(child))
        elif child.label == UNTAGGED:
            right += (_word(word) for word, _ in child.tagged_words())
        else:
            right.append(_symbol(child.label))
            _count_rules(child, counts)
    counts[_symbol(tree.label), tuple(right)] += 1


def _count_unknown(counts: Counter[tuple[str, tuple[str, ...]]]) -> None:
    uses: Counter[str] = Counter()
    for (_, right), times in counts.items():
        for word in filter(is_word, right):
            uses[word] += times
    counts.update([(left, (WORD + UNKNOWN,)) for left, right in counts if len(right) == 1 and uses[right[0]] == 1])


def _word(text: str) -> str:
    """The text form has no way to write both kinds of quotation mark in one word."""
    return WORD + (text.replace('"', "''") if "'" in text else text)


@cache
def _symbol(label: str) -> str:
    """The text form allows few signs in a name."""
    return _NAMES.get(label) or _UNFIT.sub(lambda match: f"_{ord(match[0]):X}", label)
