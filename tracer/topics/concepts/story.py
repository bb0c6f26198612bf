"""A version space shrinking, told step by step."""

from bisect import bisect_left, bisect_right
from functools import cached_property, reduce
from typing import Any

from tracer.log import Log
from tracer.topics.concepts import picture
from tracer.topics.concepts.graph import Space, members
from tracer.topics.concepts.model import VersionSpace
from tracer.topics.concepts.picture import MOST_DRAWN, WRONG, Board, written
from tracer.views.drawing import Drawing
from tracer.views.formula import Expr, Formula, Line, size, var
from tracer.views.panels import Grid, Row, around
from tracer.views.story import SCORES, Step, Story
from tracer.views.wording import Text, amount

MOST_ROWS = 12
MOST_CHAPTERS = 12


class Count(Formula):
    """A formula whose result is a whole number, and is written as one."""

    def lines(self, hidden: bool = False) -> list[Line]:
        *first, last = super().lines(hidden)
        return [*first, last if hidden else last._replace(result=amount(self.value or 0))]


class SpaceStory(Story):
    packages = ("tracer.topics.concepts",)
    detail = {"example": SCORES}  # noqa: RUF012

    def __init__(self, log: Log, language: str, companion: bool = True) -> None:
        super().__init__(log, language, companion)
        self.model = VersionSpace(log)
        self.graph, self.examples = self.model.graph, self.model.examples
        self.sizes: list[int] = log.steps("size").tolist()  # The steps at which the space changes.

    def space(self, step: Step) -> Space | None:
        """What is left on screen. None before there is a graph."""
        shown = (bisect_left if step.hidden else bisect_right)(self.sizes, step.number)
        return self.model.after(shown - 1) if shown else None

    def variant(self, step: Step) -> str:
        event = step.event
        if event.name != "size":
            return getattr(event, "reason", "") or "plain"
        if step.number != self.sizes[0]:
            return "plain" if event.value else "empty"
        return "whole" if event.given["row"] is None else "first"

    def side(self, row: int) -> str:
        return "positive" if self.examples.is_positive[row] else "negative"

    def row_text(self, row: int) -> str:
        return written([column.text(row) for column in self.table.attributes])

    def listed(self, numbers: list[int]) -> Text:
        first = [written(self.graph.hypothesis(number)) for number in numbers[:4]]
        more = [self.say("list.more", n=len(numbers) - 4)] if numbers[4:] else []
        return self.say.listing([*first, *more])

    def facts(self, step: Step) -> dict[str, Any]:
        event, given, facts = step.event, step.event.given, super().facts(step)
        facts |= {"target": self.examples.target.name, "positive": str(self.examples.positive)}
        facts |= {"n": amount(event.value), "hypotheses": self.say.count("hypothesis", event.value)}
        facts["positives"] = int(self.examples.is_positive.sum())
        facts["negatives"] = len(self.table) - facts["positives"]
        for key in ("row", "other"):
            if (row := given.get(key)) is not None:
                facts[key] = self.row_text(row)
                facts[f"{key}_side"] = self.say(f"side.{self.side(row)}")
                facts[f"{key}_name"] = self.table.row_name(row)
        facts |= {
            k: self.listed(given[k]) for k in ("removed", "specific", "general") if k in given
        }
        if "least" in given:
            facts["least"] = self.listed([given["least"]])
        return facts

    def sentence(self, step: Step) -> Text:
        return self.say(f"step.{step.event.name}.{self.variant(step)}", **self.facts(step))

    def remarks(self, step: Step) -> list[Text]:
        say, event, remarks = self.say, step.event, super().remarks(step)
        row, space = event.given.get("row"), self.space(step)
        if event.name == "setup":
            grouped = any(hierarchy.groups for hierarchy in self.examples.hierarchies)
            return [say("remark.grouped" if grouped else "remark.plain"), *remarks]
        if step.number == self.sizes[0] and row:
            remarks.append(say("remark.waiting", **self.facts(step)))
        if event.name != "result" and row is not None and min(self.examples.codes[row]) < 0:
            remarks.append(say("remark.missing"))
        if event.name == "result":
            remarks.append(say(f"remark.{self.variant(step)}"))
        if event.name == "size" and space:
            remarks.append(say("remark.S", these=self.listed(members(self.graph.specific(space)))))
            remarks.append(say("remark.G", these=self.listed(members(self.graph.general(space)))))
        return remarks

    def formulas(self, step: Step) -> list[Formula]:
        event, left = step.event, size(var("VS"))
        if "removed" in event.given:
            gone = len(event.given["removed"])
            return [Count(left, None, lambda n: [n(event.value + gone) - n(gone)], event.value)]
        if event.name == "hypotheses":
            left, counts = size(var("H")), event.given["counts"]
        elif event.name == "size":
            counts = self.graph.shape
        else:
            return []
        return [Count(left, None, lambda n: [reduce(Expr.__mul__, map(n, counts))], event.value)]

    def slips(self, step: Step) -> dict[str, float]:
        given = step.event.given
        if "removed" in given:
            return {"removed": len(given["removed"])}
        if "counts" in given:
            values = reduce(int.__mul__, (len(h.values) for h in self.examples.hierarchies))
            return {"added": sum(given["counts"]), "values": values}
        return {"added": sum(self.graph.shape)}

    def asks(self, step: Step) -> bool:
        """Nobody can count what is too large to be drawn."""
        if step.event.name == "hypotheses":
            return picture.all_drawn(self.examples.hierarchies)
        space = self.space(step._replace(hidden=True))
        if space is None:
            return self.variant(step) == "first" and picture.all_drawn(self.examples.hierarchies)
        return space.bit_count() <= MOST_DRAWN

    def rows(self, step: Step) -> Grid:
        given, columns = step.event.given, [*self.table.attributes, self.examples.target]
        current = given.get("row")
        begun, first = step.event.name in ("size", "example"), self.log[self.sizes[0]].given["row"]
        start = max(0, (current or 0) - MOST_ROWS)
        nearby = list(range(len(self.table))[start : start + 2 * MOST_ROWS])
        shown = around(nearby, (current or 0) - start, MOST_ROWS)
        grid = Grid(self.say("panel.examples"), ["", *(column.name for column in columns)])
        for row in sorted({*shown, given.get("other", shown[0])}):
            later = step.number == self.sizes[0] or (current is not None and row > current)
            unseen = (begun or current is not None) and later and row != first
            style = "current" if row in (current, given.get("other")) else "faint" * unseen
            cells = [self.table.row_name(row), *(column.text(row) for column in columns)]
            grid.rows.append(Row(cells, int(not self.examples.is_positive[row]), style))
        if more := len(self.table) - len(grid.rows):
            grid.rows.append(Row([self.say("panel.other_rows", n=more)]))
        return grid

    @cached_property
    def first_drawn(self) -> Space:
        """The first space that is small enough to draw."""
        small = (n for n, step in enumerate(self.sizes) if self.log[step].value <= MOST_DRAWN)
        return self.model.after(n) if (n := next(small, None)) is not None else 0

    @cached_property
    def board(self) -> Board:
        return Board(self.model, self.first_drawn, self.say)

    def picture(self, step: Step) -> Drawing:
        space, event = self.space(step), step.event
        if space is None:
            return picture.hierarchies(self.examples.hierarchies, self.say)
        title = self.say(
            "picture.space", hypotheses=self.say.count("hypothesis", space.bit_count())
        )
        if space.bit_count() > MOST_DRAWN or not self.first_drawn:
            return picture.boundaries(self.model, space, title, self.say)
        wrong: list[int] = []
        if event.name == "example" and event.value and not step.predicting:
            wrong = self.log[step.number + 1].given["removed"]
        elif not step.hidden:
            wrong = event.given.get("removed", [])
        links = {} if step.predicting else self.removals
        return self.board.draw(title, space, dict.fromkeys(wrong, WRONG), links)

    @cached_property
    def removals(self) -> dict[int, int]:
        """The step that strikes out each hypothesis."""
        return {n: step for step in self.sizes[1:] for n in self.log[step].given["removed"]}

    def line(self, step: Step) -> tuple[str, str | None]:
        event = step.event
        if step.number <= self.sizes[0]:
            return "code.space", "start" if event.name == "size" else "language"
        if event.name == "result":
            return "code.space", "result"
        return "code.space", self.side(event.given["row"])

    def chapters(self) -> list[tuple[int, str]]:
        begins = [self.sizes[0], *self.log.steps("example")[:MOST_CHAPTERS].tolist()]
        rows = [(step, self.log[step].given["row"]) for step in begins]
        if len(self.table) > MOST_CHAPTERS:
            return [(0, "")]
        brief = len(self.table.attributes) <= 2
        name = (lambda row: self.row_text(row)[1:-1]) if brief else self.table.row_name
        named = [(step, name(row)) for step, row in rows if row is not None]
        return [(0, ""), *named]

    def key_figures(self) -> list[Text]:
        sizes = [amount(self.log[step].value) for step in self.sizes]
        shown = sizes if len(sizes) <= 12 else [*sizes[:6], "…", *sizes[-5:]]
        return [self.say("remark.sizes", sizes=" → ".join(shown))]

    def dot(self) -> str:
        return picture.to_dot(self.model, self.first_drawn or self.model.space)

    def result(self) -> str:
        return self.model.to_text()
