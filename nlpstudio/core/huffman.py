"""Huffman's code: the fewest yes/no questions, on average, that single out an outcome."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.kernels import kernel


@dataclass(frozen=True, eq=False)
class HuffmanTree:
    """Nodes 0 to n - 1 are the outcomes; the questions follow, and the last is the root."""

    weights: Floats  # by node
    parents: Ints  # by node
    depths: Ints  # by node
    sizes: Ints  # by node: how many outcomes are under it
    children: Ints  # [question - n, answer]: 0 is no and 1 is yes

    @property
    def outcomes(self) -> int:
        return len(self.children) + 1

    @property
    def mean_depth(self) -> float:
        return float(np.average(self.depths[: self.outcomes], weights=self.weights[: self.outcomes]))

    def path(self, node: int) -> list[int]:
        """From the root down to the node."""
        nodes = [node]
        while self.depths[nodes[-1]]:
            nodes.append(self.parents.item(nodes[-1]))
        return nodes[::-1]

    def code(self, node: int) -> str:
        return "".join(str(int(self.children[self.parents[n] - self.outcomes, 1] == n)) for n in self.path(node)[1:])


def huffman_tree(weights: Floats) -> HuffmanTree:
    """`weights` are in falling order."""
    size = len(weights)
    all_weights = np.append(weights.astype(np.float64), np.full(size - 1, np.inf))
    parents, depths = np.zeros((2, 2 * size - 1), np.int64)
    sizes, children = np.ones(2 * size - 1, np.int64), np.empty((size - 1, 2), np.int64)
    _join(all_weights, parents, depths, sizes, children)
    return HuffmanTree(all_weights, parents, depths, sizes, children)


@kernel
def _join(weights: Floats, parents: Ints, depths: Ints, sizes: Ints, children: Ints) -> None:
    """Outcomes and joined nodes are both met in rising weight, so the lightest is at the head of one queue."""
    size = len(children) + 1
    outcome, joined = size - 1, size
    for node in range(size, len(weights)):
        weight = 0.0
        for answer in range(2):
            if outcome >= 0 and weights[outcome] <= weights[joined]:
                child, outcome = outcome, outcome - 1
            else:
                child, joined = joined, joined + 1
            children[node - size, answer], parents[child] = child, node
            weight += weights[child]
        weights[node], sizes[node] = weight, sizes[children[node - size, 0]] + sizes[children[node - size, 1]]
    for node in range(len(weights) - 2, -1, -1):
        depths[node] = depths[parents[node]] + 1
