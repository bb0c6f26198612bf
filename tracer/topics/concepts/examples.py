"""A table as concept learning sees it: positive and negative examples, and the hierarchies."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from tracer.log import Facts
from tracer.tables import Table, Value
from tracer.topics.concepts.cards import card_groups, word
from tracer.topics.concepts.hierarchy import Hierarchy, categories
from tracer.topics.concepts.options import own_groups
from tracer.topics.concepts.sides import two_sides


class Examples:
    """`conventions` go into the log's first step, from which the same examples can be rebuilt."""

    def __init__(self, table: Table, conventions: Facts) -> None:
        assert table.target is not None
        self.table, self.target, self.conventions = table, table.target, conventions
        self.positive: Value = conventions["positive"]
        self.negative: Value = conventions["negative"]
        columns = [categories(column) for column in table.attributes]
        groups, top = conventions["hierarchies"], conventions["any"]
        self.hierarchies = [
            Hierarchy(c.name, c.labels, groups.get(c.name, {}), top) for c in columns
        ]
        self.codes = np.column_stack([column.cells for column in columns])
        wanted = np.array([label == str(self.positive) for label in self.target.labels])
        self.is_positive = wanted[self.target.cells]

    @classmethod
    def chosen(
        cls, table: Table, hierarchies: str | Mapping[str, Any] | None, positive: Value | None
    ) -> Self:
        """As the user's options say, with the defaults filled in."""
        assert table.target is not None
        columns = [categories(column) for column in table.attributes]
        written = "".join(text for column in columns for text in (column.name, *column.labels[:4]))
        language = "zh" if any("\u4e00" <= letter <= "\u9fff" for letter in written) else "en"
        if hierarchies is None:
            groups = card_groups(columns, language)
        else:
            groups = own_groups(hierarchies, columns)
        yes, no = two_sides(table.target, positive)
        top = word("any", language)
        return cls(table, {"positive": yes, "negative": no, "hierarchies": groups, "any": top})
