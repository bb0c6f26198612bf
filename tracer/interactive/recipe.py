"""All that was chosen on the workbench: it can be carried out, or written down as Python."""

import inspect
import io
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, NamedTuple, Self, get_type_hints

import pandas as pd

from tracer import ALGORITHMS
from tracer.algorithms import algorithm
from tracer.errors import TracerError
from tracer.interactive import editing
from tracer.log import Log
from tracer.options import REQUIRED, Option, options_of
from tracer.run import Run
from tracer.tables import ReadingNotice, example, read_table
from tracer.topics.registry import find

Typed = dict[str, str]  # By option, what stands in its field of the form.
ROLES = ("ignore", "categorical", "numeric")  # The options that are set column by column.


@cache
def table_algorithms() -> list[str]:
    """Those that start from data, and not from another run."""
    functions = {name: find(name)[0] for name in ALGORITHMS}
    first = {name: next(iter(inspect.signature(f).parameters)) for name, f in functions.items()}
    return [name for name, f in functions.items() if get_type_hints(f)[first[name]] is not Log]


@cache
def reading_options() -> dict[str, Option]:
    lists = options_of(algorithm("id3"))  # Its lists of columns are of a kind that can be typed.
    return {name: lists.get(name, option) for name, option in options_of(read_table).items()}


def call(function: str, *arguments: str, **named: str) -> str:
    return f"{function}({', '.join([*arguments, *(f'{k}={v}' for k, v in named.items())])})"


def parsed(typed: Typed, options: dict[str, Option]) -> dict[str, Any]:
    return {name: options[name].parse(text) for name, text in typed.items()}


@dataclass(frozen=True, eq=False)
class Source:
    """Where the table comes from: an example, a path, an upload, pasted text or a DataFrame."""

    kind: str
    name: str = ""
    content: Any = None  # The bytes, the text, the DataFrame, or an example's language.
    reading: Typed = field(default_factory=dict)
    _read: dict[object, Any] = field(default_factory=dict, init=False)

    def data(self, reader: Callable[..., Any]) -> Any:
        if reader not in self._read:
            with warnings.catch_warnings():  # The guesses are shown beside the table instead.
                warnings.simplefilter("ignore", ReadingNotice)
                self._read[reader] = self._load(reader)
        return self._read[reader]

    def _load(self, reader: Callable[..., Any]) -> Any:
        if self.kind == "example":
            return example(self.name, self.content)
        if self.kind == "given":  # The controls, like the log, know columns by their names as text.
            return self.content.set_axis(list(map(str, self.content)), axis=1)
        source = self.content if self.kind == "pasted" else self.name
        if self.kind == "upload":
            source = io.BytesIO(self.content)
            source.name = self.name
        return reader(source, **self._options())

    def _options(self) -> dict[str, Any]:
        typed = {k: "\t" if (k, t) == ("delimiter", "tab") else t for k, t in self.reading.items()}
        return parsed(typed, reading_options())

    def python(self, reader: Callable[..., Any]) -> list[str]:
        if self.kind == "given":
            lines = ["", "# data = the DataFrame that the workbench was given"]
            if not all(isinstance(name, str) for name in self.content):
                lines.append("data = data.set_axis(list(map(str, data)), axis=1)")
            return lines
        if self.kind == "example":
            language = {} if self.content == "en" else {"language": repr(self.content)}
            return ["", f"data = {call('tracer.example', repr(self.name), **language)}"]
        source = repr(self.content if self.kind == "pasted" else self.name)
        options = {name: repr(value) for name, value in self._options().items()}
        if reader is read_table:
            return ["", f"data = {call('tracer.read_table', source, **options)}"]
        line = f"data = {call(reader.__name__, source, **options)}"
        return [f"from {reader.__module__} import {reader.__name__}", "", line]


class Edit(NamedTuple):
    function: Callable[..., pd.DataFrame]  # One of those in editing.py.
    arguments: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Recipe:
    source: Source
    algorithm: str
    edits: tuple[Edit, ...] = ()
    target: str | None = None
    roles: dict[str, str] = field(default_factory=dict)  # By column, one of ROLES.
    forms: dict[str, Typed] = field(default_factory=dict)  # Each algorithm keeps its own options.

    @property
    def options(self) -> dict[str, Option]:
        return options_of(algorithm(self.algorithm))

    @property
    def typed(self) -> Typed:
        return self.forms.get(self.algorithm, {})

    @property
    def reader(self) -> Callable[..., Any]:
        return find(self.algorithm)[1].read or read_table

    @cached_property
    def data(self) -> Any:
        data = self.source.data(self.reader)
        for function, arguments in self.edits:
            data = function(data, *arguments)
        return data

    @property
    def columns(self) -> list[str]:
        return list(self.data.columns)

    @cached_property
    def arguments(self) -> dict[str, Any]:
        target = self.target if "target" in self.options else None
        roles = {c: role for c, role in self.roles.items() if c != target}
        chosen: dict[str, Any] = {"target": target}
        chosen |= {role: [c for c in roles if roles[c] == role] for role in ROLES}
        usable = {name: value for name, value in chosen.items() if value and name in self.options}
        return usable | parsed(self.typed, self.options)

    def run(self) -> Run:
        for name, option in self.options.items():
            if option.default is REQUIRED and name not in self.arguments:
                raise TracerError(f"{self.algorithm} needs {name}. Fill it in under Options.")
        return algorithm(self.algorithm)(self.data, **self.arguments)

    def edited(self, function: Callable[..., pd.DataFrame], *arguments: Any) -> Self:
        """Typing into a cell again replaces the last text, so that a typo leaves no category."""
        edits = self.edits
        if function is editing.set_cell:
            readers = (editing.band, editing.add_row)  # They depend on what was typed before.
            start = max((n for n, e in enumerate(edits) if e.function in readers), default=0)
            again = [e for e in edits[start:] if e.arguments[:2] == arguments[:2]]
            edits = tuple(e for e in edits if not any(e is each for each in again))
        return replace(self, edits=(*edits, Edit(function, arguments)))

    def with_option(self, name: str, text: str) -> Self:
        return replace(self, forms=self.forms | {self.algorithm: filled(self.typed, name, text)})

    def python(self) -> str:
        """Users' text goes in only through `repr`, so it stays text."""
        lines = ["import tracer"]
        if used := sorted({edit.function.__name__ for edit in self.edits}):
            lines.append(f"from {editing.__name__} import {', '.join(used)}")
        lines += self.source.python(self.reader)
        for function, arguments in self.edits:
            lines.append(f"data = {call(function.__name__, 'data', *map(repr, arguments))}")
        named = {name: self._written(name, value) for name, value in self.arguments.items()}
        return "\n".join([*lines, f"run = {call(f'tracer.{self.algorithm}', 'data', **named)}"])

    def _written(self, name: str, value: Any) -> str:
        if isinstance(value, pd.DataFrame | Log):
            reader = "tracer.load" if isinstance(value, Log) else "tracer.read_table"
            return call(reader, repr(self.typed[name]))
        return f"float('{value}')" if repr(value) in ("inf", "-inf", "nan") else repr(value)


def filled(typed: Typed, name: str, text: str) -> Typed:
    """An empty field leaves its option at the default."""
    return {k: v for k, v in (typed | {name: text}).items() if v}
