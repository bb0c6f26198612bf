"""Telling a column that names the rows from one that describes them."""

import re
from typing import Any

import pandas as pd

_WHOLE_HEADER = re.compile(
    r"(no|nr|num|#|№|[rst]id|row|index|name|unnamed: 0|(tuple|example|instance) ?#?"
    r"|(元组|样本|实例|示例)号?)\.?",
    re.IGNORECASE,
)
_HEADER_ENDING = re.compile(
    r"(?i:(^|[\W_])id|(student|full|first|last)[ _]?name|(student|row|serial)[ _]?(no\.?|number))$"
    r"|[a-z]Id$|[^A-Z]ID$|(编号|序号|序列号|学号|工号|考号|姓名|名字|編號|序號|學號)$"
)
_COUNTER = re.compile(r"(\D*[^\W\d_]\D*|#)(\d{1,9})(\D*)")


def header_says_label(name: str) -> bool:
    """
    >>> [header_says_label(name) for name in ("student_id", "No.", "学号", "humid", "id_code")]
    [True, True, True, False, False]
    >>> [header_says_label(name) for name in ("Tid", "Tuple#", "样本", "样本量", "tide")]
    [True, True, True, False, False]
    """
    return bool(_WHOLE_HEADER.fullmatch(name.strip()) or _HEADER_ENDING.search(name.strip()))


def counts_rows(cells: "pd.Series[Any]") -> bool:
    """Whether the cells run D1, D2, D3. A longer table may have lost some of its rows."""
    frame, numbers = None, set()
    for cell in cells.array:
        found = _COUNTER.fullmatch(cell.strip()) if isinstance(cell, str) else None
        if not found or frame not in (None, found.group(1, 3)) or int(found[2]) in numbers:
            return False
        frame = found.group(1, 3)
        numbers.add(int(found[2]))
    return len(numbers) >= 5 or 1 < len(numbers) == max(numbers) - min(numbers) + 1


def labels_rows(name: str, cells: "pd.Series[Any]", first: bool) -> bool:
    if not header_says_label(name):
        return first and counts_rows(cells)
    known = cells.dropna()
    if known.dtype.kind == "f" and (known % 1 != 0).any():
        return False  # Measurements, such as of the gas NO.
    return 2 * len(known) > len(cells) and known.astype(str).is_unique
