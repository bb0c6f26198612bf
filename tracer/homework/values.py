"""An answer as the student meant it, in the one form in which its kind is compared."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from tracer.homework.questions import Kind
from tracer.views.wording import amount

BRACKETS = "()[]{}<>⟨⟩〈〉'\" "
DEEPEST = 30
NOTHING = ("none", "empty", "∅", "无", "没有", "空", "空集")
ANY = ("any", "任意", "?", "*")  # In a hypothesis.
_COMMA = re.compile("[,;、]")
_AND = re.compile(r"\band\b|[和与]")
_ONE_ITEMSET = re.compile(r"\{ ?\w([ ,、]+\w)* ?\}")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")


class WrongShape(Exception):
    """It is not an answer of this kind, as a word is not a number."""


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Case, width and spacing never cost a mark.

    >>> fold(" Ｐart_Time ")
    'part time'
    """
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def word(value: Any) -> str:
    if isinstance(value, list | tuple | set | frozenset) and len(value) == 1:
        return word(*value)
    if isinstance(value, float) and math.isfinite(value):
        return amount(value, 9).rstrip("0") if value % 1 else amount(value)
    if not isinstance(value, str | int):
        raise WrongShape
    return fold(str(value))


def understand(kind: Kind, value: Any) -> Any:
    """Raises WrongShape if the value cannot be such an answer.

    >>> understand("set", "B, a") == understand("set", ["A", "b"])
    True
    >>> understand("itemsets", "{B, A}, {C}") == understand("itemsets", ["AB", "C"])
    True
    """
    match kind:
        case "number":
            if isinstance(value, bool) or not isinstance(value, int | float):
                raise WrongShape
            return float(value)
        case "choice":
            return word(value)
        case "set":
            return _members(value)
        case "list":
            return tuple(_words(value))
        case "groups":
            return frozenset(filter(None, map(_members, _groups(value))))
        case "itemsets":
            if isinstance(value, str) and _ONE_ITEMSET.fullmatch(fold(value)):
                value = [value]
            listed = isinstance(value, str) and len(_INNERMOST.findall(value)) < 2
            itemsets = map(_members, _words(value) if listed else _groups(value))
            return frozenset(filter(None, map(letters, itemsets)))
    if isinstance(value, str) and re.search("[{}:=>,]", value):  # A tree that Python refused.
        raise WrongShape
    return _tree(value, 0)


def letters(members: Iterable[str]) -> frozenset[str]:
    """Where every member is one letter, "ABD" is three of them."""
    return frozenset("".join(members))


def words_in(tree: Any) -> set[str]:
    """The attributes, values and classes that an understood tree names."""
    return set(tree).union(*map(words_in, tree.values())) if isinstance(tree, dict) else {tree}


def _items(value: Any) -> Iterable[Any]:
    if isinstance(value, dict) and value:
        raise WrongShape
    return value if isinstance(value, list | tuple | set | frozenset | dict) else [value]


def _words(value: Any) -> list[str]:
    if isinstance(value, str):
        text = _AND.sub("," if _COMMA.search(fold(value)) else " ", fold(value))
        pieces = _COMMA.split(text) if _COMMA.search(text) else text.split()
        return list(filter(None, (piece.strip(BRACKETS) for piece in pieces)))
    return [word(each) for each in _items(value)]


def _members(value: Any) -> frozenset[str]:
    nothing = isinstance(value, str) and fold(value) in NOTHING
    return frozenset(() if nothing else _words(value))


def _groups(value: Any) -> Iterable[Any]:
    """In text, brackets, or else semicolons, commas or spaces, set the groups apart."""
    if not isinstance(value, str):
        return _items(value)
    bracketed = _INNERMOST.findall(value)
    if bracketed and re.search(r"\w", _AND.sub("", _INNERMOST.sub("", value))):
        raise WrongShape  # A bracket is missing.
    return bracketed or (re.split("[;|]", value) if re.search("[;|]", value) else _words(value))


def _tree(value: Any, depth: int) -> Any:
    """A class, or {attribute: {value: tree}}."""
    if not isinstance(value, dict):
        return word(value)
    if len(value) != 1 or depth > DEEPEST:
        raise WrongShape
    [(attribute, branches)] = value.items()
    if not isinstance(branches, dict):
        raise WrongShape
    return {word(attribute): {word(v): _tree(below, depth + 1) for v, below in branches.items()}}
