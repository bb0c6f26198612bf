"""Baskets from a list of lists, a column of items, one item a row, flags, or any table."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import compress
from os import PathLike
from typing import Any, Literal

import numpy as np
import pandas as pd

from tracer.errors import TracerError
from tracer.tables.notes import listing, note
from tracer.tables.row_labels import labels_rows
from tracer.tables.spelling import folded
from tracer.topics.patterns.database import Database
from tracer.topics.patterns.reading import cells
from tracer.topics.patterns.reading.cells import CONTENTS, OWNERS, Entries, as_item

Baskets = pd.DataFrame | Iterable[Any]
Layout = Literal["column", "flags", "cells", "attributes"]
PRESENT = {"1", "1.0", "true", "t", "yes", "y", "x", "√", "✓", "✔", "是", "有"}
ABSENT = {
    "0",
    "0.0",
    "false",
    "f",
    "no",
    "n",
    "none",
    "na",
    "n/a",
    "nan",
    "-",
    "×",
    "✗",
    "否",
    "无",
}
NUMBERED = re.compile(r"(item|product|column|col|unnamed:|v|商品|项|项目)?[ _]?\(?\d+\)?")


def basket_database(
    baskets: Baskets,
    layout: Layout | None = None,
    basket: str | None = None,
    items: str | None = None,
    separator: str | None = None,
) -> Database:
    if isinstance(baskets, np.ndarray) and baskets.ndim == 2:
        baskets = pd.DataFrame(baskets)
    if isinstance(baskets, pd.DataFrame):
        return from_frame(baskets, layout, basket, items, separator)
    if layout or basket or items:
        raise TracerError("layout=, basket= and items= are for tables. Leave them out for a list.")
    names, listed = named(baskets, "baskets", "[['milk', 'bread'], ['milk']]", "read_baskets")
    entries = Entries(baskets, ["basket", "item"])
    lists, parted = cells.split_cells(listed, separator)
    entries.notes += cells.splitting(parted)
    return entries.of_lists(names, np.arange(len(names)), lists)


def named(data: Any, things: str, sample: str, reader: str) -> tuple[list[str], list[Any]]:
    """The names and the members of a list, a dict or a Series."""
    if isinstance(data, PathLike) or not cells.is_collection(data):
        raise TracerError(
            f"The {things} must be a DataFrame, or a list such as {sample}, "
            f"not {type(data).__name__}. To open a file, use tracer.{reader}."
        )
    if isinstance(data, Mapping) or (isinstance(data, pd.Series) and data.index.name):
        return [str(name) for name, _ in data.items()], [each for _, each in data.items()]
    members = list(data)
    return cells.counting(len(members)), members


def from_frame(
    frame: pd.DataFrame,
    layout: Layout | None,
    basket: str | None,
    items: str | None,
    separator: str | None,
) -> Database:
    cells.check_frame(frame)
    contents = cells.column_named(frame, items, CONTENTS)
    owner = owner_column(frame, basket, contents)
    rest = frame if owner is None else frame.drop(columns=[owner])
    if rest.columns.empty:
        raise TracerError(f"The table has only the column '{owner}', and none for the items.")
    if owner is not None:
        owners, names = cells.owners_in(frame[owner])
    elif frame.index.name and frame.index.is_unique:
        owners, names = np.arange(len(frame)), list(map(str, frame.index))
    else:
        owners, names = np.arange(len(frame)), cells.counting(len(frame))
    entries = Entries(frame, ["basket" if owner is None else str(owner), "item"])
    flags = as_flags(rest) if layout in (None, "flags") and items is None else None
    if flags is None and (layout or layout_of(rest, contents)) in ("flags", "attributes"):
        # Flags often come with a column of dates or remarks.
        others = [column for column in rest if as_flags(rest[[column]], most=1) is None]
        mostly = layout is None and 4 * len(others) <= len(rest.columns)
        if (mostly or layout == "flags") and len(others) < len(rest.columns):
            others = [column for column in others if not is_an_item(rest[column])]
            flags = as_flags(rest := rest.drop(columns=others))
            entries.notes += [note("ignored", columns=listing(others))] * bool(others)
    layout = layout or ("flags" if flags is not None else layout_of(rest, contents))
    if layout == "flags":
        if flags is None:
            raise TracerError(
                "Flags are 1 and 0, True and False, or quantities. No column holds them."
            )
        rows, columns = np.nonzero(flags)
        used = np.asarray(flags.any(axis=0))
        entries.notes.append(note("layout_flags"))
        codes = (used.cumsum() - 1)[columns]
        return entries.of_codes(names, owners[rows], codes, list(compress(rest, used)))
    if layout == "column":
        contents = rest.columns[-1] if contents is None or contents == owner else contents
        entries.headers[1] = str(contents)
        one_a_row = len(names) < len(frame) and not mostly_lists(rest[contents])
        lists, parted = cells.split_cells(
            rest[contents].tolist(), separator or ("none" if one_a_row else None)
        )
        entries.notes += [note("layout_rows", owner=owner)] * (len(names) < len(frame))
        entries.notes += cells.splitting(parted)
        if unused := [column for column in rest.columns if column != contents]:
            entries.notes.append(note("ignored", columns=listing(unused)))
    else:
        lists = rest.to_numpy(object).tolist()
        entries.notes.append(note(f"layout_{layout}"))
        if layout == "attributes":
            lists = [with_headers(row, list(rest.columns)) for row in lists]
    return entries.of_lists(names, owners, lists)


def owner_column(frame: pd.DataFrame, basket: str | None, contents: Hashable) -> Hashable | None:
    """The column that names the baskets, if there is one."""
    owner, first = cells.column_named(frame, basket, OWNERS), frame.columns[0]
    if basket is not None:
        return owner
    named_first = owner == first and frame[first].is_unique
    if len(frame.columns) == 1 or (not named_first and as_flags(frame, most=1) is not None):
        return None
    if owner is not None or first == contents:
        return owner
    if frame[first].map(cells.is_collection).astype(bool).any():
        return None
    if all(NUMBERED.fullmatch(folded(str(each))) for each in frame.columns):
        return first if first_cells_are_names(frame.to_numpy(object).tolist()) else None
    before_flags = frame[first].is_unique and as_flags(frame.iloc[:, 1:]) is not None
    if before_flags and as_flags(frame) is not None:  # Or is it one more column of quantities?
        before_flags = len(frame) > 3 and frame[first].map(as_amount).is_monotonic_increasing
    labels = labels_rows(str(first), frame[first], first=True)
    return first if len(frame.columns) == 2 or labels or before_flags else None


def first_cells_are_names(rows: Sequence[Sequence[Any]]) -> bool:
    """Whether lines with no header begin with the basket's name, as T100, T200 or 1, 2, 3 do."""
    counter = re.compile(r"(\D*)\d+")
    firsts = [str(as_item(row[0])) for row in rows]
    prefixes = {found and found[1] for found in map(counter.fullmatch, firsts)}
    if len(prefixes) > 1 or None in prefixes:
        return False
    others = {str(as_item(cell)) for cell in {cell for row in rows for cell in row[1:]}}
    if not any(found[1] in prefixes for found in map(counter.fullmatch, others) if found):
        return bool(others)
    # The items are written in the same way, so only a column that counts the lines will do.
    distinct = list(dict.fromkeys(firsts))
    apart = len(distinct) == len(firsts) and others.isdisjoint(firsts)
    return len(rows) >= 5 and (firsts == cells.counting(len(rows)) or apart)


def layout_of(rest: pd.DataFrame, contents: Hashable | None) -> Layout:
    headers = [folded(str(each)) for each in rest.columns]
    if len(headers) > 1 and all(map(NUMBERED.fullmatch, headers[1:])):
        return "cells"
    return "column" if len(headers) == 1 or contents in rest.columns else "attributes"


def mostly_lists(column: "pd.Series[Any]") -> bool:
    """A name such as "rice, long grain" may hold a comma, but most names do not."""
    marked = column.astype(str).str.contains(f"[{cells.MARKS}]")
    return bool(marked.mean() > 0.5)


def as_flags(frame: pd.DataFrame, most: float = np.inf) -> np.ndarray | None:
    """Whether each basket holds each column's item. None if the cells are not flags.

    Quantities up to `most` will do, provided that many are 0. Otherwise they might be item codes.
    """
    if all(kind.kind == "b" for kind in frame.dtypes):
        return frame.to_numpy(bool, na_value=False)
    columns = []
    for _, column in frame.items():
        if column.dtype == object and column.map(cells.is_collection).any():
            return None
        codes, distinct = pd.factorize(column)
        amounts = []
        for cell in distinct:
            if (amount := as_amount(cell)) is None or amount > most:
                return None
            amounts.append(min(amount, 2))
        columns.append(np.array([*amounts, -1], np.int8)[codes])
    table = np.column_stack(columns)
    unnamed = all(NUMBERED.fullmatch(folded(str(each))) for each in frame.columns)
    empty = table == 0 if unnamed else table <= 0
    if table.max() > 1 and (empty.mean() < 0.25 or len(columns) == 1):
        return None
    return table > 0


def is_an_item(column: "pd.Series[Any]") -> bool:
    """Whether a column is mostly flags. Then one stray cell must not cost the item."""
    texts = column.map(str, na_action="ignore").astype(object)
    amounts = texts.map({text: as_amount(text) for text in texts.dropna().unique()})
    filled = texts.notna() & (amounts != -1)
    if 2 * amounts.isin((0, 1)).sum() <= filled.sum():
        return False
    for row in np.flatnonzero(filled & amounts.isna())[:1]:
        raise TracerError(
            f"Row {row + 1} has '{texts.iloc[row]:.40}' in column '{column.name}', where the "
            "others have flags such as 1 and 0. Correct that cell or drop the column, or pass "
            "layout='attributes' to make an item of every value."
        )
    return True


def as_amount(cell: Any) -> int | None:
    """-1 for a blank, and None for what is neither a flag nor a quantity."""
    if (item := as_item(cell)) is None:
        return -1
    text = folded(str(item))
    if text in PRESENT or text in ABSENT:
        return int(text in PRESENT)
    return int(float(text)) if re.fullmatch(r"[0-9]{1,9}(\.0+)?", text) else None


def with_headers(row: list[Any], headers: list[Hashable]) -> list[str]:
    """A row of an ordinary table as items such as outlook=sunny."""
    pairs = zip(headers, map(as_item, row), strict=True)
    return [f"{header}={value}" for header, value in pairs if value is not None]
