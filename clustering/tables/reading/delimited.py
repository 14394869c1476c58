"""CSV and its relatives: the encoding and the separator, then a grid of text."""

import codecs
import io
import re
from dataclasses import replace
from itertools import islice

import chardet

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Note
from commensura.clustering.base.wording import quoted
from commensura.clustering.tables.reading.aligned import is_spaced, with_tabs
from commensura.clustering.tables.reading.csv_rows import rows_of
from commensura.clustering.tables.reading.formula_guard import unguarded
from commensura.clustering.tables.reading.grid import Grid
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.reading.other_formats import (
    NOT_A_TABLE,
    refuse_other_binaries,
    refuse_other_documents,
)
from commensura.clustering.tables.reading.separators import SEPARATORS, separator_of
from commensura.clustering.tables.reading.splitting import UNDECODABLE, split_cells
from commensura.clustering.tables.table import Form

ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949"),
)
HEAD_BYTES = 200_000
HEAD_LINES = 60
TAIL_BYTES = 8_000
EMPTY = "This file is empty. Choose one with a header and a row per customer."


def read_delimited(data: bytes, reading: Reading, limits: Limits) -> Grid:
    if not data:
        raise InputError(EMPTY)
    refuse_other_binaries(data)
    try:
        grid = _read_text(
            data.removesuffix(b"\x1a"), codec_of(data, reading), reading.separator, limits
        )
    except UnicodeError:
        raise InputError(UNDECODABLE) from None
    return _without_guards(grid) if b"'" in data else grid


def _without_guards(grid: Grid) -> Grid:
    columns, counts = zip(*map(unguarded, grid.columns), strict=True)
    if not any(counts):
        return grid
    note = Note.of(Code.FORMULA_GUARDS, count=sum(counts))
    return replace(grid, columns=list(columns), notes=(*grid.notes, note))


def codec_of(data: bytes, reading: Reading) -> str:
    encoding = reading.encoding or _likeliest_encoding(data)
    if encoding is None:
        raise InputError(NOT_A_TABLE)
    try:
        "".encode(encoding).decode(encoding)
        return codecs.lookup(encoding).name.replace("ascii", "utf-8")
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding {quoted(encoding)}. Try utf-8 or cp1252.") from None


def _likeliest_encoding(data: bytes) -> str | None:
    guesses = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=ENCODINGS, max_bytes=len(data)
    )
    # A table of figures gives every score near zero, and chance alone would turn £ into Ј.
    return max(
        guesses,
        key=lambda guess: (
            1.5 * guess["confidence"] + 0.005
            if guess["encoding"] == "Windows-1252"
            else guess["confidence"]
        ),
    )["encoding"]


def _read_text(data: bytes, encoding: str, separator: str | None, limits: Limits) -> Grid:
    head = (
        data[:HEAD_BYTES]
        .decode(encoding, errors="ignore")
        .removeprefix("\ufeff")
        .replace("\0", " ")
    )
    refuse_other_documents(head)
    declared = re.match(r'"?sep=([\t !#-~])"?[,;\t]*(\r\n|\r|\n)', head, re.IGNORECASE)
    if declared:
        head, separator = head[declared.end() :], separator or declared[1]
    lines = io.StringIO(head, newline=None)
    head = "".join(islice((line for line in lines if line != "\n"), HEAD_LINES))
    if not head.strip():
        raise InputError(EMPTY)
    if not declared and _whole_lines_are_quoted(head):
        rows = rows_of(io.StringIO(data.decode(encoding), newline=None))
        inner = _read_text(
            "\n".join(map(",".join, rows)).encode(encoding), encoding, separator, limits
        )
        unwrapped = Note(Code.QUOTED_LINES)
        return replace(inner, notes=(*inner.notes, unwrapped))
    if not separator and is_spaced(head):
        tabbed = with_tabs(data.decode(encoding).removeprefix("\ufeff"), head, limits)
        inner = _read_text(tabbed.encode(), "utf-8", "\t", limits)
        spaced = Note.of(Code.SPACED_TEXT, encoding=encoding)
        return Grid(
            inner.columns, Form("text", encoding, is_spaced=True), (spaced, *inner.notes[1:])
        )
    form = Form("text", encoding, separator or separator_of(head), bool(declared))
    widths = [len(row) for row in rows_of(io.StringIO(head), form.separator)]
    limits.check(columns=max(widths))
    columns, notes = split_cells(data, form, widths, limits)
    notes.insert(0, Note.of(Code.TEXT, encoding=encoding, separator=form.separator))
    after_blank_lines = _after_blank_lines(data, encoding, len(columns[0]))
    return Grid(columns, form, tuple(notes), after_blank_lines=after_blank_lines)


def _after_blank_lines(data: bytes, encoding: str, rows: int) -> tuple[int, ...]:
    """Counted back from the end, where a report puts its footer."""
    tail = data[-TAIL_BYTES:].decode(encoding, errors="ignore").replace("\0", "")
    found = []
    for line in reversed(re.split(r"\r\n|\r|\n", tail.rstrip("\r\n"))):
        if line:
            rows -= 1
        else:
            found.append(rows)
    return tuple(found)


def _whole_lines_are_quoted(head: str) -> bool:
    """As Excel saves a file that it opened with the wrong separator."""
    lines = head.splitlines()
    lines = lines[:-1] if len(lines) > 2 else lines
    return all(re.fullmatch(r'"([^"]|"")*"', line) for line in lines) and any(
        all(mark in line for line in lines) for mark in SEPARATORS
    )
