"""k-means, told with its table of distances and its moving centroids."""

from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from tracer.log import Event
from tracer.topics.clusters.model import Means
from tracer.topics.clusters.points import between
from tracer.topics.clusters.recording import cluster_name
from tracer.topics.clusters.telling import formulas
from tracer.topics.clusters.telling.formulas import figure, position
from tracer.topics.clusters.telling.scatter import Scatter
from tracer.topics.clusters.telling.story import Change, ClusterStory
from tracer.views.drawing import Drawing
from tracer.views.formula import Formula
from tracer.views.panels import Grid, Row, around
from tracer.views.story import ARITHMETIC, SCORES, Step
from tracer.views.wording import Text

MOST_CENTROIDS = 40


class KMeansStory(ClusterStory):
    model_type = Means
    detail: ClassVar = {"distance": ARITHMETIC, "assign": SCORES, "mean": SCORES}
    detail |= {"squared_error": SCORES}
    scored_by: ClassVar = {"assign": "distance"}
    lines: ClassVar = {
        **dict.fromkeys(("distance", "assign", "regrouped", "emptied"), "assign"),
        **{"start": "start", "mean": "move", "centroids": "move"},
        **{"squared_error": "repeat", "clusters": "repeat"},
    }

    @cached_property
    def trail(self) -> np.ndarray:
        """The centroids at the start, and after each iteration."""
        return np.array([event.value for event in self.log.singles("start", "centroids")])

    @cached_property
    def changes(self) -> list[Change]:
        changes = list(super().changes)
        for step in (*self.steps_of("assign"), *self.steps_of("emptied")):
            if "point" in (given := self.log[step].given):
                changes.append(Change(step, given["point"], given.get("to", given.get("cluster"))))
        return sorted(changes, key=lambda change: change.step)

    def moves(self, step: Step) -> int:
        return len(self.so_far("centroids", step))

    def iteration(self, step: Step) -> int:
        """Counted from 0, so that it is also the place in `trail` of the centroids it uses."""
        path = step.event.path
        return int(path[0].split()[1]) - 1 if path else max(self.moves(step) - 1, 0)

    def candidate(self, event: Event) -> str:
        return cluster_name(event.given.get("cluster", 0))

    def variant(self, step: Step) -> str:
        event = step.event
        if event.name == "start":
            return str(event.given["origin"])
        if event.name == "regrouped":
            return "first" if self.iteration(step) == 0 else "some" if event.value else "none"
        if event.name == "centroids" and (self.trail[self.iteration(step)] == event.value).all():
            return "still"
        return super().variant(step)

    def facts(self, step: Step) -> dict[str, Any]:
        event, say, facts = step.event, self.say, super().facts(step)
        match event.name:
            case "start" | "centroids" | "squared_error":
                centroids = self.trail[self.moves(step._replace(hidden=False))]
                at = [f"{cluster_name(n)} {position(c)}" for n, c in enumerate(centroids)]
                rows = [self.points.name(row) for row in event.given.get("rows", ())]
                facts |= {"centroids": say.listing(at, 4), "rows": say.listing(rows)}
            case "distance":
                facts |= {"at": position(facts["at"]), "to": position(facts["to"])}
            case "regrouped":
                facts["moved"] = say.count("point", event.value)
            case "mean":
                members = np.flatnonzero(self.labels(step) == event.given["cluster"])
                axis = self.table.attributes[facts["axis"]].name
                facts |= {"members": self.points.group(members), "axis": axis}
            case "clusters":
                facts["iterations"] = say.count("iteration", facts["iterations"])
        return facts

    def key_figures(self) -> list[Text]:
        return [self.say("remark.squared_error", error=figure(self.log[-1].given["error"]))]

    def squares(self, step: Step) -> np.ndarray:
        centroids = self.trail[self.moves(step)]
        return np.asarray(np.square(self.points.cells - centroids[self.labels(step)]).sum(axis=1))

    def formulas(self, step: Step) -> list[Formula]:
        match step.event.name:
            case "distance":
                return [formulas.distance(step.event)]
            case "mean":
                return [formulas.mean(step.event)]
            case "squared_error" if self.points.by_hand:
                return [formulas.squared_error(step.event, self.squares(step).tolist())]
        return []

    def slips(self, step: Step) -> dict[str, float]:
        event, found = step.event, super().slips(step)
        if event.name == "squared_error":
            squares = self.squares(step)
            found |= {"unsquared": np.sqrt(squares).sum(), "averaged": squares.mean()}
        if event.name == "distance":
            row, cluster = event.given["point"], event.given["cluster"]
            cells, iteration = self.points.cells, self.iteration(step)
            if len(joined := cells[:row][self.labels(step)[:row] == cluster]):
                found["mid_pass"] = float(np.linalg.norm(cells[row] - joined.mean(axis=0)))
            if iteration:
                stale = self.trail[iteration - 1, cluster]
                found["stale"] = float(np.linalg.norm(cells[row] - stale))
        return {slip: float(value) for slip, value in found.items()}

    def rows(self, step: Step) -> Grid:
        event, labels, cells = step.event, self.labels(step), self.points.cells
        current = event.given.get("point")
        centroids = self.trail[self.iteration(step)]
        shown = around(list(range(len(centroids))), event.given.get("cluster", 0), 4)
        # The table fills in as a person would fill it: row by row, from the left.
        filled = (len(cells), 0) if step.number > 1 else (-1, 0)
        if event.name in ("distance", "assign"):
            done = event.given.get("cluster", len(centroids)) + 1 - step.hidden
            filled = (event.given["point"], done)

        def make(row: int) -> Row:
            distances = between(cells[[row]], centroids)[0]
            known = [figure(distances[c]) if (row, c) < filled else "" for c in shown]
            return self.with_cluster([*self.coordinates(row), *known], int(labels[row]))

        to = [f"d({cluster_name(cluster)})" for cluster in shown]
        header = ["", *self.coordinate_names(), *to, self.say("rows.cluster")]
        return self.grid(self.say("rows.centroids"), header, range(len(cells)), make, current)

    def picture(self, step: Step) -> Drawing:
        event, labels = step.event, self.labels(step)
        scatter = Scatter(self.points, self.say, also=self.trail[0])
        trail = self.trail[: self.moves(step) + 1, : MOST_CENTROIDS * bool(step.number)]
        pixels = [[scatter.pixel(place) for place in places] for places in trail.swapaxes(0, 1)]
        if self.points.by_hand:
            for row in np.flatnonzero(labels >= 0).tolist():
                scatter.join(scatter.at(row), pixels[labels[row]][-1], "grid")
        if event.name in ("distance", "assign"):
            here = scatter.at(event.given["point"])
            asked = event.given["cluster" if event.name == "distance" else "to"]
            undecided = step.hidden and event.name == "assign"
            for cluster in range(len(pixels)) if undecided else [asked]:
                style = "edge lit" if event.name == "assign" and not undecided else "edge sketch"
                scatter.join(here, pixels[cluster][-1], style)
        if "point" in event.given:
            scatter.ring(event.given["point"])
        if event.name == "mean":
            for row in np.flatnonzero(labels == event.given["cluster"]).tolist():
                scatter.ring(row)
        scatter.marks(labels)
        for cluster, path in enumerate(pixels):
            scatter.drawing.line(path, "edge strong dashed")
            scatter.centroid(trail[-1, cluster], cluster, cluster_name(cluster))
        return scatter.drawing
