"""CSV and its relatives: the encoding and the separator, then a grid of text."""

import codecs
import csv
import io
import re
from dataclasses import replace
from itertools import islice

import chardet

from clustering.errors import InputError
from clustering.limits import LIMITS, check_size
from clustering.reading.grid import Grid
from clustering.reading.options import Reading
from clustering.reading.splitting import UNDECODABLE, split_cells
from clustering.table import Form, Note
from clustering.wording import quoted

ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949"),
)
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
HEAD_BYTES = 200_000
HEAD_LINES = 60
EMPTY = "This file is empty. Choose one with a header and a row per customer."
NOT_A_TABLE = "This file is not a table of data. Use a CSV, xlsx or Parquet file of customers."

csv.field_size_limit(LIMITS.bytes)


def read_delimited(data: bytes, reading: Reading) -> Grid:
    if not data:
        raise InputError(EMPTY)
    try:
        return _read_text(data.removesuffix(b"\x1a"), codec_of(data, reading), reading.separator)
    except UnicodeError:
        raise InputError(UNDECODABLE) from None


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


def _read_text(data: bytes, encoding: str, separator: str | None) -> Grid:
    head = (
        data[:HEAD_BYTES]
        .decode(encoding, errors="ignore")
        .removeprefix("\ufeff")
        .replace("\0", " ")
    )
    _refuse_other_documents(head)
    declared = re.match(r'"?sep=([\t !#-~])"?[,;\t]*(\r\n|\r|\n)', head, re.IGNORECASE)
    if declared:
        head, separator = head[declared.end() :], separator or declared[1]
    lines = io.StringIO(head, newline=None)
    head = "".join(islice((line for line in lines if line != "\n"), HEAD_LINES))
    if not head.strip():
        raise InputError(EMPTY)
    if not declared and _whole_lines_are_quoted(head):
        rows = csv.reader(io.StringIO(data.decode(encoding), newline=None))
        inner = _read_text("\n".join(map(",".join, rows)).encode(encoding), encoding, separator)
        unwrapped = Note("The quotes around each line were taken off.")
        return replace(inner, notes=(*inner.notes, unwrapped))
    form = Form("text", encoding, separator or _separator(head), bool(declared))
    widths = [len(row) for row in csv.reader(io.StringIO(head), delimiter=form.separator)]
    check_size(columns=max(widths))
    columns, notes = split_cells(data, form, widths)
    marks = SEPARATORS.get(form.separator, quoted(form.separator))
    return Grid(columns, form, (Note(f"Read as {encoding} text, separated by {marks}."), *notes))


def _refuse_other_documents(text: str) -> None:
    if text.startswith("version https://git-lfs"):
        raise InputError(
            "This file is not a table of data: it is a Git LFS pointer to one. "
            "Download the real file, or run “git lfs pull”."
        )
    if re.match(r'<[?!]|<html|<table|<svg|%PDF|\{\\rtf|\[?\s*\{\s*"', text, re.IGNORECASE):
        raise InputError(NOT_A_TABLE)


def _whole_lines_are_quoted(head: str) -> bool:
    """As Excel saves a file that it opened with the wrong separator."""
    lines = head.splitlines()
    lines = lines[:-1] if len(lines) > 2 else lines
    return all(re.fullmatch(r'"([^"]|"")*"', line) for line in lines) and any(
        all(mark in line for line in lines) for mark in SEPARATORS
    )


def _separator(head: str) -> str:
    # One column with decimal commas, which a comma would cut in two.
    if re.fullmatch(r"[^,;\t|\n]+(\n-?[\d.]*(,\d+)?)+", head):
        return ";"
    # With no rival to the comma there is nothing to choose, and the import takes a quarter second.
    if not any(mark in head for mark in SEPARATORS if mark != ","):
        return ","
    import clevercsv

    dialect = clevercsv.Detector().detect(head, delimiters=list(SEPARATORS))
    return str(dialect.delimiter) if dialect and dialect.delimiter else ","
