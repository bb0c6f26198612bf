"""BOAT's coarse tree: the part on which all the bootstrap trees agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from tracer.log import Log, Path, Recorder
from tracer.topics.trees.labels import threshold_text
from tracer.topics.trees.tree import Tree


def where_they_agree(trees: Sequence[Tree], log: Recorder) -> "Coarse":
    """Walk down all the trees together, as far as they test the same attribute."""
    waiting: list[tuple[Sequence[int], Path]] = [([0] * len(trees), ())]
    while waiting:
        nodes, path = waiting.pop()
        at = list(zip(trees, nodes, strict=True))
        votes = [None if tree.is_leaf[node] else tree.attribute(node) for tree, node in at]
        if len(set(votes)) > 1 or votes[0] is None:
            reason = "differ" if any(votes) else "leaf"
            log.concluded(path, "coarse", "", None, reason, node=nodes[0], votes=votes)
            continue
        cuts = [tree.splits.threshold[node] for tree, node in at]
        low, high = min(cuts), max(cuts)
        reason = "agree" if np.isnan(low) else "interval"
        facts = {"node": nodes[0], "votes": votes, "low": low, "high": high}
        log.concluded(path, "coarse", votes[0], votes[0], reason, **facts)
        labels = [f"{votes[0]} {r} {v}" for r, v in _outcomes(*at[0], low, high)]
        children = zip(*(tree.children(node) for tree, node in at), strict=True)
        waiting += reversed(
            [(c, (*path, label)) for c, label in zip(children, labels, strict=True)]
        )
    return Coarse.of(trees[0], log.log())


def _outcomes(tree: Tree, node: int, low: float, high: float) -> list[tuple[str, str]]:
    if np.isnan(low):
        return Tree.outcomes(tree, node)
    return [("<=", threshold_text(low)), (">", threshold_text(high))]


@dataclass(repr=False)
class Coarse(Tree):
    """The first bootstrap tree, cut back. A numeric test has an interval for its threshold."""

    low: np.ndarray
    high: np.ndarray

    @classmethod
    def of(cls, first: Tree, log: Log) -> Self:
        low, high = np.full((2, len(first.counts)), np.nan)
        is_leaf = np.ones(len(low), bool)
        for event in log.singles("coarse"):
            if event.value is not None:
                node = event.given["node"]
                is_leaf[node] = False
                low[node], high[node] = np.array([event.given["low"], event.given["high"]], float)
        shape = (first.splits, first.first_child, first.counts, first.majority, first.labels)
        return cls(first.examples, *shape, is_leaf, first.tolerance, False, low, high)

    def outcomes(self, node: int) -> list[tuple[str, str]]:
        return _outcomes(self, node, self.low[node], self.high[node])

    def route(self, values: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Depth by depth: the rows, their nodes, and which of the rows are stuck there.

        A row is stuck if its value is missing or inside the interval: only the real test can
        say where it goes.
        """
        rows, node = np.arange(values.shape[1]), np.zeros(values.shape[1], int)
        while len(rows):
            tested = ~self.is_leaf[node]
            value = np.zeros(len(rows))
            value[tested] = values[self.splits.attribute[node[tested]], rows[tested]]
            low, high = self.low[node], self.high[node]
            stuck = np.isnan(value) | ((low < value) & (value <= high))
            yield rows, node, stuck
            on = tested & ~stuck
            branch = np.where(np.isnan(low), value, value > high)[on].astype(int)
            rows, node = rows[on], self.first_child[node[on]] + branch
