"""The columns that a half-typed name could stand for."""

import re
from dataclasses import dataclass

from commensura.clustering.tables.formulas.writing import KEYWORDS, name_of
from commensura.clustering.tables.table import Table

MOST_OFFERED = 6
# Text in quotes, which may still be open, or a word.
TOKEN = re.compile(r"""'[^']*'?|"[^"]*"?|\w+""")


@dataclass(frozen=True)
class Completion:
    shown: str
    start: str  # the formula up to the caret, once it is taken


def completions(table: Table, start: str, but: str = "") -> list[Completion]:
    """By name or by label, and those that begin so come first."""
    last = [None, *TOKEN.finditer(start)][-1]
    if not last or last.end() < len(start) or not re.fullmatch(r'"[^"]*|[^\W\d]\w*', last[0]):
        return []
    if last[0] in table or last[0].upper() in KEYWORDS:
        return []
    word = last[0].removeprefix('"').casefold()
    spellings = {c: (c.name.casefold(), c.shown.casefold()) for c in table.columns if c.name != but}
    found = [column for column, texts in spellings.items() if any(word in each for each in texts)]
    found.sort(key=lambda column: not any(each.startswith(word) for each in spellings[column]))
    return [
        Completion(column.shown, start[: last.start()] + name_of(column.name))
        for column in found[:MOST_OFFERED]
    ]
