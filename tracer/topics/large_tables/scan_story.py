"""RainForest and BOAT: a tree's own story, with the scans and the guesses told in between."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from tracer.log import Log
from tracer.topics.large_tables.algorithms import round_of
from tracer.topics.large_tables.coarse import Coarse
from tracer.topics.large_tables.pictures import draw_set, draw_tree
from tracer.topics.trees.splits import Group
from tracer.topics.trees.telling.history import Stump
from tracer.topics.trees.telling.picture import Painter, Scene
from tracer.topics.trees.telling.story import MOST_CHAPTERS, TreeStory
from tracer.topics.trees.tree import Tree
from tracer.views.drawing import Drawing
from tracer.views.panels import Bars, Grid, Row
from tracer.views.story import ARITHMETIC, SCORES, Step
from tracer.views.wording import Text

# What happens between the nodes, and at them, each with its line of the pseudocode.
BETWEEN = {"scan": "scan", "chunk": "scan", "set_aside": "scan", "loaded": "rest"}
BETWEEN |= {"sample": "sample", "bootstrap_tree": "bootstrap", "coarse": "coarse"}
OURS = BETWEEN | {"avc": "score", "avc_size": "score", "check": "check"}


class ScanStory(TreeStory):
    packages = (*TreeStory.packages, "tracer.topics.large_tables")
    detail = TreeStory.detail | dict.fromkeys(("avc", "avc_size", "chunk"), SCORES)

    def __init__(self, log: Log, language: str, companion: bool = True) -> None:
        super().__init__(log, language, companion)
        self.is_boat = log.header.algorithm == "boat"
        self.scans = log.steps("scan").tolist()
        self.bootstrap = lru_cache(2)(lambda number: Tree.from_log(round_of(log, number)))

    @cached_property
    def coarse(self) -> Coarse:
        return Coarse.of(self.bootstrap(1), self.log)

    def detail_of(self, name: str) -> int:
        return ARITHMETIC if self.is_boat and "avc" in name else super().detail_of(name)

    def facts(self, step: Step) -> dict[str, Any]:
        event, say, given = step.event, self.say, step.event.given
        if event.name not in OURS:
            return super().facts(step)
        facts = {**given, "subject": event.subject, "value": event.value}
        facts |= {"all": say.count("row", len(self.table)), "total": len(self.table)}
        if isinstance(event.value, int):
            facts |= {
                "rows": say.count("row", event.value),
                "leaves": say.count("leaf", event.value),
            }
        if event.name == "scan":
            facts["chunks"] = say.count("chunk", given["chunks"])
            facts["nodes"] = say.count("node", len(given["nodes"]))
        if event.name == "chunk":
            facts["first"] = self.table.row_name(given["start"])
            facts["last"] = self.table.row_name(given["stop"] - 1)
        if event.name == "coarse":
            votes = [vote or say("large.a_leaf") for vote in dict.fromkeys(given["votes"])]
            facts |= {"votes": say.listing(votes), "n": len(given["votes"])}
            if given.get("low") is not None:
                facts |= {end: self.history.value_text(given[end]) for end in ("low", "high")}
        return facts

    def sentence(self, step: Step) -> Text:
        event, say = step.event, self.say
        if event.name == "tree":
            scans = say("large.scans", scans=say.count("scan", len(self.scans)))
            return say.both(super().sentence(step), scans)
        if event.name not in OURS:
            return super().sentence(step)
        variant = getattr(event, "reason", "") or "plain"
        if variant == "interval" and event.given["low"] == event.given["high"]:
            variant = "point"
        return say(f"large.{event.name}.{variant}", **self.facts(step))

    def remarks(self, step: Step) -> list[Text]:
        event, say = step.event, self.say
        if event.name == "bootstrap_tree":
            return [say("large.fold", round=event.given["round"])]
        if event.name == "avc":
            column = self.table.attributes[self.history.examples.names.index(event.subject)]
            pairs = list(zip(column.labels, event.value, strict=True))[:6]
            lines = [(value, counts) for value, counts in pairs if sum(counts)]
            return [say("large.line", value=v, mix=self.narrator.mix(c)) for v, c in lines]
        if event.name in OURS:
            return []
        memory = say("large.memory", rows=say.count("row", self.rules["memory"]))
        return super().remarks(step) + [memory] * (event.name == "setup")

    def rows(self, step: Step) -> Grid:
        event, say, given = step.event, self.say, step.event.given
        if event.name not in BETWEEN:
            return super().rows(step)
        if event.name == "coarse":
            votes = enumerate(given["votes"], 1)
            rows = [Row([str(number), vote or say("large.a_leaf")]) for number, vote in votes]
            return Grid(say("large.votes"), [say("large.tree"), say("large.test")], rows)
        if "rows" in given:
            grid = self.row_table.grid(
                say(f"large.rows.{event.name}"), [Group(np.array(given["rows"]))]
            )
            # The rest of the table is not "in other branches": it was not drawn.
            ends = (n for n, row in enumerate(grid.rows) if len(row.cells) == 1 and row.style)
            grid.rows = grid.rows[: next(ends, None)]
            return grid
        size, everything = self.rules["memory"], np.arange(len(self.table))
        chunks = [Group(rows) for rows in np.split(everything, everything[size::size])]
        current = given["start"] // size if event.name == "chunk" else None
        marked = self.history.examples.names.index(event.subject) if event.subject else None
        return self.row_table.grid(say("large.rows.chunks"), chunks, marked, current=current)

    def scores(self, step: Step) -> Bars | None:
        return None if step.event.name in BETWEEN else super().scores(step)

    def inset(self, step: Step) -> Drawing | None:
        return None if step.event.name in OURS else super().inset(step)

    def _set(self, step: Step) -> Drawing:
        event, examples = step.event, self.history.examples
        values = self.table.attributes[examples.names.index(event.subject)].labels
        title = self.say(f"large.title.{event.name}", subject=event.subject)
        return draw_set(title, values, examples.class_names, event.value)

    def _stump(self, step: Step) -> Stump | None:
        """A numeric AVC set comes before the search for its cut, so none is shown yet."""
        return None if step.event.name == "avc_size" else super()._stump(step)

    def picture(self, step: Step) -> Drawing:
        event, say, name = step.event, self.say, step.event.name
        if name in ("chunk", "avc"):
            return self._set(step)
        if name == "bootstrap_tree":
            number = event.given["round"]
            return draw_tree(self.bootstrap(number), say("large.title.bootstrap", round=number))
        if name in ("coarse", "set_aside") or getattr(event, "reason", "") == "coarse":
            return self._coarse_so_far(step)
        if name not in BETWEEN:
            return super().picture(step)
        history = self.history
        scene = Scene(
            history.grown, say("panel.tree_so_far"), lit=set(event.given.get("nodes", ()))
        )
        scene.is_decided = lambda node: bool(history.decided[node] <= step.number)
        if not step.predicting:
            scene.plan, scene.room_for = history.grown, history.most_branches
        return Painter(scene, self.box_width).draw()

    def _coarse_so_far(self, step: Step) -> Drawing:
        told = self.log.singles("coarse")[: step.number + 1 - self.log.steps("coarse")[0]]
        settled = {e.given["node"] for e in told if getattr(e, "reason", "") != "differ"}
        trail = [0] * (step.event.name == "coarse")
        for label in step.event.path:
            name, node = self.coarse.attribute(trail[-1]), trail[-1]
            labels = [
                f"{name} {relation} {value}" for relation, value in self.coarse.outcomes(node)
            ]
            trail.append(self.coarse.children(node)[labels.index(label)])
        plan = None if step.predicting else self.coarse
        scene = Scene(
            self.coarse, self.say("large.title.coarse"), trail, plan, settled.__contains__
        )
        return Painter(scene, self.box_width).draw()

    def line(self, step: Step) -> tuple[str, str | None]:
        name, reason = step.event.name, getattr(step.event, "reason", "")
        section = f"code.{self.log.header.algorithm}"
        if name in OURS:
            line = reason if name == "scan" and reason in ("sample", "rest") else OURS[name]
        elif not self.history.is_growing(step.number):
            return section, None
        else:
            line = name if name in ("split", "leaf") else "score"
        if self.is_boat and line in ("score", "split", "leaf"):
            line = "rest" if self.scans[2:] and step.number > self.scans[2] else "check"
        return section, line

    def chapters(self) -> list[tuple[int, str]]:
        starts = [0, *self.scans[1:]][:MOST_CHAPTERS]
        return [(at, self.say("large.chapter", n=n)) for n, at in enumerate(starts, 1)]
