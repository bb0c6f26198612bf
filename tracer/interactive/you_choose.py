"""`you_choose`: the learner grows or prunes a tree, and then sees it beside the algorithm's."""

from typing import Any, Self

from tracer.errors import TracerError
from tracer.interactive.board import Board
from tracer.interactive.hand import Hand
from tracer.interactive.hand_view import HandView
from tracer.run import Run
from tracer.topics.steering.decisions import node_name


def you_choose(
    data: Any, *, scores: bool = True, language: str | None = None, **options: Any
) -> "YouChoose":
    """Grow a tree on a table by hand or, given a run, prune its tree by hand.

    `scores=False` hides the candidates' scores at first. The other options are those of
    `by_hand`, such as `target`, `criterion`, `two_way`, `constructed` and `holdout`.
    """
    if "decisions" in options:
        raise TracerError("Make decisions with the buttons, or with .choose(decision, at=node).")
    return YouChoose(Hand(data, options), scores, language)


class YouChoose(Board):
    """Each button is also a method. `run` is the tree so far, as an ordinary Run."""

    def __init__(self, hand: Hand, scores: bool, language: str | None) -> None:
        self.language = language or (hand.source if hand.pruning else hand.run).language
        self.scores, self.comparing = scores, False
        self._hand, self._earlier = hand, list[Hand]()
        super().__init__(self._hear, self._view().html())

    @property
    def run(self) -> Run:
        self._hand.run.language = self.language
        return self._hand.run

    @property
    def rival(self) -> Run:
        """The algorithm's run on the same task."""
        self._hand.rival.language = self.language
        return self._hand.rival

    def choose(self, decision: str, at: str | None = None) -> Self:
        """Decide the current node, or the one named: "outlook", "humidity <= 75" or "leaf"."""
        hand = (self._hand if at is None else self._hand.at(at)).deciding(decision)
        return self._move(hand, comparing=not (hand.undecided or hand.pruning))

    def construct(self, text: str) -> Self:
        """Add an attribute: a condition such as "f and g", or a sum such as "x + 2*y"."""
        return self._move(self._hand.constructing(text), self.comparing)

    def undo(self) -> Self:
        if self._earlier:
            self._hand, self.comparing = self._earlier.pop(), False
        self._draw()
        return self

    def compare(self) -> Run:
        """Your run and the algorithm's, side by side and step by step."""
        return self._view().compared()

    def _move(self, hand: Hand, comparing: bool) -> Self:
        _ = hand.run  # Making the run is what checks the move.
        self._earlier.append(self._hand)
        self._hand, self.comparing = hand, comparing
        self._draw()
        return self

    def _hear(self, action: str, about: str, text: str) -> None:
        try:
            self._act(action, about, text)
        except TracerError as error:
            self._draw(str(error))

    def _act(self, action: str, about: str, text: str) -> None:
        match action:
            case "choose":
                self.choose(about)
            case "cut":
                if not text.strip():
                    raise TracerError(self._view().say("hand.no_threshold", attribute=about))
                self.choose(f"{about} <= {text}")
            case "construct":
                self.construct(text)
            case "undo":
                self.undo()
            case "node":
                if path := [p for node, p in self._hand.tree.walk() if node == int(about)]:
                    self._hand, self.comparing = self._hand.at(node_name(path[0])), False
            case "scores":
                self.scores = about == "shown"
            case "language":
                self.language = about
            case "view":
                self.comparing = about == "compare"
        self._draw()

    def _view(self) -> HandView:
        return HandView(self._hand, self.language, self.scores)

    def _draw(self, message: str = "") -> None:
        self.html = self._view().html(self.comparing, bool(self._earlier), message)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | self._view().still(), metadata

    def __repr__(self) -> str:
        return self._view().summary()
