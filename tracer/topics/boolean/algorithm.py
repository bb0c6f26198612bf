"""One Boolean function three ways: a tree, a formula, and a network of threshold units."""

from itertools import product
from typing import Annotated, Unpack

import numpy as np
from msgspec import Meta

from tracer.errors import TracerError
from tracer.log import Log, Recorder
from tracer.tables.choices import Columns, Data, Target, as_table
from tracer.topics.boolean.variables import Variable, positive_class, variables_of
from tracer.topics.trees.algorithms import id3
from tracer.topics.trees.tree import Tree

Positive = Annotated[
    str | int | bool | None,
    Meta(description="The class that counts as true. By default yes, true or 1, else the first."),
]
Term = list[tuple[int, bool]]  # Variables, each with the value that it must have.


def boolean_tree(
    tree: Log | Data,
    target: Target = None,
    *,
    positive: Positive = None,
    **columns: Unpack[Columns],
) -> Log:
    """A Boolean tree as a formula and as a network. Give a tree's run, or a table for ID3."""
    grown = _grown(tree, target, **columns)
    model = Tree.from_log(grown)
    true, variables = positive_class(model, positive), variables_of(model)
    rules = {"positive": model.examples.class_names[true], "variables": [v.name for v in variables]}
    rules["true_when"] = [each.true_when for each in variables]
    log = Recorder("boolean_tree", grown, rules)

    # The formula: an AND for each path to a true leaf, and an OR of them all.
    terms: list[Term] = []
    for node, path in model.walk():
        if model.is_leaf[node] and model.majority[node] == true:
            terms.append(_term(model, model.trail(path), variables))
            log.changed(path, "term", "", terms[-1], unit=len(terms))
    log.concluded((), "formula", "", len(terms))

    # The network: a unit fires when its weighted sum is above its threshold.
    weights, thresholds = np.zeros((len(terms), len(variables)), int), np.zeros(len(terms))
    for unit, term in enumerate(terms):
        for variable, wanted in term:
            weights[unit, variable] = 1 if wanted else -1
        plain = sum(wanted for _, wanted in term)  # The most that the sum can be.
        thresholds[unit] = plain - 0.5
        facts = {"unit": unit + 1, "weights": weights[unit], "plain": plain}
        log.measured((), "and_unit", f"h{unit + 1}", thresholds[unit], **facts)
    log.measured((), "or_unit", "y", 0.5)

    # The truth table: each of the three answers for itself.
    inputs = np.array(list(product((0, 1), repeat=len(variables))), int)
    by_tree = model.winners(_as_rows(model, variables, inputs)) == true
    agreeing = 0
    for x, tree_says in zip(inputs.tolist(), by_tree.tolist(), strict=True):
        formula_says = any(all(x[v] == wanted for v, wanted in term) for term in terms)
        fired = np.flatnonzero(weights @ x > thresholds)
        network_says = len(fired) > 0.5
        agreeing += tree_says == formula_says == network_says
        answers = {"tree": int(tree_says), "formula": int(formula_says)}
        log.measured((), "output", "y", network_says, inputs=x, fired=fired + 1, **answers)
    reason = "all" if agreeing == len(inputs) else "some"
    log.concluded((), "agreement", "", agreeing, reason, rows=len(inputs))
    return log.log()


def _grown(tree: Log | Data, target: Target, **columns: Unpack[Columns]) -> Log:
    if not isinstance(tree, Log):
        return id3(as_table(tree, target, codes=True, **columns))
    if not tree.blocks("leaf"):
        raise TracerError(
            f"A run of {tree.header.algorithm} does not hold one tree. Give tracer.id3(data), "
            "or one round of a run, as in run.fold(1)."
        )
    if target is not None or any(columns.values()):
        raise TracerError("The columns were chosen when this tree was grown. Choose them there.")
    return tree


def _term(tree: Tree, trail: list[int], variables: list[Variable]) -> Term:
    """At each node on the way: is the branch taken the one that a true value takes?"""
    all_true = _as_rows(tree, variables, np.ones((1, len(variables)), int))
    above, attributes = np.array(trail[:-1], int), [each.attribute for each in variables]
    if_true = tree.first_child[above] + tree.splits.branch(above, above * 0, all_true)
    tested = map(attributes.index, tree.splits.attribute[above])
    return list(zip(tested, (if_true == trail[1:]).tolist(), strict=True))


def _as_rows(tree: Tree, variables: list[Variable], inputs: np.ndarray) -> np.ndarray:
    """Rows of 0 and 1 in the tree's own coding, shaped (attribute, row)."""
    values = np.zeros((len(tree.examples.names), len(inputs)))
    for variable, column in zip(variables, inputs.T, strict=True):
        values[variable.attribute] = np.take(variable.cells, column)
    return values
