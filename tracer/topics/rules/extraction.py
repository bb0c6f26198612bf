"""From a tree to rules, and from the rules to shorter ones."""

from collections.abc import Iterator
from typing import Unpack

import numpy as np

from tracer.errors import TracerError
from tracer.log import Log, Progress, Recorder
from tracer.tables.choices import Columns, Data, Target
from tracer.topics.rules.measures import TOLERANCE
from tracer.topics.rules.rule import NEGATED, Condition, Cover, Rule
from tracer.topics.trees.algorithms import id3
from tracer.topics.trees.pruning.bounds import upper_bound
from tracer.topics.trees.tree import Tree

KEEP = "keep"  # The candidate that stands for dropping nothing.


def grown_tree(tree: Log | Data, target: Target, **columns: Unpack[Columns]) -> Log:
    """The run of a tree as it is, or ID3's run on a table."""
    if not isinstance(tree, Log):
        return id3(tree, target, **columns)
    if not tree.blocks("leaf"):
        raise TracerError(
            f"A run of {tree.header.algorithm} does not hold one tree: it has no tree, or several. "
            "Give tracer.id3(data), or one round of a run, as in run.fold(1)."
        )
    if target is not None or any(columns.values()):
        raise TracerError("This tree is already grown. Choose the columns when you grow it.")
    return tree


def extract(tree: Tree, log: Recorder) -> Iterator[Rule]:
    """One rule for each leaf: the tests on the way down to it, joined by AND."""
    count = 0
    waiting: list[tuple[int, tuple[Condition, ...]]] = [(0, ())]
    while waiting:
        node, conditions = waiting.pop()
        if tree.is_leaf[node]:
            count += 1
            rule = Rule(f"R{count}", conditions, int(tree.majority[node]), tree.label(node))
            log.changed((rule.name,), "extracted", rule.name, str(rule), **rule.facts())
            yield rule
        else:
            branches = zip(tree.children(node), branch_conditions(tree, node), strict=True)
            waiting += reversed([(child, (*conditions, test)) for child, test in branches])


def branch_conditions(tree: Tree, node: int) -> Iterator[Condition]:
    """What a row must meet to go down each branch of a node."""
    attribute, sides = int(tree.splits.attribute[node]), tree.splits.sides[node]
    column = tree.table.attributes[attribute]
    for branch, (relation, _) in enumerate(tree.outcomes(node)):
        values = [float(branch)]
        if column.values is None:
            values = [float(tree.splits.threshold[node]) + tree.splits.slack]
        elif len(sides):
            named = branch ^ (relation in NEGATED)
            values = np.flatnonzero(sides[: len(column.values)] == named).astype(float).tolist()
        yield Condition(
            attribute, relation, tuple(values), tree.labels[tree.children(node)[branch]]
        )


def shorten(rule: Rule, cover: Cover, confidence: float, log: Recorder) -> Rule:
    """Drop conditions one by one while the rule's pessimistic error rate U does not rise.

    This is the first stage of C4.5rules (Quinlan 1993, chapter 5).
    """
    path = (rule.name,)

    def bound(version: Rule, left_out: str) -> float:
        pos, neg = cover.count(version)
        value = upper_bound(neg, pos + neg, confidence, "c45")
        given = {"rows": pos + neg, "errors": neg, "confidence": confidence, "way": "c45"}
        log.measured(path, "rule_bound", left_out, value, **given)
        return value

    as_it_is = bound(rule, "") if len(rule.conditions) > 1 else 0
    while len(rule.conditions) > 1:
        texts = [condition.text for condition in rule.conditions]
        bounds = [bound(rule.without(n), text) for n, text in enumerate(texts)]
        lowest = [n for n, value in enumerate(bounds) if value <= min(bounds) + TOLERANCE]
        scores = {KEEP: as_it_is, **dict(zip(texts, bounds, strict=True))}
        if min(bounds) > as_it_is + TOLERANCE:
            log.chose(path, "drop", KEEP, scores, "bound")
            break
        log.chose(path, "drop", texts[lowest[0]], scores, "bound", tied(texts, lowest))
        rule, as_it_is = rule.without(lowest[0]), bounds[lowest[0]]
        log.changed(path, "dropped", rule.name, str(rule), **rule.facts())
    return rule


def tied(names: list[str], best: list[int]) -> list[str]:
    return [names[n] for n in best] if len(best) > 1 else []


def tidy(
    rules: list[Rule], cover: Cover, confidence: float | None, log: Recorder
) -> Iterator[Rule]:
    """The rules that cover a row, shortened if there is a `confidence`, and each only once."""
    seen: dict[tuple[frozenset[Condition], int], str] = {}
    with Progress(len(rules), "Simplifying") as progress:
        for rule in rules:
            progress.advance()
            if not cover(rule):
                log.concluded((rule.name,), "discarded", rule.name, str(rule), "empty")
                continue
            if confidence is not None:
                rule = shorten(rule, cover, confidence, log)
            twin = seen.setdefault((frozenset(rule.conditions), rule.kind), rule.name)
            if twin == rule.name:
                yield rule
            else:
                log.concluded((rule.name,), "discarded", rule.name, str(rule), "twin", twin=twin)
