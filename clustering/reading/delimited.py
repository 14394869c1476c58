"""CSV and its relatives, read as a grid of text."""

import csv
import io
import re
from collections import Counter
from itertools import islice

import chardet
import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from clustering.errors import InputError
from clustering.limits import MOST_BYTES, check_size
from clustering.reading.grid import Grid
from clustering.table import Note
from clustering.wording import counted, quoted

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "cp932")
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
HEAD_BYTES = 200_000
HEAD_LINES = 60
EMPTY = "This file is empty. Choose one with a header and a row per customer."
NOT_A_TABLE = "This file is not a table of data. Save your customers as a CSV file, one a row."
OPEN_QUOTE = 'A quotation mark (") is opened and never closed, near {}. Remove it or close it.'

csv.field_size_limit(MOST_BYTES)


def read_delimited(data: bytes) -> Grid:
    if not data:
        raise InputError(EMPTY)
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data))["encoding"]
    if encoding is None:
        raise InputError(NOT_A_TABLE)
    text = data.decode(encoding, errors="replace").encode()
    return _read_text(text.rstrip(b"\x1a\x00"), encoding)


def _read_text(text: bytes, encoding: str) -> Grid:
    if text.startswith((b"version https://git-lfs", b"<", b"{", b"[{", b"[\n", b"%PDF")):
        _refuse_if_markup(text)
    declared = re.match(rb'"?sep=([^\r\n])"?[,;\t]*(\r\n|\r|\n)', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text
    lines = io.StringIO(text[:HEAD_BYTES].decode(errors="ignore"), newline=None)
    head = "".join(islice(filter(str.strip, lines), HEAD_LINES))
    if not head:
        raise InputError(EMPTY)
    if _whole_lines_are_quoted(head):
        lines = io.StringIO(text.decode(), newline=None)
        inner = _read_text("\n".join("".join(row) for row in csv.reader(lines)).encode(), encoding)
        unwrapped = Note("Each line was wrapped in quotes, which were taken off.")
        return Grid(inner.columns, inner.separator, (*inner.notes, unwrapped))
    separator = declared[1].decode("latin-1") if declared else _separator(head)
    widths = [len(row) for row in csv.reader(io.StringIO(head), delimiter=separator)]
    check_size(columns=max(widths))
    columns, notes = _parse(text, separator, widths)
    how = f"Read as {encoding} text, separated by {SEPARATORS.get(separator, quoted(separator))}."
    return Grid(columns, separator, (Note(how), *notes))


def _refuse_if_markup(text: bytes) -> None:
    if text.startswith(b"version"):
        raise InputError(
            "This file is not a table of data: it is a Git LFS pointer to one. "
            "Download the real file, or run “git lfs pull”."
        )
    if re.match(rb'<[?!]|<html|<table|%PDF|\[?\s*\{\s*"', text, re.IGNORECASE):
        raise InputError(NOT_A_TABLE)


def _whole_lines_are_quoted(head: str) -> bool:
    rows = list(csv.reader(io.StringIO(head)))[:-1]
    return (
        len(rows) > 1
        and all(
            len(row) == 1 and line.startswith('"') and any(mark in row[0] for mark in SEPARATORS)
            for row, line in zip(rows, head.split("\n"), strict=False)
        )
        and not any('";' in line or '"\t' in line or '"|' in line for line in head.split("\n")[:1])
    )


def _separator(head: str) -> str:
    dialect = clevercsv.Detector().detect(head, delimiters=list(SEPARATORS))
    return str(dialect.delimiter) if dialect and dialect.delimiter else ","


def _parse(text: bytes, separator: str, widths: list[int]) -> tuple[list[pa.Array], list[Note]]:
    """Rows of the usual width go through the compiled parser; the rest are spliced back in."""
    usual = Counter(reversed(widths)).most_common(1)[0][0]
    names = [str(position) for position in range(usual)]
    uneven: dict[int, str] = {}

    def keep_for_later(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number - 1] = row.text
        return "skip"

    batches, rows = [], 0
    try:
        for batch in pyarrow.csv.open_csv(
            pa.BufferReader(text if text.endswith(b"\n") else text + b"\n"),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 23),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=True, invalid_row_handler=keep_for_later
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        ):
            batches.append(batch)
            rows += len(batch)
            check_size(rows=rows + len(uneven) - HEAD_LINES)
    except pa.ArrowInvalid:
        raise InputError(OPEN_QUOTE.format(f"row {rows + 1:,} or later")) from None
    columns = [
        pa.chunked_array([batch[name] for batch in batches], pa.string()).combine_chunks()
        for name in names
    ]
    notes: list[Note] = []
    if uneven:
        columns, notes = _splice(columns, uneven, separator, widths)
    if b'"' in text:
        _refuse_swallowed_rows(columns, separator)
    return columns, notes


def _splice(
    columns: list[pa.Array], uneven: dict[int, str], separator: str, widths: list[int]
) -> tuple[list[pa.Array], list[Note]]:
    usual = len(columns)
    first_full = next(row for row, width in enumerate(widths) if width >= usual)
    # The header may be longer than rows whose last cells are empty.
    width = max(widths[: widths.index(usual) + 1])
    rows = {
        number: next(csv.reader(io.StringIO(line, newline=None), delimiter=separator), [])
        for number, line in uneven.items()
    }
    for number, cells in rows.items():
        if any(cell.strip() for cell in cells[width:]):
            raise InputError(
                f"Row {number + 1:,} has {len(cells)} cells where the others have {width}: "
                f"{quoted(uneven[number], 60)}. Put quotes round any cell that contains "
                f"{SEPARATORS.get(separator, separator)}, or remove the extra cell."
            )
    even = len(columns[0])
    is_uneven = np.zeros(even + len(rows), bool)
    is_uneven[list(rows)] = True
    order = np.argsort(np.argsort(is_uneven, kind="stable"))
    spliced = [
        pa.concat_arrays(
            [
                columns[at] if at < usual else pa.repeat("", even),
                pa.array([cells[at] if at < len(cells) else "" for cells in rows.values()]),
            ]
        ).take(order)
        for at in range(width)
    ]
    short = [at for at, cells in rows.items() if at > first_full and 1 < len(cells) < usual]
    if not short:
        return spliced, []
    where = f"{counted(len(short), 'row')} ended early, first row {short[0] + 1:,}"
    return spliced, [Note(f"{where}. The missing cells are gaps.", doubtful=True)]


def _refuse_swallowed_rows(columns: list[pa.Array], separator: str) -> None:
    """A stray quote turns the rows after it into one cell, and they would vanish unseen."""
    mark = re.escape(separator)
    whole_row = rf"[\r\n]([^\r\n{mark}]*{mark}){{{len(columns) - 1}}}[^\r\n]*[\r\n]"
    for cells in columns if len(columns) > 1 else []:
        raw = np.frombuffer(cells.buffers()[2] or b"", np.uint8)
        if not (raw == ord("\n")).any() and not (raw == ord("\r")).any():
            continue
        row = pc.index(pc.match_substring_regex(cells, whole_row), True).as_py()
        if row >= 0:
            raise InputError(OPEN_QUOTE.format(f"row {row + 1:,}"))
