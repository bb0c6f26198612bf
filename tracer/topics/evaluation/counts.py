"""A matrix of counts as people have it: bare, with headers, with totals, or turned sideways."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from tracer.errors import TracerError
from tracer.tables import limits

HEADERS = {
    "actual": ("actual", "true", "truth", "label", "y_true", "实际类", "真实类", "实际", "实际值"),
    "predicted": ("predicted", "prediction", "pred", "guess", "y_pred", "预测类", "预测", "预测值"),
    "count": ("count", "个数"),
}
TOTALS = ("all", "total", "totals", "sum", "合计", "总计", "总数")
FORMS = (
    "Give confusion(actual, predicted) with two lists; a square matrix of counts such as "
    "[[90, 210], [140, 9560]]; or a table, naming its columns with actual= and predicted=."
)


def as_counts(data: pd.DataFrame) -> pd.DataFrame | None:
    """The square matrix, if the headers name classes, as the index or the first column does."""
    if not data.empty and len(data.columns) == len(data) + 1:
        labelled = data.set_index(data.columns[0])
        if set(labelled.index.map(str)) == set(labelled.columns.map(str)):
            data = labelled
    rows, headers = data.index.map(str), data.columns.map(str)
    # pandas.crosstab has no column for a class that was never predicted. It names both its axes.
    crossed = data.columns.name is not None and data.index.name is not None
    overlap = data.index.dtype.kind not in "iu" and rows.isin(headers).any()
    if not (rows.is_unique and headers.is_unique) or headers.isin(HEADERS["predicted"]).any():
        return None
    if not (crossed or overlap or set(rows) == set(headers)):
        return None
    classes = headers.union(rows, sort=False)
    limits.check_classes("actual", len(classes))
    square = data.set_axis(rows).set_axis(headers, axis="columns")
    square = square.reindex(index=classes, columns=classes, fill_value=0)
    down, across = (str(axis.name).lower() for axis in data.axes)
    return square.T if down in HEADERS["predicted"] or across in HEADERS["actual"] else square


def pairs_of(data: Any, classes: Sequence[Any] | None) -> "list[pd.Series[Any]]":
    """A square matrix as three columns: the actual class, the predicted one, and the count."""
    try:
        matrix = np.array(data, dtype=float)
    except (TypeError, ValueError):
        raise TracerError(FORMS) from None
    if matrix.ndim != 2 or matrix.shape != (size := len(matrix),) * 2:
        raise TracerError(FORMS)
    if classes and not len(classes) == len(set(map(str, classes))) == size:
        raise TracerError(f"The matrix has {size} rows, so classes= needs {size} different names.")
    if not classes and _ends_in_totals(matrix):
        raise TracerError(
            "The last row and column are the totals of the others. Leave them out, or if they "
            "really are a class, name all the classes with classes=."
        )
    names = np.array(classes or _names(size), dtype=object)
    kept = np.array([str(name).lower() not in TOTALS for name in names], bool)
    order = np.argsort(~kept, kind="stable")
    if (~kept).sum() == 1 and _ends_in_totals(matrix[np.ix_(order, order)]):
        names, matrix = names[kept], matrix[np.ix_(kept, kept)]
    cells = {"actual": names.repeat(len(names)), "predicted": np.tile(names, len(names))}
    return [
        pd.Series(each, name=name) for name, each in (cells | {"count": matrix.ravel()}).items()
    ]


def _names(size: int) -> list[str]:
    return ["yes", "no"] if size == 2 else [f"C{n + 1}" for n in range(size)]


def _ends_in_totals(matrix: np.ndarray) -> bool:
    adds_up = (np.array_equal(each[:-1].sum(axis=0), each[-1]) for each in (matrix, matrix.T))
    return len(matrix) > 2 and bool(matrix.any()) and all(adds_up)
