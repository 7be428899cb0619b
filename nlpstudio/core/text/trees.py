"""Bracketed phrase-structure trees, as in the Penn Treebank."""

import re
from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple

from nlpstudio.core.errors import StudioError

MAX_DEPTH = 200
"""Real trees stay under 50. The limit is what makes recursion over a parsed tree safe."""
TRACE = "-NONE-"

_PARTS = re.compile(r"[()]|[^\s()]+")
_FUNCTION_TAGS = re.compile(r"(?<=\w)[-=|].*")
_COMMENT_SIGNS = ("#", "*", ";", "%")


class TreeError(StudioError):
    """The brackets do not make a tree. The message names the line."""


class Tree(NamedTuple):
    label: str
    children: tuple["Tree | str", ...]

    def __str__(self) -> str:
        return f"({' '.join([self.label, *[str(child) for child in self.children]])})"

    def tagged_words(self) -> list[tuple[str, str]]:
        """Each word with the label above it, traces left out."""
        pairs = []
        for child in self.children:
            if not isinstance(child, str):
                pairs += child.tagged_words()
            elif self.label != TRACE:
                pairs.append((child, self.label))
        return pairs

    def simplified(self) -> "Tree | None":
        """Without function tags, traces, or phrases that held only traces. None if nothing is left."""
        kept = [each for child in self.children if (each := child if isinstance(child, str) else child.simplified())]
        if not kept or self.label == TRACE:
            return None
        return Tree(self.label if isinstance(kept[0], str) else _FUNCTION_TAGS.sub("", self.label), tuple(kept))

    def rule_spans(self, first: int = 0) -> Generator[tuple[str, int, int], None, int]:
        """Each phrase's rule, such as "S → NP VP", with its first and last word, children first.

        Rules for words are left out. Returns the place of the word after this tree.
        """
        end = first
        for child in self.children:
            end = end + 1 if isinstance(child, str) else (yield from child.rule_spans(end))
        labels = [child.label for child in self.children if not isinstance(child, str)]
        if self.label and len(labels) == len(self.children):
            yield f"{self.label} → {' '.join(labels)}", first, end - 1
        return end


def parse_trees(text: str) -> list[Tree]:
    return list(trees_in(text.splitlines()))


def rule_spans(bracketed: str) -> list[tuple[str, int, int]]:
    """`Tree.rule_spans` of each tree, simplified."""
    return [use for tree in filter(None, map(Tree.simplified, parse_trees(bracketed))) for use in tree.rule_spans()]


def trees_in(lines: Iterable[str]) -> Iterator[Tree]:
    """Each tree as it closes, without the bare brackets that treebanks put round a sentence."""
    labels: list[str] = []
    families: list[list[Tree | str]] = []
    wants_label, first_line = False, 0
    for number, line in enumerate(lines, 1):
        if not labels and line.lstrip().startswith(_COMMENT_SIGNS):
            continue
        for match in _PARTS.finditer(line):
            part = match[0]
            if part == "(":
                if len(labels) == MAX_DEPTH:
                    raise TreeError(f"the tree on line {first_line:,} is nested more than {MAX_DEPTH} deep")
                first_line = first_line if labels else number
                labels.append("")
                families.append([])
            elif not labels:
                raise TreeError(f"line {number:,} has “{part[:30]}” outside any tree")
            elif part == ")":
                tree = Tree(labels.pop(), tuple(families.pop()))
                if not tree.label and len(tree.children) == 1 and isinstance(tree.children[0], Tree):
                    tree = tree.children[0]
                if labels:
                    families[-1].append(tree)
                else:
                    yield tree
            elif wants_label:
                labels[-1] = part
            else:
                families[-1].append(part)
            wants_label = part == "("
    if labels:
        raise TreeError(f"the tree that starts on line {first_line:,} lacks a closing bracket")
