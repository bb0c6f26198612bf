"""Choosing a node's test from among the candidates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from tracer.topics.trees.arrays import first_best_in_rows
from tracer.topics.trees.criteria import Tables, Working
from tracer.topics.trees.level import Level
from tracer.topics.trees.reasons import Reason
from tracer.topics.trees.splits import ABSENT, EXCLUDED, LEAF, Splits
from tracer.topics.trees.stumps import Stumps


class Scored(NamedTuple):
    stumps: Stumps
    tables: Tables
    working: Working


@dataclass
class Candidates:
    """Every attribute at every node of a level. Matrices are shaped (node, attribute)."""

    level: Level
    tolerance: float
    score: np.ndarray  # NaN if it was ruled out before it could be scored.
    gain: np.ndarray  # The fall in impurity, whatever the criterion.
    standing: np.ndarray  # Reason.NONE while it is in the running.
    scored: list[Scored] = field(default_factory=list)
    divisions: list[Stumps] = field(default_factory=list)  # All the value subsets tried.
    average: "Average | None" = None

    @classmethod
    def at(cls, level: Level, tolerance: float) -> Self:
        spent = (level.nodes.used > 0) & ~level.examples.is_numeric
        standing = np.where(spent, Reason.USED, Reason.ONE_VALUE).astype(np.int8)
        blank = np.full(standing.shape, np.nan)
        return cls(level, tolerance, blank, blank.copy(), standing)

    @property
    def running(self) -> np.ndarray:
        return np.asarray(self.standing == Reason.NONE)

    def enter(self, scored: Scored) -> None:
        at, working = (scored.stumps.node, scored.stumps.attribute), scored.working
        self.scored.append(scored)
        self.score[at] = list(working.values())[-1]
        self.gain[at] = working.get("corrected_gain", working.get("gain", self.score[at]))
        self.standing[at] = Reason.NONE

    def rule_out(self, stumps: Stumps, which: np.ndarray, reason: Reason) -> None:
        self.standing[stumps.node[which], stumps.attribute[which]] = reason

    def splits(self, winner: np.ndarray, slack: float) -> Splits:
        """The test of each node's winner."""
        won = winner != LEAF
        width = np.zeros(len(winner), int)
        threshold = np.full(len(winner), np.nan)
        shapes = [s.about["sides"].shape[1] for s, _, _ in self.scored if "sides" in s.about]
        sides = np.zeros((len(winner), max(shapes, default=0)), np.int8)
        for stumps, _, _ in self.scored:
            chosen = np.flatnonzero(won[stumps.node] & (stumps.attribute == winner[stumps.node]))
            node = stumps.node[chosen]
            width[node] = stumps.counts.shape[1]
            if "threshold" in stumps.about:
                threshold[node] = stumps.about["threshold"][chosen]
            if "sides" in stumps.about:
                sides[node, : stumps.about["sides"].shape[1]] = stumps.about["sides"][chosen]
        for each in np.flatnonzero(won & np.isnan(threshold)).tolist() if sides.size else ():
            excluded = self.level.nodes.excluded[each].get(winner[each], np.empty(0, int))
            excluded = excluded[excluded < sides.shape[1]]
            sides[each, excluded] = sides[each, excluded] % ABSENT + EXCLUDED
        return Splits(winner, width, threshold, sides, slack)


class Average(NamedTuple):
    value: np.ndarray  # For each node.
    gains: np.ndarray  # Those that went into it; NaN for the rest.


class Choice(NamedTuple):
    winner: np.ndarray  # For each node an attribute, or LEAF.
    reason: np.ndarray


Chooser = Callable[[Candidates], Choice]


def highest_score(preference: Sequence[int]) -> Chooser:
    """The best score wins. Of those that tie, the one that comes first in `preference`."""
    order = np.array(preference, dtype=int)

    def choose(candidates: Candidates) -> Choice:
        scores = np.where(candidates.running, candidates.score, -np.inf)
        winner = order[first_best_in_rows(scores[:, order], candidates.tolerance)]
        choice = unless_none_is_left(candidates, winner, Reason.BEST)
        # The rest only marks those that are level with the winner, so that the log shows the tie.
        best = np.take_along_axis(scores, winner[:, None], axis=1)
        level = candidates.running & (scores >= best - candidates.tolerance)
        candidates.standing[level & (level.sum(axis=1, keepdims=True) > 1)] = Reason.TIED
        return choice

    return choose


def next_in_order(order: Sequence[int]) -> Chooser:
    """CLS has no criterion. A numeric attribute gets another turn after all the others."""
    position = np.argsort(order)

    def choose(candidates: Candidates) -> Choice:
        turn = candidates.level.nodes.used.astype(int) * len(position) + position
        winner = np.where(candidates.running, turn, np.inf).argmin(axis=1)
        return unless_none_is_left(candidates, winner, Reason.ORDER)

    return choose


def unless_none_is_left(candidates: Candidates, winner: np.ndarray, reason: Reason) -> Choice:
    """Where every attribute is ruled out there is no winner, for the reason that came last."""
    some = candidates.running.any(axis=1)
    last = candidates.standing.max(axis=1)
    why_none = np.where(last <= Reason.ONE_VALUE, Reason.NO_ATTRIBUTE, last)
    return Choice(np.where(some, winner, LEAF), np.where(some, reason, why_none))


def average_gain_guard(counted: np.ndarray, slack: float) -> Callable[[Candidates], None]:
    """A tiny split information can inflate a ratio, so C4.5 first asks for average gain.

    Only the `counted` attributes go into the average, though all must reach it.
    """

    def screen(candidates: Candidates) -> None:
        gains = np.where(candidates.running & counted, candidates.gain, np.nan)
        how_many = np.count_nonzero(~np.isnan(gains), axis=1)
        average = np.nansum(gains, axis=1) / np.where(how_many, how_many, np.nan)
        candidates.average = Average(average, gains)
        running = candidates.running
        below = candidates.gain < average[:, None] - slack
        candidates.standing[running & below] = Reason.BELOW_AVERAGE
        candidates.standing[running & (how_many == 0)[:, None]] = Reason.NO_AVERAGE

    return screen


def cut_must_pay(candidates: Candidates) -> None:
    """J48 drops a numeric attribute whose gain does not cover the charge for its cuts."""
    unpaid = candidates.level.examples.is_numeric & (candidates.gain <= candidates.tolerance)
    candidates.standing[candidates.running & unpaid] = Reason.NO_GAIN


def score_must_be_positive(candidates: Candidates) -> None:
    worthless = candidates.score <= candidates.tolerance
    candidates.standing[candidates.running & worthless] = Reason.NO_GAIN


def score_at_least(limit: float) -> Callable[[Candidates], None]:
    """Pre-pruning: a split that scores under the limit is not worth its branches."""

    def screen(candidates: Candidates) -> None:
        below = candidates.score < limit - candidates.tolerance
        candidates.standing[candidates.running & below] = Reason.BELOW_LIMIT

    return screen
