"""The ways that treebanks write their words, and rewriting them all as `(TAG word)`."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from nlpstudio.core.text.documents import UNTAGGED
from nlpstudio.core.text.trees import TRACE, Tree

Style = Literal["tagged", "lemmas", "bare"]  # (NN dogs); (ncmp000 perros perro); (NP the dogs)

_PHRASE = re.compile(r"(?:S|SBAR|NP|VP|PP|QP|ADJP|ADVP|WHNP)(?:[-=].*)?")
_TRACE = re.compile(r"\*(?:[A-Z?0]+\*)?(?:-\d+)?")
_BRACKETS = {"-fpa-": "-LRB-", "-fpt-": "-RRB-", "-fe-": '"', "*lcb*": "-LCB-", "*rcb*": "-RCB-"}


def leaf_style(trees: Iterable[Tree]) -> Style:
    nodes = [node for tree in trees for node in _holding_words(tree)]
    several = [node for node in nodes if len(node.children) > 1]
    pairs = sum(len(node.children) == 2 and all(isinstance(each, str) for each in node.children) for node in several)
    if len(several) - pairs > len(nodes) / 10:
        return "bare"
    if several and sum(bool(_PHRASE.fullmatch(node.label)) for node in nodes) > 2 * len(nodes) / 3:
        return "bare"
    return "lemmas" if pairs > len(nodes) / 2 else "tagged"


def with_tagged_leaves(tree: Tree, style: Style) -> Tree:
    if style == "tagged":
        return tree
    if style == "lemmas" and tree.children and isinstance(word := tree.children[0], str):
        return Tree(tree.label, (Tree(TRACE, (word,)) if word == "*0*" else _BRACKETS.get(word.lower(), word),))
    children = [
        _bare_word(child, tree.label) if isinstance(child, str) else with_tagged_leaves(child, style)
        for child in tree.children
    ]
    return Tree(tree.label, tuple(children))


def _bare_word(word: str, phrase: str) -> Tree:
    word = _BRACKETS.get(word.lower(), word)
    is_trace = _TRACE.fullmatch(word) or (word == "0" and phrase.startswith(("SBAR", "WH")))  # 0 is an unsaid "that"
    return Tree(TRACE if is_trace else UNTAGGED, (word,))


def _holding_words(tree: Tree) -> Iterator[Tree]:
    if any(isinstance(child, str) for child in tree.children):
        yield tree
    for child in tree.children:
        if not isinstance(child, str):
            yield from _holding_words(child)
