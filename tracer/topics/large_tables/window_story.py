"""Windowing, told round by round."""

from copy import copy
from functools import lru_cache
from typing import Any

import numpy as np

from tracer.log import Log
from tracer.topics.large_tables.algorithms import MAX_ROUNDS, round_of, rows_of_round
from tracer.topics.large_tables.pictures import draw_rounds, draw_tree
from tracer.topics.trees.examples import Examples
from tracer.topics.trees.splits import Group
from tracer.topics.trees.telling.dot import to_dot
from tracer.topics.trees.telling.rows import RowTable
from tracer.topics.trees.tree import Tree
from tracer.views.drawing import Drawing
from tracer.views.panels import Grid
from tracer.views.story import Step, Story
from tracer.views.wording import Text, amount

MOST_CHAPTERS = 12
COUNTED_BY_HAND = 30  # Rows.


class WindowStory(Story):
    packages = ("tracer.topics.trees", "tracer.topics.large_tables")

    def __init__(self, log: Log, language: str, companion: bool = True) -> None:
        super().__init__(log, language, companion=False)
        self.row_table = RowTable(Examples(log.table), self.say)
        self.windows, self.exceptions = log.singles("window"), log.singles("exceptions")
        self.tree = lru_cache(4)(lambda number: Tree.from_log(round_of(log, number)))
        self._drawn = lru_cache(1)(self._draw_tree)  # A round's three steps show the same tree.

    def facts(self, step: Step) -> dict[str, Any]:
        say, event, facts = self.say, step.event, super().facts(step)
        facts["all"] = say.count("row", len(self.table))
        facts["total"] = len(self.table)
        if event.name == "setup":
            return facts
        facts["window"] = say.count("row", self.windows[facts["round"] - 1].value)
        facts |= {"leaves": say.count("leaf", event.value), "value": amount(event.value)}
        if event.name == "finished":
            facts["left"] = say.count("row", facts["wrong"])
        if rows := facts.get("added") or facts.get("rows"):
            names = [self.table.row_name(row) for row in rows]
            facts |= {"which": say.listing(names), "some": say.count("row", len(rows))}
        return facts

    def sentence(self, step: Step) -> Text:
        event, variant = step.event, getattr(step.event, "reason", "") or "plain"
        if event.name == "window" and event.given["round"] == 1:
            variant = "first"
        if event.name == "window" and event.given["round"] == MAX_ROUNDS:
            variant = "all"
        if event.name == "exceptions" and not event.value:
            variant = "none"
        return self.say(f"windowing.{event.name}.{variant}", **self.facts(step))

    def remarks(self, step: Step) -> list[Text]:
        event, remarks = step.event, super().remarks(step)
        if event.name == "setup":
            rules = self.log.conventions
            share = f"{rules['add']:.0%}"
            remarks.append(self.say("windowing.rules", share=share, seed=rules["seed"]))
        if event.name == "window_tree":
            remarks.append(self.say("large.fold", round=event.given["round"]))
        if event.name == "exceptions" and (inside := event.value - event.given["outside"]):
            remarks.append(self.say("windowing.already", n=amount(inside)))
        return remarks

    def rows(self, step: Step) -> Grid:
        event, everything = step.event, np.arange(len(self.table))
        if event.name == "setup" or step.hidden:
            return self.row_table.grid(self.say("rows.all"), [Group(everything)])
        number = event.given["round"]
        window = rows_of_round(self.log, number)
        title, first = "windowing.rows.window", window
        if event.name in ("exceptions", "finished") and self.exceptions[number - 1].value:
            title, first = "windowing.rows.wrong", self.exceptions[number - 1].given["rows"]
        groups = [Group(np.array(first)), Group(np.delete(everything, first))]
        return self.row_table.grid(self.say(title), groups, current=0)

    def picture(self, step: Step) -> Drawing:
        """Until a round's tree is grown, the one before it stays."""
        number = step.event.given.get("round", 0) - (step.event.name == "window")
        if number < 1:
            return self._rounds(step)
        return copy(self._drawn(number))  # The caller may give it another title.

    def _draw_tree(self, number: int) -> Drawing:
        return draw_tree(self.tree(number), self.say("windowing.tree", round=number))

    def inset(self, step: Step) -> Drawing | None:
        return self._rounds(step) if step.number > 1 else None

    def _rounds(self, step: Step) -> Drawing:
        so_far = self.log[: step.number + 1 - step.hidden]
        windows = [event.given["added"] for event in so_far if event.name == "window"]
        wrong = [event.given["rows"] for event in so_far if event.name == "exceptions"]
        return draw_rounds(len(self.table), windows, wrong, self.say)

    def where(self, step: Step) -> list[str]:
        number = step.event.given.get("round")
        return [self.say("windowing.round", round=number)] if number else []

    def chapters(self) -> list[tuple[int, str]]:
        starts = [0, *self.log.steps("window").tolist()[1:]]
        rounds = [(at, self.say("windowing.round", round=n)) for n, at in enumerate(starts, 1)]
        return [*rounds] if len(rounds) <= MOST_CHAPTERS else super().chapters()

    def line(self, step: Step) -> tuple[str, str | None]:
        first = step.number == 1
        return "code.windowing", "first" if first else step.event.name

    def asks(self, step: Step) -> bool:
        return len(self.table) <= COUNTED_BY_HAND and step.event.name == "exceptions"

    def result(self) -> str:
        return self.tree(len(self.windows)).to_text()

    def dot(self) -> str:
        return to_dot(self.tree(len(self.windows)))

    def key_figures(self) -> list[Text]:
        windows, wrong = (
            ", ".join(amount(event.value) for event in events)
            for events in (self.windows, self.exceptions)
        )
        return [self.say("windowing.figures", windows=windows, wrong=wrong)]
