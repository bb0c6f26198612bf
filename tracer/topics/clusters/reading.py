"""From what the user gave to Points: which columns are coordinates, or is it a matrix?"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from msgspec.structs import replace
from pandas.api.types import is_list_like

from tracer.errors import TracerError
from tracer.tables import Table, encode
from tracer.tables.roles import Cells, cells_by_name, resolve
from tracer.tables.row_labels import header_says_label
from tracer.tables.table import ROW_NUMBER
from tracer.topics.clusters.points import TIE, Points

Data = pd.DataFrame | np.ndarray | Sequence[Sequence[float]]
LABEL = "point"
POINT_HEADERS = (LABEL, "object", "sample", "点", "样本", "样本点", "对象")
LARGEST = 1e150  # The square of anything much larger is infinite.


def read_points(
    data: Data,
    attributes: Sequence[str] | None = None,
    ignore: Sequence[str] | None = None,
    distances: bool | None = None,
) -> Points:
    frame = as_table(data)
    cells = cells_by_name(frame)
    ignored, wanted = resolve(ignore, cells), resolve(attributes, cells)
    first = next(iter(cells))
    ids = [name for name in cells if name not in wanted and is_id(name, cells[name], name == first)]
    if first not in (*ids, *wanted) and names_the_rest(cells):
        ids.insert(0, first)
    # A column that is declared as categories, such as the species of an iris, is no coordinate.
    numbers = [name for name in cells if name not in ids and not holds_categories(cells[name])]
    used = wanted or [name for name in numbers if name not in ignored]
    if not used:
        raise TracerError(
            "The table has no column of numbers, so its rows are not points. "
            "Give coordinates or a matrix of distances, as in tracer.example('points8')."
        )
    label = next((n for n in ids if n not in ignored and cells[n].dropna().is_unique), None)
    frame = frame.copy(deep=False)
    frame.attrs = {**frame.attrs, "row_labels": label}
    left_out = [name for name in cells if name not in (*used, label)]
    table = encode(frame, attributes=used, numeric=used, ignore=left_out, has_target=False)
    if table.row_labels and not tells_apart(table):
        table = replace(table, row_labels=None)
    if looks_like_matrix(table) if distances is None else distances:
        table = mirrored(table)
        check_numbers(table, cells, "distance")
        return checked_matrix(Points(table, is_matrix=True))
    check_numbers(table, cells, "coordinate")
    return Points(table, is_matrix=False)


def as_table(data: Any) -> pd.DataFrame:
    if isinstance(data, pd.Series):
        data = data.to_frame()
    if isinstance(data, pd.DataFrame):
        named = data.index.nlevels == 1 and (
            data.index.inferred_type == "string" or header_says_label(str(data.index.name))
        )
        if not named or data.index.name == ROW_NUMBER or LABEL in data:
            return data
        frame = data.rename_axis(LABEL).reset_index()
        frame.attrs = data.attrs
        return frame
    refusal = TracerError(
        "Points must be a DataFrame, or an array or list with a row for each point, "
        "such as [[1, 1], [2, 1], [4, 3]]."
    )
    if not isinstance(data, np.ndarray | list | tuple):
        raise refusal
    if not isinstance(data, np.ndarray):
        widths = [len(row) if is_list_like(row) else 1 for row in data]
        for row in np.flatnonzero(np.not_equal(widths, widths[:1]))[:1]:
            raise TracerError(
                f"Row {row + 1} has {widths[row]} coordinates, but row 1 has {widths[0]}. "
                "Give every point the same number."
            )
    try:
        frame = pd.DataFrame(data)
    except (ValueError, TypeError):
        raise refusal from None
    if isinstance(frame.columns, pd.RangeIndex):
        width = len(frame.columns)
        frame.columns = pd.Index([*"xyz"[:width]] if width <= 3 else [f"x{n + 1}" for n in frame])
    return frame


def is_id(name: str, cells: "pd.Series[Any]", first: bool) -> bool:
    """Whether a column names the points: by its header, or as a first column of different words."""
    if header_says_label(name) or (first and name.lower() in POINT_HEADERS):
        return not (cells.dtype.kind == "f" and (cells.dropna() % 1 != 0).any())
    return first and is_words(cells) and cells.is_unique


def names_the_rest(cells: Cells) -> bool:
    """Whether the first column repeats the other headers, as in a matrix of numbered points."""
    first, *others = cells
    return len(cells[first]) == len(others) and set(map(str, cells[first])) == set(others)


def is_words(cells: "pd.Series[Any]") -> bool:
    if cells.dtype.kind != "O":
        return False
    return bool(pd.to_numeric(cells.astype(str), errors="coerce").isna().all())


def holds_categories(cells: "pd.Series[Any]") -> bool:
    return bool(cells.dtype == "category") and is_words(cells)


def tells_apart(table: Table) -> bool:
    labels = table.row_labels
    return labels is not None and not labels.missing.any() and len(labels.labels) >= len(table)


def looks_like_matrix(table: Table) -> bool:
    """A square table whose columns are named after its rows, or that has a matrix's shape."""
    if len(table) != len(table.attributes):
        return False
    points = Points(table, True)
    if set(points.names) == {column.name for column in table.attributes}:
        return True
    square = points.cells
    hollow = len(table) > 2 and not square.diagonal().any() and not (square < 0).any()
    return hollow and np.allclose(square, square.T, rtol=TIE, atol=0)


def mirrored(table: Table) -> Table:
    """A matrix whose columns are in the order of its rows, and of which one triangle is enough."""
    if len(table) != len(table.attributes):
        raise TracerError(
            f"A matrix of distances must be square, but this has {len(table)} rows and "
            f"{len(table.attributes)} columns of numbers. Give it a column for each point."
        )
    points, by_name = Points(table, True), {column.name: column for column in table.attributes}
    if set(points.names) == set(by_name):
        table = replace(table, attributes=tuple(by_name[name] for name in points.names))
    square = Points(table, True).cells
    square = np.where(np.isnan(square), square.T, square)
    np.fill_diagonal(square, np.nan_to_num(square.diagonal()))  # Books often leave it blank.
    filled = (replace(c, cells=square[:, n]) for n, c in enumerate(table.attributes))
    return replace(table, attributes=tuple(filled))


def check_numbers(table: Table, cells: Cells, what: str) -> None:
    for column in table.attributes:
        for row in np.flatnonzero(~(np.abs(column.cells) < LARGEST))[:1]:
            cell = cells[column.name].iloc[row]
            found = "nothing" if pd.isna(cell) or not str(cell).strip() else f"'{cell!s:.40}'"
            point = f" (point {table.row_name(row)})" if table.row_labels else ""
            size = "" if np.isnan(column.cells[row]) else " of at most 150 digits"
            raise TracerError(
                f"Row {table.row_numbers[row]}{point} has {found} in column '{column.name}', "
                f"where a {what} must be a number{size}. Correct that cell, "
                f"drop the row, or leave the column out with ignore='{column.name}'."
            )


def checked_matrix(points: Points) -> Points:
    square = points.cells
    faults = {
        "No distance can be negative": square < 0,
        "A point must be at distance 0 from itself": np.diag(square.diagonal() != 0),
        "A distance must be the same both ways": np.abs(square - square.T) > TIE * square,
    }
    for rule, broken in faults.items():
        if broken.any():
            a, b = np.argwhere(broken)[0]
            back = f", and {square[b, a]:g} back" * bool(square[b, a] != square[a, b])
            raise TracerError(
                f"{rule}, but the matrix has {square[a, b]:g} from {points.name(a)} to "
                f"{points.name(b)}{back}. Correct it, or pass distances=False for coordinates."
            )
    return points
