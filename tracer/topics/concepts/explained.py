"""One prediction: the hypotheses that are left, voting."""

from typing import Any

from tracer.log import Log
from tracer.topics.concepts.model import VersionSpace
from tracer.topics.concepts.picture import COVERS, MOST_DRAWN, UNSURE, Board, boundaries, written
from tracer.views.drawing import Drawing
from tracer.views.panels import Grid, Row
from tracer.views.story import Step, Story
from tracer.views.wording import Text, amount


class VoteStory(Story):
    packages = ("tracer.topics.concepts",)

    def __init__(self, log: Log, language: str, companion: bool = True) -> None:
        super().__init__(log, language, companion=False)
        assert log.basis is not None
        self.model = VersionSpace(log.basis)
        self.row: dict[str, str] = log.conventions["row"]
        self.size = self.model.space.bit_count()

    def facts(self, step: Step) -> dict[str, Any]:
        yes, no, unsure = self.log[-1].given["votes"]
        return {
            "row": written(list(self.row.values())),
            "hypotheses": self.say.count("hypothesis", self.size),
            "target": self.model.examples.target.name,
            "value": str(self.log[-1].value),
            **{"yes": amount(yes), "no": amount(no), "unsure": amount(unsure)},
        }

    def sentence(self, step: Step) -> Text:
        key = getattr(step.event, "reason", "") or step.event.name
        if key == "undecided" and not self.log[1].given["unsure"]:
            key = "divided"
        return self.say(f"explain.{key}", **self.facts(step))

    def remarks(self, step: Step) -> list[Text]:
        unsure = step.number and self.log[1].given["unsure"]
        return [self.say("remark.unsure", **self.facts(step))] if unsure else []

    def asks(self, step: Step) -> bool:
        return self.size <= MOST_DRAWN

    def rows(self, step: Step) -> Grid:
        return Grid(self.say("panel.new_row"), ["", *self.row], [Row(["", *self.row.values()])])

    def picture(self, step: Step) -> Drawing:
        model, title = self.model, self.say("picture.space", **self.facts(step))
        if self.size > MOST_DRAWN:
            return boundaries(model, model.space, title, self.say)
        votes = self.log[1].given
        signs = dict.fromkeys(votes["covering"], COVERS) | dict.fromkeys(votes["unsure"], UNSURE)
        counted = step.number - step.hidden >= 1
        return Board(model, model.space, self.say).draw(
            title, model.space, signs if counted else {}, {}
        )

    def line(self, step: Step) -> tuple[str, str | None]:
        return "code.explain", step.event.name

    def result(self) -> str:
        answer = self.log[-1]
        return f"{answer.subject} = {'?' if answer.value is None else answer.value}"
