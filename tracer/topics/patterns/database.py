"""The data of a pattern search: objects, each a sequence of elements, each a set of items.

A basket is an object with one element. The table has a row for each item that is present.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from operator import itemgetter

import numpy as np

from tracer.tables import MISSING, Table

Pattern = tuple[tuple[int, ...], ...]  # Elements of item numbers. An itemset has one element.


class Database:
    """The table's columns are object, element and item, and its rows are sorted by them."""

    def __init__(self, table: Table, ordered: bool) -> None:
        self.table, self.ordered = table, ordered
        objects, items = table.attributes[0], table.attributes[-1]
        self.names, self.labels, self.values = objects.labels, items.labels, items.values or ()
        present = items.cells != MISSING  # An empty basket keeps a row, since it counts.
        self.object, self.item = objects.cells[present], items.cells[present]
        places = table.attributes[1].cells[present] - 1 if ordered else np.zeros_like(self.item)
        self.element = places.astype(int)

    def __len__(self) -> int:
        return len(self.names)

    def item_counts(self) -> np.ndarray:
        """How many objects hold each item, however often."""
        pairs = np.sort(self.object.astype(np.int64) * len(self.labels) + self.item)
        distinct = pairs[np.diff(pairs, prepend=-1) > 0]
        return np.bincount(distinct % len(self.labels), minlength=len(self.labels))

    def contents(self, number: int) -> Pattern:
        """One object's elements."""
        rows = slice(*np.searchsorted(self.object, [number, number + 1]))
        entries = zip(self.element[rows].tolist(), self.item[rows].tolist(), strict=True)
        return tuple(tuple(item for _, item in each) for _, each in groupby(entries, itemgetter(0)))

    @cached_property
    def gap(self) -> str:
        """Short codes stand side by side, as in the lecture. Names need commas."""
        return " " if all(len(each) <= 3 and " " not in each for each in self.labels) else ", "

    def listed(self, items: Sequence[int]) -> str:
        return self.gap.join([self.labels[item] for item in items])

    def written(self, pattern: Pattern) -> str:
        """Such as {I1 I2} for an itemset, or <{1}{2 3}> for a sequence."""
        elements = "".join([f"{{{self.listed(element)}}}" for element in pattern])
        return f"<{elements}>" if self.ordered else elements or "{}"
