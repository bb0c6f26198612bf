"""Files of baskets and of sequences. Unlike a table's, their lines may be of any length."""

import csv
import re
from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from tracer.errors import TracerError
from tracer.tables import Note, delimited, layout, limits, read_table, sources
from tracer.tables.arff import looks_like_arff
from tracer.tables.notes import note, shorten
from tracer.tables.reading import check_options, signed
from tracer.tables.spelling import folded
from tracer.tables.workbooks import is_workbook, read_workbook
from tracer.topics.patterns.reading import cells
from tracer.topics.patterns.reading.baskets import NUMBERED, as_amount, first_cells_are_names
from tracer.topics.patterns.reading.cells import CONTENTS, OWNERS, TIMES

Rows = list[list[str]]
_WRITTEN = re.compile(r'"?([^<⟨\n]*?)["\s,;:]*([<⟨].*[>⟩])"?[ \t]*$')
_LABELLED = re.compile(r"(?m)^(\w+) ?[:：](.*)$")


def read_baskets(source: sources.Source, **options: Any) -> pd.DataFrame:
    """Read baskets for `apriori`: one a line, a column of items, one item a row, or flags.

    The options are those of `read_table`.

    >>> read_baskets("milk,bread\\nmilk\\nbread,jam,tea\\n")["items"].tolist()
    [('milk', 'bread'), ('milk',), ('bread', 'jam', 'tea')]
    """
    return read(source, basket_lines, **options)


def read_sequences(source: sources.Source, **options: Any) -> pd.DataFrame:
    """Read sequences for `gsp`: rows of object, time and events, or one <{a}{b c}> a line.

    The options are those of `read_table`.
    """
    return read(source, sequence_lines, **options)


def read(
    source: sources.Source,
    headless: Callable[[Rows], pd.DataFrame],
    encoding: str | None = None,
    sheet: str | int | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    categorical: object = None,  # Items are names, so every cell stays as it is written.
    numeric: object = None,
    keep_case: bool = False,
) -> pd.DataFrame:
    check_options(delimiter, decimal, header)
    name, content = sources.load(source)
    notes: list[Note] = []
    guessed = None
    if isinstance(content, bytes) and is_workbook(content):
        page = read_workbook(content, sheet, 0, notes)
        rows = np.column_stack([np.array(c.labels, object)[c.cells] for c in page.columns]).tolist()
    else:
        if sheet is not None:
            raise TracerError("sheet= is for workbooks, and this file is text. Leave it out.")
        if isinstance(content, bytes):
            content, guessed = sources.decode(content, encoding)
        if looks_like_arff(text := sources.plain_text(content)):
            frame = read_table(text + "\n")
            return signed(frame, name, guessed, notes)
        rows = split_lines(text, delimiter)
    limits.check_cells(sum(map(len, rows)), 1)
    rows = [trimmed(row) for row in rows]
    if header is not None and header > len(rows):
        raise TracerError(f"header={header} is past the last line, {len(rows)}.")
    top = header_line(rows) if header is None else header
    above = top - 1 if top else title_lines(rows) if header is None else 0
    if titles := sum(map(bool, rows[:above])):
        notes.append(note("title_rows", count=titles))
    start = top or above
    if top and len(rows[above]) > 1:  # A line of units may stand under the header.
        start = above + layout.find_top(rows[above:][: layout.SAMPLE], 1, notes).lines
    body = [row for row in rows[start:] if row and not row[0].startswith(("# ", "//"))]
    if not body:
        raise TracerError("The file has no rows of data, so there is nothing to search.")
    if top:
        frame = under_header(rows[above], rows[start:], start, notes)
    else:
        notes.append(note("all_lines_data", first=shorten(", ".join(body[0]))))
        frame = headless(body)
    frame.attrs["merge_spellings"] = not keep_case
    return signed(frame, name, guessed, notes)


def split_lines(text: str, delimiter: str | None) -> Rows:
    lines = [line for line in text.splitlines() if line.strip()]
    enough = max(len(lines) - 1, 1)  # There may be a header.
    bracketed = delimiter is None and text.count(">") + text.count("⟩") >= enough
    if bracketed and len(written := [*filter(None, map(_WRITTEN.match, lines))]) >= enough:
        return [[each[1], each[2]] if each[1] else [each[2]] for each in written]
    if delimiter is None and all(map(_LABELLED.match, lines)):
        return [list(each) for each in _LABELLED.findall(text)]  # As in "T100: I1, I2".
    try:
        return list(delimited.reader(*delimited.detect(text, delimiter)))
    except csv.Error:
        raise TracerError(
            "A cell runs on for pages. Look for a quotation mark that is never closed."
        ) from None


def trimmed(row: list[str]) -> list[str]:
    row = list(map(str.strip, row))
    while row and not row[-1]:
        row.pop()
    return row


def header_line(rows: Rows) -> int:
    """The line that names the columns, counted from 1, or 0 if every line is data."""
    sample = rows[: layout.SAMPLE]
    filled = [place for place, row in enumerate(sample) if row]
    for place in filled[: max(len(filled) - 1, 1)][: layout.MOST_TITLES]:
        row = sample[place]
        below = [each for each in sample[place + 1 :] if each and each != row]
        seen = set(map(folded, set().union(*below)))
        words = [folded(cell) for cell in row if cell]
        if any(word in seen for word in words if not word.isdecimal()):
            continue  # Items come again, and headers do not.
        above = [layout.filled(each) for each in sample[:place]]
        if len(words) == 1:
            found = not any(above) and names_columns(row) and not any(map(names_columns, below))
        else:
            under_titles = 2 * max(above, default=0) <= max(len(row), 4)
            found = names_columns(row) or numbers_columns(words, seen)
            found = found or (under_titles and heads_a_table(row, below))
        if found:
            return place + 1
    return 0


def title_lines(rows: Rows) -> int:
    """With no header, a title is a line or two of other words, set off by an empty line."""
    gap = next((place for place, row in enumerate(rows[:4]) if not row), 0)
    below = set(map(folded, set().union(*rows[gap:])))
    apart = all(len(row) == 1 and folded(row[0]) not in below for row in rows[:gap])
    # In a file of one column, every line is a single cell.
    return gap if apart and max(map(len, rows)) > 1 else 0


def numbers_columns(words: list[str], below: set[str]) -> bool:
    """Such as "item 1, item 2", or the "0, 1, 2" that pandas writes over items that are words."""
    if words == list(map(str, range(len(words)))):
        return not all(cell.isdecimal() for cell in below if cell)
    return all(NUMBERED.fullmatch(word) and word[0].isalpha() for word in words)


def names_columns(row: list[str]) -> bool:
    return any(name.fullmatch(folded(cell)) for cell in row for name in (OWNERS, CONTENTS, TIMES))


def heads_a_table(row: list[str], below: Rows) -> bool:
    """Names over flags, or over columns that each have values of their own."""
    if not below or max(map(len, below)) > len(row) or all(c.isdecimal() for c in row if c):
        return False
    flags = [all(as_amount(cell) is not None for cell in each[1:]) for each in below]
    if len(row) > 2 and np.mean(flags) > 0.8 and any(as_amount(cell) is None for cell in row[1:]):
        return True
    full = [each for each in below if len(each) == len(row)]
    repeats = any(len(set(column)) < len(column) for column in zip(*full, strict=True))
    return len(full) >= 0.9 * len(below) and repeats and not first_cells_are_names([row, *below])


def under_header(header: list[str], rows: Rows, top: int, notes: list[Note]) -> pd.DataFrame:
    """Cells beyond the header belong to the last column, as in "T100,I1,I2" under "tid,items"."""
    width = len(header)
    if not width:
        raise TracerError(f"Line {top} is empty, so it cannot be the header. Give another header=.")
    limits.check_cells(len(rows), width)
    spills = [n for n, row in enumerate(rows) if len(row) > width]
    if spills and width > 3 and not NUMBERED.fullmatch(folded(header[-1])):
        raise delimited.too_long(top + spills[0] + 1, len(rows[spills[0]]), width)
    grid = np.full((len(rows), width), "", object)
    for line, row in zip(grid, rows, strict=True):
        line[: len(row)] = row[:width]
    page = layout.Page(
        header, list(map(layout.text_column, grid.T)), np.arange(len(rows)) + top + 1
    )
    if not header[0] and layout.filled(header):  # The index that pandas and R write.
        page.header = ["row", *header[1:]]
    numbered = NUMBERED.fullmatch(folded(header[-1]))
    if not numbered:  # Under "item 1, item 2", a last line of one item is no footer.
        page = layout.data_only(page, notes)
    kept = [rows[line - top - 1] for line in page.lines.tolist() if rows[line - top - 1]]
    if numbered and not (len(header) > 2 and heads_flags(kept)):
        return basket_lines(kept, named=not NUMBERED.fullmatch(folded(page.header[0])))
    texts = (np.array(column.labels, object)[column.cells] for column in page.columns)
    frame = pd.DataFrame(dict(zip(layout.column_names(page.header, notes), texts, strict=True)))
    if spills:
        frame[frame.columns[-1]] = pd.Series([listed(row[width - 1 :]) for row in kept])
    return frame.drop(columns="row") if not header[0] and names_columns(header) else frame


def heads_flags(rows: Rows) -> bool:
    distinct = set(chain.from_iterable(row[1:] for row in rows))
    return all(as_amount(cell) in (-1, 0, 1) for cell in distinct)


def listed(row: list[str]) -> tuple[str, ...]:
    """The items of a line, which may stand between brackets."""
    return tuple(filter(None, cells.unwrapped(",\x1f".join(row)).split(",\x1f")))


def basket_lines(rows: Rows, named: bool | None = None) -> pd.DataFrame:
    """One basket a line, perhaps after its name."""
    if max(map(len, rows)) == 1:
        words = cells.split_cells([row[0] for row in rows], None)[0]
        if not first_cells_are_names(words):
            return pd.DataFrame({"items": [row[0] for row in rows]})
        rows = words
    names = {}
    if first_cells_are_names(rows) if named is None else named:
        names, rows = {"basket": [row[0] for row in rows]}, [row[1:] for row in rows]
    single = max(map(len, rows)) == 1
    return pd.DataFrame(names | {"items": ["".join(r) if single else listed(r) for r in rows]})


def sequence_lines(rows: Rows) -> pd.DataFrame:
    """Object, time and events; object and events; or whole sequences."""
    width = max(map(len, rows))
    if width < 3:
        return pd.DataFrame(rows, columns=["object", "events"][-width:])
    if any(len(row) < 2 for row in rows):
        raise TracerError(
            "Each line should give an object, a time and events, but one has a single cell. "
            "Delete it, or name the header's line with header=."
        )
    events = ["".join(row[2:]) if width == 3 else listed(row[2:]) for row in rows]
    objects, times = zip(*(row[:2] for row in rows), strict=True)
    return pd.DataFrame({"object": objects, "time": times, "events": events})
