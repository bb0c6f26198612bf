"""Numeric attributes: try a cut between each pair of neighbouring values, and keep the best."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tracer.topics.trees.arrays import first_best
from tracer.topics.trees.criteria import GAIN, Criterion, Tables
from tracer.topics.trees.examples import Examples
from tracer.topics.trees.level import Level
from tracer.topics.trees.measures import TINY
from tracer.topics.trees.stumps import Stumps

CutsAt = Literal["midpoints", "boundaries", "values", "node_values"]
SCORED_AT_ONCE = 30_000  # Counts. Few enough to stay in the processor's cache,
FEWEST_CUTS = 4_000  # unless many classes would leave so few cuts that Python's own cost tells.


@dataclass(frozen=True)
class CutRule:
    """Where cuts may lie, and what scores them.

    `at` is one of the lectures' conventions: "midpoints" between all neighbours; "boundaries",
    only those where the class changes; "node_values", the lower neighbour itself; "values", the
    largest value of the whole table that is not above the midpoint, as C4.5 does.
    """

    criterion: Criterion = GAIN
    at: CutsAt = "midpoints"
    gap: float = 0  # Neighbours must be further apart than this.
    min_rows: float = 0  # On each side.
    # Weka's three additions: sides that grow with the node, a charge for having tried many cuts,
    # and values that count as equal within `slack`.
    min_share: float = 0
    penalise: bool = False
    slack: float = 0
    # By attribute, its only threshold: one for all nodes, or one for each (NaN leaves it free).
    fixed: Mapping[int, float | np.ndarray] = field(default_factory=dict)


class Scan(NamedTuple):
    """Every cut of some attributes at every node. A group is one attribute at one node.

    Each group closes with a cut after its last row, which scores -inf like any cut not allowed.
    """

    position: np.ndarray  # In the flattened sorted values: the last row left of the cut.
    score: np.ndarray
    starts: np.ndarray  # Where each group begins.
    tried: np.ndarray  # How many cuts each group has.
    varies: np.ndarray  # Whether it has any, before the rule has its say.
    running: np.ndarray  # Shaped (class, 1 + cut): the counts up to each cut, over all groups.


def best_cuts(level: Level, rule: CutRule, tolerance: float) -> Iterator[Stumps]:
    """The stump of the best cut of each numeric attribute, at each node."""
    found = []
    for chunk in level.chunks():
        scan = scan_cuts(level, chunk, rule, tolerance, every_cut=False)
        best = first_best(scan.score, scan.starts, tolerance)
        ends = np.append(scan.starts[1:], len(scan.score))
        level_with_best = scan.score >= np.repeat(scan.score[best] - tolerance, ends - scan.starts)
        below, above = neighbours(level, chunk, scan.position[best])
        tied = np.add.reduceat(level_with_best, scan.starts, dtype=int) > 1
        upto = scan.running.take(best + 1, axis=1)
        counts = np.stack([upto - scan.running[:, scan.starts], scan.running[:, ends] - upto], 1)
        found.append((counts, below, above, scan.tried, tied, scan.varies))
    if not found:
        return
    joined = (np.concatenate(column, axis=-1) for column in zip(*found, strict=True))
    counts, below, above, tried, tied, varies = joined
    numeric, nodes = level.examples.numeric, len(level.nodes)
    threshold = place_cuts(level.examples, rule, below.reshape(-1, nodes), above.reshape(-1, nodes))
    about = {"threshold": threshold, "below": below, "above": above, "tried": tried, "tied": tied}
    about["varies"] = varies
    yield Stumps(np.tile(np.arange(nodes), len(numeric)), numeric.repeat(nodes), counts, about)


def scan_cuts(level: Level, chunk: slice, rule: CutRule, tolerance: float, every_cut: bool) -> Scan:
    """Score the cuts of some attributes. Unless `every_cut`, skip those that cannot be best."""
    entries = level.by_value[chunk]
    classes = level.classes.take(entries)
    is_cut = _between_distinct_values(level, chunk, rule)
    tried = np.add.reduceat(is_cut, level.ends - level.lengths, axis=1, dtype=int).ravel()
    varies = tried > 0
    restricted = rule.min_rows > 0 or rule.at == "boundaries"
    if rule.criterion.peaks_at_boundaries and not (every_cut or restricted):
        inside_run = is_cut[:, :-2] & is_cut[:, 2:] & (classes[:, 1:-1] == classes[:, 2:])
        is_cut[:, 1:-1] &= ~inside_run
    is_cut[:, level.ends - 1] = True
    position = np.flatnonzero(is_cut)
    group_ends = (np.arange(len(entries))[:, None] * entries.shape[1] + level.ends).ravel()
    ends = np.searchsorted(position, group_ends)
    lengths = np.diff(ends, prepend=0)

    class_count = len(level.examples.class_names)
    if level.examples.has_missing[level.examples.numeric[chunk]].any():
        # Rows with no value go to a spare class, which is not counted.
        classes[np.isnan(level.sorted_values(chunk))] = class_count
    weights = None if level.weights is None else level.weights.take(entries).ravel()
    running = _running_counts(classes.ravel(), weights, position, class_count)

    total = np.tile(level.nodes.weight, len(entries))
    score = _score(running, ends, lengths, total, rule, tolerance)
    score[ends - 1] = -np.inf
    if rule.at == "boundaries":
        either_side = running[:, 2:] - running[:, :-2]
        score[:-1][np.count_nonzero(either_side, axis=0) < 2] = -np.inf
    if restricted:
        tried = np.add.reduceat(score > -np.inf, ends - lengths, dtype=int)
    return Scan(position, score, ends - lengths, tried, varies, running)


def neighbours(level: Level, chunk: slice, position: np.ndarray) -> np.ndarray:
    """The values just below and just above some cuts of a scan."""
    rows = level.rows.take(level.by_value[chunk].take([position, position + 1], mode="clip"))
    attribute = level.examples.numeric[chunk][position // len(level.rows)]
    return np.asarray(level.examples.values[attribute, rows])


def _between_distinct_values(level: Level, chunk: slice, rule: CutRule) -> np.ndarray:
    """Whether a cut may follow each sorted row. NaN compares false, so missing rows have none."""
    is_cut = np.ones(level.by_value[chunk].shape, bool)
    if rule.fixed or not (level.examples.least_gap[chunk] > 2 * rule.gap).all():
        values = level.sorted_values(chunk)
        low, high = values[:, :-1], values[:, 1:]
        np.less(low + rule.gap, high, out=is_cut[:, :-1])
        for row, attribute in enumerate(level.examples.numeric[chunk] if rule.fixed else ()):
            if attribute in rule.fixed:
                at = np.broadcast_to(rule.fixed[attribute], len(level.nodes))[level.node[:-1]]
                is_cut[row, :-1] &= np.isnan(at) | ((low[row] <= at) & (at < high[row]))
    is_cut[:, level.ends - 1] = False
    return is_cut


def _running_counts(
    classes: np.ndarray, weights: np.ndarray | None, position: np.ndarray, class_count: int
) -> np.ndarray:
    """Count the classes between one cut and the next, then add up from the left."""
    size = len(position) + 1
    cell = np.zeros(len(classes), np.intp)
    cell[position[:-1] + 1] = cell[0] = 1
    np.cumsum(cell, out=cell)
    cell += np.multiply(classes, size, dtype=np.intp)
    counts = np.bincount(cell, weights, class_count * size)[: class_count * size].reshape(-1, size)
    return np.cumsum(counts, axis=1, out=counts)


def _score(
    running: np.ndarray,
    ends: np.ndarray,
    lengths: np.ndarray,
    total: np.ndarray,
    rule: CutRule,
    tolerance: float,
) -> np.ndarray:
    """Score each cut from its count table: the rows of its group up to it, and those after it."""
    starts = ends - lengths
    at_start, at_end = running.take(starts, axis=1), running.take(ends, axis=1)
    whole = Tables.of((at_end - at_start)[:, None], total, rule.criterion.impurity)
    least = np.clip(rule.min_share * whole.known / len(running), 0, 25)
    least = np.where(least <= rule.min_rows + tolerance, rule.min_rows, least) - tolerance
    score = np.empty(ends[-1])
    size = max(FEWEST_CUTS, SCORED_AT_ONCE // len(running))
    for first in range(0, len(score), size):
        last = first + size
        groups = slice(ends.searchsorted(first, side="right"), starts.searchsorted(last))
        cuts = np.minimum(ends[groups], last) - np.maximum(starts[groups], first)
        upto = running[:, first + 1 : last + 1]
        counts = np.empty((len(running), 2, upto.shape[1]), running.dtype)
        np.subtract(upto, at_start[:, groups].repeat(cuts, axis=1), out=counts[:, 0])
        np.subtract(at_end[:, groups].repeat(cuts, axis=1), upto, out=counts[:, 1])
        of_group = (each[groups].repeat(cuts) for each in (whole.before, whole.known, whole.total))
        part = rule.criterion.score(Tables(counts, *of_group))
        if rule.min_rows:
            part[counts.sum(axis=0).min(axis=0) < least[groups].repeat(cuts)] = -np.inf
        score[first:last] = part
    return score


def place_cuts(
    examples: Examples, rule: CutRule, below: np.ndarray, above: np.ndarray
) -> np.ndarray:
    """The thresholds between these neighbours, which are shaped (numeric attribute, node)."""
    threshold = midpoint(below, above, rounded=not rule.slack)  # Weka's slack does that job.
    if rule.at == "node_values":
        threshold = below.copy()
    if rule.at == "values":
        for position, row in enumerate(threshold):
            row[:] = _lower_to_a_value(examples, position, row, rule.slack)
    for attribute, fixed in rule.fixed.items():
        row = threshold[np.searchsorted(examples.numeric, attribute)]
        row[:] = np.where(np.isnan(fixed), row, fixed)
    return threshold.ravel()


def midpoint(below: ArrayLike, above: ArrayLike, rounded: bool = True) -> np.ndarray:
    """Halfway, as on paper. Unless `rounded`, 4.6 and 4.8 give 4.6999…, which sends 4.7 right.

    >>> midpoint([4.6, -4.6], [4.8, 4.8]).tolist()
    [4.7, 0.1]
    """
    below, above = np.asarray(below), np.asarray(above)
    middle = below / 2 + above / 2
    if rounded:  # To 15 significant digits, which a float keeps.
        decimals = 14 - np.floor(np.log10(np.maximum(np.maximum(-below, above), TINY)))
        scale = 10 ** np.clip(decimals, 0, 22)  # Other powers of ten are not exact.
        middle = np.where((decimals < 0) | (decimals > 22), middle, np.rint(middle * scale) / scale)
    # Numbers that agree in 15 digits may have none between them.
    return np.where((below <= middle) & (middle < above), middle, below)


def _lower_to_a_value(
    examples: Examples, position: int, middle: np.ndarray, slack: float
) -> np.ndarray:
    values = examples.sorted_values[position]
    last = np.searchsorted(values, middle + 2 * slack, side="right") - 1
    threshold = values[last]
    previous = np.searchsorted(values, threshold) - 1
    crowded = (threshold > middle) | ((previous >= 0) & (threshold - values[previous] <= 2 * slack))
    # Of values that count as equal, Weka keeps the one that it meets first in the file.
    for cut in np.flatnonzero(crowded & ~np.isnan(middle)):
        first = np.searchsorted(values, middle[cut], side="right") - 1
        while first and values[first] - values[first - 1] <= 2 * slack:
            first -= 1
        in_file = values[first + np.argsort(examples.by_value[position, first : last[cut] + 1])]
        threshold[cut] = -np.inf
        for value in np.unique(np.maximum.accumulate(in_file[in_file - middle[cut] < slack])):
            if value - threshold[cut] > slack:
                threshold[cut] = value
    return np.asarray(threshold)
