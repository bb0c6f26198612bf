"""Which sentence tells a step, and what goes in its placeholders."""

from typing import Any

from tracer.log import Chose, Event, Log
from tracer.topics.rules.dropping import KEEP
from tracer.topics.rules.rule import Rule
from tracer.topics.rules.telling.history import History
from tracer.views.story import Step
from tracer.views.wording import Say, Text

PACKAGES = ("tracer.topics.trees", "tracer.topics.rules")  # Tables and trees are told as there.


def variant(event: Event, log: Log) -> str:
    given, reason = event.given, str(getattr(event, "reason", ""))
    match event.name:
        case "setup":
            return log.header.algorithm
        case "extracted":
            return "plain" if given["groups"][0] else "stump"
        case "grown":
            return "impure" if given["neg"] else "pure"
        case "removed":
            return "more" if given["left"] else "last"
        case "rule_bound" | "foil_prune":
            return ("without" if event.subject else "whole") + "_undefined" * (event.value is None)
        case "accuracy":
            return "undefined" if event.value is None else "plain"
        case "ordered":
            return "disputed" if given["disputed"] else "agreed"
        case "drop" if event.subject == KEEP:
            return f"{reason}_keep"
    return reason + "_tie" * bool(getattr(event, "ties", ())) or "plain"


def spoken(rule: Rule, say: Say) -> Text:
    groups = (f" {say('word.and')} ".join(test.text for test in group) for group in rule.groups)
    premise = f" {say('word.or')} ".join(groups) or say("word.anything")
    return say("word.rule", premise=premise, label=rule.label)


def facts_of(step: Step, history: History, say: Say) -> dict[str, Any]:
    event, rules, examples = step.event, history.log.conventions, history.examples
    given = event.given
    facts: dict[str, Any] = {
        "target": examples.target.name,
        "way": say(f"priority.{rules['conflict']}"),
        "table": say.count("row", len(examples.table)),
        **{name: f"{rules[name]:g}" for name in ("min_gain", "min_accuracy") if name in rules},
    }
    if event.path:
        rule = history.rule(event.path[0], step.number)
        facts |= {"name": rule.name, "rule": spoken(rule, say), "label": rule.label}
    if isinstance(event, Chose) and event.name == "drop":
        shorter = [score for name, score in event.scores.items() if name != KEEP]
        facts["keep"] = event.scores[KEEP]
        facts["best"] = min(shorter) if event.reason == "bound" else max(shorter)
    if isinstance(event, Chose):
        facts["tied"] = say.listing(list(event.ties), most=3)
    if isinstance(event, Chose) and event.name == "conflict":
        facts["row"] = examples.table.row_name(given["row"])
        facts["label"] = history.rule(event.subject, step.number).label
        facts["triggered"] = in_listed_order([event.subject, *event.ruled_out], say)
    match event.name:
        case "removed":
            facts["removed"] = say.count("row", event.value)
        case "ordered":
            facts["order"] = say.listing(event.value, most=8)
            facts["disputed"] = say.count("row", given["disputed"])
        case "default":
            facts["uncovered"] = say.count("row", given["uncovered"])
        case "rule_set":
            facts["rules"] = say.count("rule", event.value)
            facts["tests"] = say.count("condition", given["tests"])
            facts["correct"] = len(examples.table) - given["errors"]
    return facts


def in_listed_order(names: list[str], say: Say) -> Text:
    """So that the listing does not give away which rule comes first."""
    return say.listing(sorted(names, key=lambda name: (len(name), name)))


def conventions(log: Log, say: Say) -> list[Text]:
    rules, table = log.conventions, log.table
    lines = []
    for kind, numeric in (("categories", False), ("numbers", True)):
        if names := [column.name for column in table.attributes if column.numeric == numeric]:
            lines.append(say(f"convention.{kind}", columns=say.listing(names)))
    if rules.get("classes"):
        lines.append(say("rule_remark.classes", classes=say.listing(rules["classes"])))
        lines.append(say("rule_remark.candidates", n=rules["min_rows"]))
        if any(column.numeric for column in table.attributes):
            lines.append(say("rule_remark.thresholds"))
        lines.append(say(f"rule_remark.remove_{rules['remove']}"))
    if rules.get("held_out"):
        names = [table.row_name(row) for row in rules["held_out"]]
        lines.append(say("rule_remark.held_out", rows=say.listing(names, most=10)))
    if any(column.missing.any() for column in table.attributes):
        lines.append(say("rule_remark.missing"))
    return [*lines, say("rule_remark.conflict", way=say(f"priority.{rules['conflict']}"))]
