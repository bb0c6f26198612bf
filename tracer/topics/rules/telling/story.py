"""How some rules were found and judged, told step by step."""

from functools import cached_property
from typing import Any

from tracer.log import Chose, Log
from tracer.topics.rules.dropping import KEEP
from tracer.topics.rules.model import RuleSet
from tracer.topics.rules.rule import Rows, Rule, as_rows
from tracer.topics.rules.telling.formulas import FORMULAS, slips
from tracer.topics.rules.telling.history import NEVER, History
from tracer.topics.rules.telling.picture import MOST_RULES, Band, Chart, pieces
from tracer.topics.rules.telling.sentences import PACKAGES, conventions, facts_of, variant
from tracer.topics.trees.splits import Group
from tracer.topics.trees.telling.picture import Painter, Scene, box_width
from tracer.topics.trees.telling.rows import RowTable
from tracer.topics.trees.tree import Tree
from tracer.views.drawing import Drawing, mark, text_width
from tracer.views.formula import Formula
from tracer.views.panels import Bar, Bars, Grid, around
from tracer.views.story import SCORES, Step, Story
from tracer.views.wording import Text

TRIALS = ("foil_gain", "foil_prune", "rule_bound")
ABOUT_THE_SET = ("set_accuracy", "rule_set")
MOST_BARS, MOST_CHAPTERS, MOST_RULES_IN_A_STILL = 10, 10, 15
LONGEST_LABEL = 100  # Pixels.
LINES = {
    **{"extracted": "read", "written": "read", "started": "start", "removed": "remove"},
    **{"foil_gain": "gain", "add": "add", "grown": "add", "discarded": "discard"},
    **dict.fromkeys(("rule_bound", "foil_prune", "drop", "dropped"), "drop"),
    **{"coverage": "measure", "accuracy": "measure", "ordered": "order", "conflict": "order"},
    **{"default": "default", "set_accuracy": "total"},
}


class RuleStory(Story):
    packages = PACKAGES
    detail = dict.fromkeys((*TRIALS, "coverage", "accuracy"), SCORES)

    def __init__(self, log: Log, language: str, companion: bool = True) -> None:
        super().__init__(log, language, companion)
        self.history, self.algorithm = History(log), log.header.algorithm
        self.cover, self.examples = self.history.cover, self.history.examples
        self.chart = Chart(self.examples, self.cover, self.say)
        self.row_table = RowTable(self.examples, self.say)

    @cached_property
    def model(self) -> RuleSet:
        return RuleSet.from_log(self.log)

    @cached_property
    def tree(self) -> Tree:
        assert self.log.basis is not None
        return Tree.from_log(self.log.basis)

    def facts(self, step: Step) -> dict[str, Any]:
        return super().facts(step) | facts_of(step, self.history, self.say)

    def sentence(self, step: Step) -> Text:
        key = f"rule_step.{step.event.name}.{variant(step.event, self.log)}"
        return self.say(key, **self.facts(step))

    def remarks(self, step: Step) -> list[Text]:
        event = step.event
        if event.name == "rule_bound":
            return [self.say("rule_remark.bound", confidence=f"{event.given['confidence']:g}")]
        if event.name in ("started", "foil_gain") and self.history.held_out:
            return [self.say("rule_remark.growing", n=self._pool(step).bit_count())]
        if event.name == "default" and not self.log.conventions["default_given"]:
            counts = event.given["counts"]
            return [self.say("rule_remark.class_tie")] * (counts.count(max(counts)) > 1)
        if event.name == "accuracy" and self.algorithm == "sequential_covering":
            return [self.say("rule_remark.by_itself")]
        return super().remarks(step) + (conventions(self.log, self.say) if not step.number else [])

    def formulas(self, step: Step) -> list[Formula]:
        event = step.event
        if event.name not in FORMULAS or not self.asks(step):
            return []
        return [FORMULAS[event.name](event, self.say)]

    def asks(self, step: Step) -> bool:
        return step.event.kind != "measured" or step.event.value is not None

    def slips(self, step: Step) -> dict[str, float]:
        return slips(step.event)

    def tolerance(self, step: Step) -> float:
        """Rounding a share to three decimals moves its log, and FOIL gain multiplies that."""
        given = step.event.given
        if step.event.name != "foil_gain":
            return super().tolerance(step)
        inverses = 2 + given["neg"] / given["pos"] + given["new_neg"] / given["new_pos"]
        return float(0.001 + given["new_pos"] * (0.001 + 0.00075 * inverses))

    def option(self, step: Step, candidate: str) -> str:
        if step.event.name == "conflict":
            return f"{candidate}: {self.history.rule(candidate, step.number).label}"
        if step.event.name in ("add", "foil_gain"):
            return candidate
        is_whole = candidate in (KEEP, "")
        return (
            self.say("rule_bars.keep") if is_whole else self.say("rule_bars.drop", test=candidate)
        )

    def result(self) -> str:
        return self.model.to_text(self.say("word.otherwise"), self.say("word.fires_on"))

    def chapters(self) -> list[tuple[int, str]]:
        history, say = self.history, self.say
        chapters = [(0, str(say("rule_chapter.rules")))]
        if self.algorithm == "sequential_covering" and 0 < len(history.born) <= MOST_CHAPTERS:
            chapters = list(zip([0, *history.born[1:]], history.names, strict=True))
        if len(bounds := self.log.steps("rule_bound")):
            chapters.append((int(bounds[0]), say("rule_chapter.simplifying")))
        if history.measured:
            chapters.append((history.learning_ends, say("rule_chapter.measuring")))
        return [*chapters, (history.ordered_at, say("rule_chapter.set"))]

    def line(self, step: Step) -> tuple[str, str | None]:
        section = "judging"
        if step.number < self.history.learning_ends and self.algorithm != "apply_rules":
            prunes = self.history.held_out or self.log.conventions.get("confidence")
            section = self.algorithm + "_pruned" * bool(prunes)
        return f"code.{section}", LINES.get(step.event.name)

    def scores(self, step: Step) -> Bars | None:
        event = step.event
        if event.name in TRIALS:
            title, rivals = event.name, self.history.rivals(step.number)
            known = step.number - step.hidden
            bars = [
                self._bar(
                    step, e.subject, e.value if n <= known else None, "current" * (e == event)
                )
                for n, e in rivals
            ]
            bars = around(bars, step.number - rivals[0][0], MOST_BARS)
        elif isinstance(event, Chose) and event.scores:
            title = {"bound": "rule_bound", "held_out": "foil_prune"}.get(event.reason, "foil_gain")
            winner = None if step.hidden else event.subject
            bars = [
                self._bar(step, k, v, "winner" * (k == winner)) for k, v in event.scores.items()
            ]
        else:
            return None
        return Bars(self.say(f"rule_bars.{title}"), bars)

    def _bar(self, step: Step, test: str, value: float | None, style: str) -> Bar:
        """A long label is cut short, and two thresholds may differ only at its end."""
        label = self.option(step, test)
        if label != test and test not in (KEEP, "") and text_width(label) > LONGEST_LABEL:
            return Bar(self.say("rule_bars.drop", test=""), value, style, test)
        return Bar(label, value, style)

    def rows(self, step: Step) -> Grid:
        event, cover, say = step.event, self.cover, self.say
        if event.name == "conflict":
            return self._grid("conflict", 1 << event.given["row"])
        if event.name == "default" and self._uncovered:
            return self._grid("uncovered", self._uncovered)
        if event.name in ABOUT_THE_SET and not step.hidden and self._mistakes:
            return self._grid("mistakes", self._mistakes)
        if not event.path:
            return self.row_table.grid(say("rows.all"), [Group(cover.positions(cover.everything))])
        rule = self.history.on_trial(step.number)
        if step.hidden and event.name == "coverage":
            wanted = [test.attribute for test in rule.tests]
            everything = [Group(cover.positions(cover.everything))]
            return self.row_table.grid(say("rows.all"), everything, wanted=wanted)
        if event.name == "removed":
            return self._grid("removed", self._just_removed(step), rule)
        pool = self._pool(step)
        title = "held_out" if pool & self.history.held_out == pool else "covered"
        return self._grid(title, cover(rule) & pool, rule, event.name in ("foil_gain", "grown"))

    def _grid(self, title: str, rows: Rows, rule: Rule | None = None, new: bool = False) -> Grid:
        """With `new`, the column of the rule's latest test is marked."""
        groups, heading = [Group(self.cover.positions(rows))], self.say(f"rule_rows.{title}")
        if rule is None:
            return self.row_table.grid(heading, groups)
        wanted = [test.attribute for test in reversed(rule.tests)]
        return self.row_table.grid(
            heading, groups, wanted[0] if new else None, wanted, label=rule.kind
        )

    @cached_property
    def _mistakes(self) -> Rows:
        return as_rows(self.model.kinds[self.model.fired_by] != self.examples.classes)

    @cached_property
    def _uncovered(self) -> Rows:
        return as_rows(self.model.fired_by == len(self.model.rules))

    def _just_removed(self, step: Step) -> Rows:
        return as_rows(self.history.removed_at == step.number)

    def _pool(self, step: Step) -> Rows:
        """The rows on which this step counts."""
        history, event = self.history, step.event
        remaining = history.remaining(step.number)
        if step.number >= history.learning_ends or not history.held_out:
            return remaining
        pruning = event.name in ("foil_prune", "drop", "dropped")
        pruning |= getattr(event, "reason", "") == "fails_held_out"
        return remaining & (history.held_out if pruning else ~history.held_out)

    def picture(self, step: Step) -> Drawing:
        event, history = step.event, self.history
        if self.algorithm == "rules" and event.name in ("setup", "extracted"):
            tests = history.rule(event.subject, step.number).tests if event.path else None
            trail = () if tests is None else self.tree.trail(tuple(test.text for test in tests))
            scene = Scene(self.tree, self.say("panel.tree"), trail, self.tree)
            return Painter(scene, box_width(self.tree)).draw()
        return self._chart(step, MOST_RULES)

    def still(self) -> Drawing:
        return self._chart(self.step(len(self.log) - 1), MOST_RULES_IN_A_STILL)

    def _chart(self, step: Step, most: int) -> Drawing:
        event, history = step.event, self.history
        names, current = history.listed(step.number), [*event.path]
        if isinstance(event, Chose) and event.name == "conflict":
            triggered = {event.subject, *event.ruled_out}
            # While the question stands, the rules are not shown in their order of priority.
            names = [n for n in (history.names if step.hidden else names) if n in triggered]
            current = [event.subject] * (not step.hidden)
        shown = around(names, names.index(current[0]) if current else 0, most)
        bands = [self._band(name, step, name in current) for name in shown]
        if hidden := len(names) - len(shown):
            bands.append(Band("", [self.say("rule_panel.more", n=hidden)]))
        if step.number >= history.default_at:
            bands.append(self._default_band(step))
        learning = step.number < history.learning_ends
        title = self.say("rule_panel.learning" if learning else "rule_panel.rules")
        remaining = history.remaining(step.number)
        return self.chart.draw(title, bands, remaining, history.held_out * learning)

    def _band(self, name: str, step: Step, is_current: bool) -> Band:
        history, event = self.history, step.event
        now, in_hand = step.number - step.hidden, event.path == (name,)
        rule = history.on_trial(step.number) if in_hand else history.rule(name, step.number)
        words, style = pieces(rule, self.say), "current" * is_current
        if history.discarded.get(name) == step.number:
            style = "gone"
        learning = step.number < history.learning_ends and self.algorithm != "apply_rules"
        if not learning and history.measured.get(name, NEVER) > now:
            return Band(name, words, style=style)
        pool = self.cover.everything
        if learning and in_hand and event.name != "removed":
            pool = self._pool(step)
        elif learning:
            pool = history.remaining(history.versions[name][0])
        pos, neg = self.cover.count(rule, pool)
        note = f"{pos}/{pos + neg}" if learning or history.graded[name] <= now else ""
        covered, taken = self.cover(rule) & pool, 0
        if step.number >= history.ordered_at and not (step.hidden and event.name == "conflict"):
            taken = covered & as_rows(self.model.fired_by < history.priority.index(name))
        return Band(name, words, covered, rule.kind, note, style, taken)

    def _default_band(self, step: Step) -> Band:
        kind, rows = self.history.default, self._uncovered
        words = [self.say("word.otherwise"), f"→ {mark(kind)} {self.examples.class_names[kind]}"]
        note = f"{(rows & self.cover.of_class(kind)).bit_count()}/{rows.bit_count()}"
        return Band("∗", words, rows, kind, note, "current" * (step.event.name == "default"))
