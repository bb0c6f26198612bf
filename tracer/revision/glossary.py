"""The course's terms in both languages, and a key to the lectures' notations."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from tracer.homework.questions import Shown
from tracer.homework.sheets import table_html
from tracer.revision.printing import PACKAGE, Printable
from tracer.views.wording import Say, as_html, as_plain

WHOLE_TERMS = ".tr-terms td:nth-child(-n + 2) { word-break: keep-all; }"


@cache
def entries() -> dict[str, Any]:
    return tomllib.loads((files(PACKAGE) / "glossary.toml").read_text(encoding="utf-8"))


def glossary(search: str = "", language: str = "en") -> Printable:
    """The terms in English and Chinese, with their meanings in `language`.

    `search` keeps those that mention a word, in either language.

    >>> glossary("信道疑义度").text.splitlines()[0][:34]
    'conditional entropy | 条件熵, 信道疑义度 |'
    """
    say, wanted = Say(language, PACKAGE), str(search).strip().casefold()
    rows = [
        [term, chinese, english if language == "en" else meaning, str(lesson)]
        for term, (chinese, lesson, english, meaning) in entries()["terms"].items()
        if wanted in f"{term}\n{chinese}\n{english}\n{meaning}".casefold()
    ]
    header = list(say.section("glossary.column").values())
    note = say("glossary.note") if rows else say("glossary.none", search=str(search))
    return _table(say, say("glossary.title"), header, rows, note)


def notation(language: str = "en") -> Printable:
    """How each lecture writes each quantity. H, E, I and Info can all mean entropy."""
    say = Say(language, PACKAGE)
    rows = [[say(f"quantity.{name}"), *written] for name, written in entries()["notation"].items()]
    header = list(say.section("notation.column").values())
    return _table(say, say("notation.title"), header, rows, say("notation.note"))


def _table(say: Say, title: str, header: list[str], rows: list[list[str]], note: str) -> Printable:
    text = "\n".join([*(" | ".join(map(as_plain, row)) for row in rows), as_plain(note)])
    table = table_html(Shown("", header, rows)) if rows else ""
    html = f'<style>{WHOLE_TERMS}</style><div class="tr-terms">{table}</div>'
    return Printable(say, title, text, f"{html}<p><small>{as_html(note)}</small></p>")
