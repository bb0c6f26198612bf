"""The user's own hierarchies: from a dict, a TOML file or a line of text."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
import pandas as pd
from msgspec import Meta

from tracer.errors import TracerError, unknown
from tracer.tables import Column, Value
from tracer.topics.concepts.hierarchy import Groups, codes_among

Hierarchies = Annotated[
    str | Mapping[str, Any] | None,
    Meta(
        description="Groups of values: a dict, a .toml file, or text such as "
        "'suit: black = clubs, spades; red = hearts, diamonds'. Playing cards need none."
    ),
]
MOST_GROUPS = 1000


def own_groups(given: str | Mapping[str, Any], columns: Sequence[Column]) -> dict[str, Groups]:
    """The groups of each attribute, with their values spelt as in the table."""
    if isinstance(given, str):
        given = _read(Path(given)) if given.lower().endswith(".toml") else _parse(given)
        if not given:
            raise TracerError("The hierarchies are empty. Add a group, or leave the option out.")
    by_name = {column.name: column for column in columns}
    for name in given:
        if name not in by_name:
            raise unknown("attribute", name, by_name)
    return {name: _respelt(by_name[name], groups) for name, groups in given.items()}


def _respelt(column: Column, given: Any) -> Groups:
    try:
        groups = msgspec.convert(given, dict[str, Annotated[list[Value], Meta(min_length=1)]])
    except msgspec.ValidationError:
        raise TracerError(
            f"The hierarchy of '{column.name}' must give each group a list of its members, as in "
            "{'black': ['clubs', 'spades']}. A member may be the name of another group."
        ) from None
    if len(groups) > MOST_GROUPS:
        raise TracerError(f"'{column.name}' has more than {MOST_GROUPS:,} groups. Merge some.")
    labels, respelt = column.labels, {}
    for group, members in groups.items():
        names = list(map(str, members))
        found = codes_among(labels, column.name, pd.Series(names))
        respelt[group] = [
            name if code < 0 or name in groups else labels[code]
            for name, code in zip(names, found, strict=True)
        ]
    # Every hierarchy already has "any" at its top.
    return {group: members for group, members in respelt.items() if group not in ("any", "任意")}


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.expanduser().read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise TracerError(f"Cannot read {path}: {error.strerror}. Check its name.") from error
    except ValueError as error:
        raise TracerError(
            f"Cannot read {path}: {error}. Save it as UTF-8, with lines such as [suit] and "
            'black = ["clubs", "spades"]. Put quotes around Chinese names.'
        ) from error


def _parse(text: str) -> dict[str, dict[str, list[str]]]:
    """An attribute's name holds until the next one.

    >>> _parse("suit: black = clubs, spades; red = hearts")
    {'suit': {'black': ['clubs', 'spades'], 'red': ['hearts']}}
    """
    parsed: dict[str, dict[str, list[str]]] = {}
    attribute = ""
    for part in filter(str.strip, re.split("[;；\n]", text)):
        left, _, right = part.partition("=")
        *named, group = (each.strip() for each in re.split("[:：]", left, maxsplit=1))
        attribute = named[0] if named else attribute
        members = [each.strip() for each in re.split("[,，、]", right) if each.strip()]
        if not (attribute and group and members):
            raise TracerError(
                f"Cannot read '{part.strip():.60}' as a hierarchy. Name a .toml file, or write "
                "'suit: black = clubs, spades; red = hearts, diamonds'."
            )
        parsed.setdefault(attribute, {}).setdefault(group, []).extend(members)
    return parsed
