"""Reading a tree as Boolean: which of each attribute's two values is true, and which class."""

from typing import NamedTuple

import numpy as np

from tracer.errors import TracerError
from tracer.tables import Column, Value
from tracer.topics.concepts.sides import positive_code, yes_among
from tracer.topics.trees.tree import Tree

MAX_VARIABLES = 10  # The truth table doubles with each.


class Variable(NamedTuple):
    name: str
    attribute: int
    cells: tuple[float, float]  # What its column holds for false and for true.
    true_when: str


def variables_of(tree: Tree) -> list[Variable]:
    """The attributes that the tree tests, in column order."""
    nodes = tree.nodes()
    tested = np.unique(tree.splits.attribute[nodes[~tree.is_leaf[nodes]]]).tolist()
    variables = [_variable(tree.table.attributes[each], each) for each in tested]
    if len(variables) > MAX_VARIABLES:
        raise TracerError(
            f"This tree tests {len(variables)} attributes, and a truth table is limited to "
            f"{MAX_VARIABLES} ({2**MAX_VARIABLES:,} rows). Grow it with max_depth or attributes."
        )
    return variables


def _variable(column: Column, attribute: int) -> Variable:
    if column.numeric and set(np.unique(column.cells[~column.missing])) <= {0, 1}:
        return Variable(column.name, attribute, (0, 1), f"{column.name} = 1")
    if len(column.labels) != 2:
        has = "numbers other than 0 and 1" if column.numeric else f"{len(column.labels)} values"
        raise TracerError(
            f"This tree is not Boolean: it tests '{column.name}', which has {has}. Leave that "
            "column out, or recode it as yes-or-no columns. tracer.rules works on any tree."
        )
    yes = yes_among(column)
    true = yes or 0  # If neither value says yes, the variable is named after the first.
    when = f"{column.name} = {column.labels[true]}"
    return Variable(f"[{when}]" if yes is None else column.name, attribute, (1 - true, true), when)


def positive_class(tree: Tree, asked: Value | None) -> int:
    classes = tree.examples.class_names
    if len(classes) != 2:
        raise TracerError(
            f"This tree is not Boolean: that takes two classes, and '{tree.examples.target.name}' "
            f"has {len(classes)}. Recode it as yes or no. tracer.rules works on any tree."
        )
    return positive_code(tree.examples.target, asked)
