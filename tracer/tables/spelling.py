"""A column of text seen as numbers: which values are numbers, and which are words?"""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from tracer.errors import TracerError
from tracer.tables import numerals
from tracer.tables.notes import note, shorten
from tracer.tables.table import Column, Note

CARD_RANKS = frozenset([*"AJQK", *map(str, range(1, 11))])
NO_WORDS = numerals.BLANKS | numerals.NOT_AVAILABLE
_WITH_UNIT = re.compile(r"-?[\d.,]+ ?(\D+)")
_DIGIT = re.compile(r"\d")


def folded(text: str) -> str:
    """Text without the differences that typing makes.

    >>> folded(" Very  Hot.") == folded("ｖｅｒｙ hot")
    True
    """
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return text[:-1] if text.endswith((".", "。")) and text[-2:-1].isalpha() else text


def spread(column: Column, numbers: np.ndarray) -> np.ndarray:
    """Give every cell the number of its category, and NaN where it is missing."""
    cells: np.ndarray = np.append(numbers, np.nan).take(column.cells)  # -1 takes the last.
    return cells


def finite(name: str, numbers: np.ndarray, rows: np.ndarray | range) -> Column:
    infinite = np.isinf(numbers)
    if infinite.any():
        raise TracerError(
            f"Column '{name}' is infinite in row {rows[infinite.argmax()]}. "
            "Put a number there, or leave the cell empty."
        )
    return Column(name, numbers)


class Spelling:
    """The distinct values of a column, each tried as a number."""

    def __init__(
        self,
        column: Column,
        rows: np.ndarray,
        decimal: str | None = None,
        lines: Sequence[int] | np.ndarray | None = None,
    ) -> None:
        """`rows` numbers the cells for messages, and `lines` finds them in their file."""
        self.column, self.rows, self.lines = column, rows, lines
        self.texts = [str(value).strip() for value in column.values or ()]
        self.decimal = decimal or "."
        self.numbers = np.full(len(self.texts), np.nan)
        if _DIGIT.search("".join(self.texts)):
            self.decimal = decimal or numerals.decimal_mark(self.texts) or "."
            self.numbers = numerals.parse_numbers(self.texts, self.decimal)
        self.is_number = ~np.isnan(self.numbers)
        self.is_word = ~self.is_number
        others = np.flatnonzero(self.is_word).tolist()
        self.is_word[others] = [self.texts[code].lower() not in NO_WORDS for code in others]

    def first_word(self) -> tuple[str, int]:
        """The first cell that is no number, and its row."""
        place = self._first_word_place()
        return shorten(self.column.text(place)), int(self.rows[place])

    def _first_word_place(self) -> int:
        return int(np.append(self.is_word, False)[self.column.cells].argmax())

    def counts(self) -> tuple[int, int]:
        """How many cells hold numbers, and how many hold words."""
        sizes = np.bincount(self.column.cells[~self.column.missing], minlength=len(self.texts))
        return int(sizes[self.is_number].sum()), int(sizes[self.is_word].sum())

    def is_numeric(self, notes: list[Note]) -> bool:
        """Decide the type. A few words among many numbers are more likely slips than values."""
        name = self.column.name
        if not np.isfinite(self.numbers).any():
            if self._are_measurements():
                notes.append(note("suffixed", column=name, text=shorten(self.texts[0])))
            return False
        if numerals.has_codes(self.texts):
            notes.append(note("digit_codes", column=name))
            return False
        if not self.is_word.any():
            return True
        numbers, words = self.counts()
        # A word that keeps coming back among a few numbers is a value, as in 2, 4, more.
        rare = words == 1 or words <= min(numbers / 5, 2 * int(self.is_word.sum()))
        measured = self.is_number.sum() > 10  # Too many different numbers for a scale of grades.
        if numbers > words and (rare or measured) and not self._are_card_ranks():
            raise self._stray_word()
        if numbers >= words:
            word, row = self.first_word()
            notes.append(note("mixed", column=name, word=word, row=row))
        return False

    def _are_measurements(self) -> bool:
        """Whether many values are a number and then one same word, such as 70 kg."""
        found = [_WITH_UNIT.fullmatch(text) for text in self.texts[:50]]
        return len(found) > 5 and all(found) and len({each[1] for each in found if each}) == 1

    def _are_card_ranks(self) -> bool:
        return (CARD_RANKS | numerals.BLANKS).issuperset(self.texts)

    def _stray_word(self) -> TracerError:
        name, (word, row) = self.column.name, self.first_word()
        line = "" if self.lines is None else f" (line {self.lines[self._first_word_place()]})"
        return TracerError(
            f"Column '{name}' holds numbers, but row {row}{line} has '{word}'. Correct that cell, "
            f"or pass numeric='{name}' to count words as missing, "
            f"or categorical='{name}' to read every value as a category."
        )

    def as_numbers(self, notes: list[Note]) -> Column:
        """The column as numbers, with any words as missing."""
        name = self.column.name
        if self.is_word.any():
            word, row = self.first_word()
            if not self.is_number.any():
                raise TracerError(
                    f"Column '{name}' has no numbers: row {row} has '{word}'. "
                    "Take it out of numeric=."
                )
            notes.append(note("words", column=name, count=self.counts()[1], word=word, row=row))
        self._refuse_mixed_units()
        if code := self.first_with(numerals.UNITS + (",." if self.decimal == "," else ",")):
            text, number = self.texts[code[0]], f"{self.numbers[code[0]]:.15g}"
            notes.append(note("notation", column=name, text=text, number=number))
        return finite(name, spread(self.column, self.numbers), self.rows)

    def first_with(self, marks: str) -> list[int]:
        """The first number written with one of these marks, if there is any."""
        joined = "".join(self.texts)
        if any(mark in joined for mark in marks):
            for code, text in enumerate(self.texts):
                if self.is_number[code] and any(mark in text for mark in marks):
                    return [code]
        return []

    def _refuse_mixed_units(self) -> None:
        """Beside 85%, 0.9 could be 90% or 0.9%; and dollars are not euros."""
        codes = [code for unit in numerals.UNITS for code in self.first_with(unit)]
        if self.first_with("%"):
            fractions = np.flatnonzero((self.numbers > 0) & (self.numbers <= 1)).tolist()
            codes += [code for code in fractions if "%" not in self.texts[code]]
        if len(codes) > 1:
            raise TracerError(
                f"Column '{self.column.name}' mixes units: '{self.texts[codes[0]]}' and "
                f"'{self.texts[codes[1]]}'. Write all its numbers in one way."
            )
