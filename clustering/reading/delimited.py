"""CSV and its relatives, read as a grid of text."""

import codecs
import csv
import io
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import chardet
import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from clustering.errors import InputError
from clustering.limits import MOST_BYTES, check_size
from clustering.reading.cells import bytes_in
from clustering.reading.grid import Grid
from clustering.reading.options import Reading
from clustering.table import Form, Note
from clustering.wording import counted, quoted

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "cp932")
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
HEAD_BYTES = 200_000
HEAD_LINES = 60
UNREADABLE = "\ufffd".encode()
EMPTY = "This file is empty. Choose one with a header and a row per customer."
NOT_A_TABLE = "This file is not a table of data. Use a CSV, xlsx or Parquet file of customers."
OPEN_QUOTE = 'A quotation mark (") is opened and never closed, near {}. Remove it or close it.'

csv.field_size_limit(MOST_BYTES)


def read_delimited(data: bytes, reading: Reading) -> Grid:
    if not data:
        raise InputError(EMPTY)
    encoding = (
        reading.encoding
        or chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data))["encoding"]
    )
    if encoding is None:
        raise InputError(NOT_A_TABLE)
    try:
        text = data.decode(encoding, errors="replace").encode()
    except (LookupError, UnicodeError):
        raise InputError(f"There is no encoding {quoted(encoding)}. Try utf-8 or cp1252.") from None
    text = text.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a\x00")
    _refuse_other_documents(text)
    grid = _read_text(text, codecs.lookup(encoding).name, reading.separator)
    if UNREADABLE in text:
        unreadable = Note(
            "Some characters could not be read, and show as �. Try another encoding.", True
        )
        return replace(grid, notes=(*grid.notes, unreadable))
    return grid


def _read_text(text: bytes, encoding: str, separator: str | None) -> Grid:
    declared = re.match(rb'"?sep=([\t -~])"?[,;\t]*(\r\n|\r|\n)', text, re.IGNORECASE)
    if declared:
        text, separator = text[declared.end() :], separator or declared[1].decode()
    lines = io.StringIO(text[:HEAD_BYTES].decode(errors="ignore"), newline=None)
    head = "".join(islice((line for line in lines if line != "\n"), HEAD_LINES))
    if not head.strip():
        raise InputError(EMPTY)
    if _whole_lines_are_quoted(head):
        rows = csv.reader(io.StringIO(text.decode(), newline=None))
        inner = _read_text("\n".join(",".join(row) for row in rows).encode(), encoding, separator)
        return replace(
            inner, notes=(*inner.notes, Note("The quotes around each line were taken off."))
        )
    separator = separator or _separator(head)
    widths = [len(row) for row in csv.reader(io.StringIO(head), delimiter=separator)]
    check_size(columns=max(widths))
    columns, notes = _parse(text, separator, widths)
    how = f"Read as {encoding} text, separated by {SEPARATORS.get(separator, quoted(separator))}."
    return Grid(columns, Form("text", encoding, separator, bool(declared)), (Note(how), *notes))


def _refuse_other_documents(text: bytes) -> None:
    if text.startswith(b"version https://git-lfs"):
        raise InputError(
            "This file is not a table of data: it is a Git LFS pointer to one. "
            "Download the real file, or run “git lfs pull”."
        )
    if re.match(rb'<[?!]|<html|<table|<svg|%PDF|\{\\rtf|\[?\s*\{\s*"', text, re.IGNORECASE):
        raise InputError(NOT_A_TABLE)


def _whole_lines_are_quoted(head: str) -> bool:
    """As Excel saves a file that it opened with the wrong separator."""
    lines = head.splitlines()
    lines = lines[:-1] if len(lines) > 2 else lines
    return all(re.fullmatch(r'"([^"]|"")*"', line) for line in lines) and any(
        all(mark in line for line in lines) for mark in SEPARATORS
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
        raw = bytes_in(cells)
        if not (raw == ord("\n")).any() and not (raw == ord("\r")).any():
            continue
        row = pc.index(pc.match_substring_regex(cells, whole_row), True).as_py()
        if row >= 0:
            raise InputError(OPEN_QUOTE.format(f"row {row + 1:,}"))
