"""Tells from a file's first lines which mark parts its cells."""

import re
from collections import Counter

# A tie goes to the later, since commas are the likeliest to be part of a cell.
SEPARATORS = (",", ";", "\t", "|")
QUOTED = re.compile(r'(?<![^,;\t|\n ])"(?:[^"]|"")*+"(?![^,;\t|\n ])')
NUMBER = re.compile(r"\s*[-+£$€]?\d+([.,]\d+){0,3}\s*[%€]?\s*")
TIGHT_MARK = re.compile(r"[;\t|]|,\S")


def unquoted_lines(head: str) -> list[str]:
    """With a letter in place of each quoted cell, whose marks and line breaks part nothing."""
    return [line for line in QUOTED.sub("q", head).split("\n") if line.strip(" ")]


def separator_of(head: str) -> str:
    """The mark that misses the fewest rows, and then sets the most cells cleanly apart."""
    # One column with decimal commas, which a comma would cut in two.
    if re.fullmatch(r"[^,;\t|\n]+(\n-?[\d.]*(,\d+)?)+", head):
        return ";"
    lines = unquoted_lines(head)
    splits = {mark: [line.split(mark) for line in lines] for mark in SEPARATORS}
    splits = {mark: rows for mark, rows in splits.items() if _is_often_split(rows)}
    if len(splits) < 2:
        return next(iter(splits), ",")
    usual = {
        mark: Counter(len(row) for row in rows if row[1:]).most_common(1)[0]
        for mark, rows in splits.items()
    }
    # A line that some mark splits to its usual width is a row. A title's commas are not counted.
    rows = [
        line
        for line in lines
        if any(line.replace(", ", "").count(mark) + 1 == usual[mark][0] for mark in splits)
    ]

    def score(mark: str) -> tuple[int, int]:
        cells = [cell for row in splits[mark] if row[1:] for cell in row]
        numbers = sum(bool(NUMBER.fullmatch(cell)) for cell in cells)
        unsplit = sum(bool(TIGHT_MARK.search(cell)) for cell in cells if not NUMBER.fullmatch(cell))
        return sum(mark in line for line in rows), 2 * (usual[mark][1] + numbers) - unsplit

    return max(reversed(splits), key=score)


def _is_often_split(rows: list[list[str]]) -> bool:
    """Otherwise the mark is only in a few cells of one column."""
    return 5 * sum(len(row) > 1 for row in rows) >= len(rows) > 0
