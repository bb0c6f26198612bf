"""Which class is positive, and which value of a yes-or-no column says yes."""

from typing import Annotated

import pandas as pd
from msgspec import Meta

from tracer.errors import unknown
from tracer.tables import Column, Value
from tracer.topics.concepts.hierarchy import codes_among

Positive = Annotated[
    str | bool | int | float | None,
    Meta(description="The positive class. By default yes, true, 1 or P, or else the first."),
]
OPPOSITES = {
    **{"yes": "no", "true": "false", "1": "0", "1.0": "0.0", "p": "n", "y": "n", "t": "f"},
    **{"positive": "negative", "pos": "neg", "+": "-"},
    **{"是": "否", "正例": "反例", "正": "反", "有": "无", "真": "假", "阳性": "阴性"},
}


def yes_among(column: Column) -> int | None:
    """The code of the value that plainly says yes, if there is one."""
    folded = [label.casefold() for label in column.labels]
    return next((folded.index(yes) for yes in OPPOSITES if yes in folded), None)


def positive_code(target: Column, positive: Value | None) -> int:
    """The class that was asked for, or the one that says yes, or else the first."""
    if positive is None:
        return yes_among(target) or 0
    code = int(codes_among(target.labels, target.name, pd.Series([positive]))[0])
    if code < 0:
        raise unknown("class", positive, target.labels)
    return code


def two_sides(target: Column, positive: Value | None) -> tuple[Value, Value]:
    """The positive class, and what to call every other row."""
    classes = list(target.values or ())
    chosen = classes[positive_code(target, positive)]
    others = [each for each in classes if each != chosen]
    if not others:  # Only one side has been seen so far.
        word = str(chosen).casefold()
        if word in OPPOSITES:
            return chosen, OPPOSITES[word]
        if positive is None and word in OPPOSITES.values():
            return next(yes for yes, no in OPPOSITES.items() if no == word), chosen
    return chosen, others[0] if len(others) == 1 else f"not {chosen}"
