"""The working of each measure, and the wrong numbers that typical mistakes give."""

import math
from collections.abc import Callable

from tracer.log import Event
from tracer.topics.trees.telling.formulas import FORMULAS as TREE_FORMULAS
from tracer.views.formula import Expr, Formula, Number, brackets, log2, size, symbol, var, words
from tracer.views.wording import Say

COVERS, CORRECT, ROWS = var("n")["covers"], var("n")["correct"], size(var("D"))
POS, NEG = var("pos"), var("neg")
NEW_POS, NEW_NEG = (symbol(f"{n}′", rf"\mathrm{{{n}}}'", f"{n}'") for n in ("pos", "neg"))


def share(event: Event, name: str, rule: Expr, top: str, bottom: str) -> Formula:
    given, left = event.given, words(name)(words(event.subject)) if event.path else words(name)
    return Formula(left, rule, lambda n: [n(given[top]) / n(given[bottom])], event.value)


def coverage(event: Event, say: Say) -> Formula:
    return share(event, say("word.coverage"), COVERS / ROWS, "covered", "rows")


def accuracy(event: Event, say: Say) -> Formula:
    return share(event, say("word.accuracy"), CORRECT / COVERS, "correct", "covered")


def set_accuracy(event: Event, say: Say) -> Formula:
    return share(event, say("word.accuracy"), CORRECT / ROWS, "correct", "rows")


def foil_gain(event: Event) -> Formula:
    def gain(pos: Expr, neg: Expr, new_pos: Expr, new_neg: Expr) -> Expr:
        return new_pos * brackets(log2(new_pos / (new_pos + new_neg)) - log2(pos / (pos + neg)))

    def steps(n: Number) -> list[Expr]:
        return [gain(*(n(event.given[name]) for name in ("pos", "neg", "new_pos", "new_neg")))]

    return Formula(words("FOIL_Gain"), gain(POS, NEG, NEW_POS, NEW_NEG), steps, event.value)


def foil_prune(event: Event) -> Formula:
    def steps(n: Number) -> list[Expr]:
        pos, neg = n(event.given["pos"]), n(event.given["neg"])
        return [(pos - neg) / (pos + neg)]

    return Formula(words("FOIL_Prune"), (POS - NEG) / (POS + NEG), steps, event.value)


FORMULAS: dict[str, Callable[[Event, Say], Formula]] = {
    "coverage": coverage,
    "accuracy": accuracy,
    "set_accuracy": set_accuracy,
    "rule_bound": lambda event, _: TREE_FORMULAS["error_bound"](event, ""),
    "foil_gain": lambda event, _: foil_gain(event),
    "foil_prune": lambda event, _: foil_prune(event),
}


def slips(event: Event) -> dict[str, float]:
    given, value = event.given, event.value
    if value is None:
        return {}
    match event.name:
        case "coverage":
            found = {"only_correct": given["correct"] / given["rows"], "a_count": given["covered"]}
            if given["covered"]:
                found["the_accuracy"] = given["correct"] / given["covered"]
            return found
        case "accuracy":
            return {
                "over_all_rows": given["correct"] / given["rows"],
                "the_coverage": given["covered"] / given["rows"],
                "error_rate": 1 - value,
            }
        case "set_accuracy":
            return {"error_rate": 1 - value}
        case "foil_gain":
            bits = value / given["new_pos"]
            return {
                "no_factor": bits,
                "old_factor": bits * given["pos"],
                "covered_factor": bits * (given["new_pos"] + given["new_neg"]),
                "natural_log": value * math.log(2),
                "log10": value * math.log10(2),
                "gain_reversed": -value,
            }
        case "foil_prune":
            return {"plain_accuracy": (value + 1) / 2, "prune_reversed": -value}
    return {}
