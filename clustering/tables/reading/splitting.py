"""Splits delimited text into cells, and loses no row on the way."""

import io
import re
from collections import Counter, deque
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.csv

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Note
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.base.wording import quoted
from commensura.clustering.tables.reading.cells import blanks_in, bytes_in, matches
from commensura.clustering.tables.reading.csv_rows import MalformedError, rows_of
from commensura.clustering.tables.table import Form

BLOCK_BYTES = 1 << 22
OPEN_QUOTE = 'A quotation mark (") is opened and never closed, {}. Remove it or close it.'
UNDECODABLE = "Parts of this file are not text in that encoding. Choose another, or save as UTF-8."


def split_cells(
    data: bytes, form: Form, widths: list[int], limits: Limits
) -> tuple[list[pa.Array], list[Note]]:
    """`widths` are those of the first rows.

    Rows of the usual width go through the compiled parser, and the rest are spliced back in.
    """
    _check_marks(data, form, limits)
    usual = Counter(reversed(widths)).most_common(1)[0][0]
    table, uneven = _parse(data, form, usual, limits, threaded=True)
    if uneven:
        # Only on one thread does the parser know which row it is on.
        table, uneven = _parse(data, form, usual, limits, threaded=False)
    rows = (table.num_rows if table else 0) + len(uneven) - len(widths)
    limits.check(rows=rows, cells=rows * max(widths[: widths.index(usual) + 1]))
    if table is None:
        raise InputError(OPEN_QUOTE.format("so the rows after it run together"))
    columns, notes = in_parallel(pa.ChunkedArray.combine_chunks, table.columns), list[Note]()
    if uneven:
        columns, notes = _splice(columns, uneven, form.separator, widths)
    if b'"' in data:
        _refuse_swallowed_rows(columns, data, form)
    return columns, notes


def _check_marks(data: bytes, form: Form, limits: Limits) -> None:
    """Refuses, before it is parsed, a file that is far past the limits."""
    # A line can be empty, or part of a quoted cell.
    if len(data) > 4 * limits.rows:
        limits.check(rows=data.count(b"\n") // (20 if b'"' in data else 4))
    if len(data) > limits.cells:
        limits.check(cells=data.count(form.separator.encode()))


def _parse(
    data: bytes, form: Form, width: int, limits: Limits, threaded: bool
) -> tuple[pa.Table | None, dict[int, str]]:
    """The rows of this width, and the text of the others by their position."""
    names, skipped = list(map(str, range(width))), int(form.declares_separator)
    uneven: dict[int, str] = {}

    def keep_for_later(row: pyarrow.csv.InvalidRow) -> str:
        uneven[(row.number or 0) - 1 - skipped] = row.text
        return "error" if threaded or len(uneven) > 2 * limits.rows else "skip"

    reading = pyarrow.csv.ReadOptions(
        column_names=names,
        skip_rows=skipped,
        # Arrow drops a byte order mark by itself, and only plain UTF-8 needs no transcoding.
        encoding=form.encoding.removesuffix("-sig"),
        use_threads=threaded,
        block_size=BLOCK_BYTES,
    )
    parsing = pyarrow.csv.ParseOptions(
        delimiter=form.separator,
        newlines_in_values=b'"' in data,
        invalid_row_handler=keep_for_later,
    )
    as_text = pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()))
    try:
        return pyarrow.csv.read_csv(pa.BufferReader(data), reading, parsing, as_text), uneven
    except pa.ArrowInvalid as error:
        if "UTF8" in str(error):
            raise InputError(UNDECODABLE) from None
        return None, uneven


def _splice(
    columns: list[pa.Array], uneven: dict[int, str], separator: str, widths: list[int]
) -> tuple[list[pa.Array], list[Note]]:
    usual = len(columns)
    first_full = next(row for row, width in enumerate(widths) if width >= usual)
    # The header may be longer than rows whose last cells are empty.
    width = max(widths[: widths.index(usual) + 1])
    rows = {
        number: next(rows_of(io.StringIO(line, newline=None), separator), [])
        for number, line in uneven.items()
    }
    for number, cells in rows.items():
        if any(cell.strip() for cell in cells[width:]):
            raise InputError(
                f"Row {number + 1:,} has {len(cells)} cells where the others have {width}: "
                f"{quoted(uneven[number], 60)}. Put quotes round any cell that contains "
                f"the separator, or remove the extra cell."
            )
    even, notes = len(columns[0]), []
    # R writes row names with no heading above them.
    if list(rows) == [0] and len(rows[0]) == usual - 1 and _holds_row_names(columns):
        rows[0].insert(0, "")
        notes.append(Note(Code.SHORT_HEADER, doubtful=True))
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
        return spliced, notes
    return spliced, [Note.of(Code.SHORT_ROWS, doubtful=True, count=len(short), row=short[0] + 1)]


def _holds_row_names(columns: list[pa.Array]) -> bool:
    first, last = columns[0][:1000], columns[-1][:1000]
    return len(columns) > 2 and len(first.unique()) == len(first) and not blanks_in(last).all()


def _refuse_swallowed_rows(columns: list[pa.Array], data: bytes, form: Form) -> None:
    """A stray quote turns the rows after it into one cell, and they would vanish unseen.

    An address or a comment can also hold a line with as many marks as a row. So where the file's
    quotes are all in order, the cell must fit the rest of its own row too, and not read as prose.
    """
    mark, width = re.escape(form.separator), len(columns)
    cell, tight = rf"[^\r\n{mark}]*", rf"{mark}([^ \r\n{mark}][^\r\n{mark}]*)?"
    holds_a_row = rf"[\r\n]({cell}{mark}){{{width - 1}}}[^\r\n]*[\r\n]"
    is_in_order = cache(lambda: _quotes_are_in_order(data, form))
    for at, cells in enumerate(columns) if width > 1 else []:
        raw = bytes_in(cells)
        if not (raw == ord("\n")).any() and not (raw == ord("\r")).any():
            continue
        rest_of_row = rf"^{cell}({tight}){{{width - 1 - at}}}[\r\n]+"
        # Stray quotes on neighbouring rows enclose only the start of the second.
        next_row = rf"({tight}){{{width - 1}}}[\r\n]"
        if width > 2:
            next_row += rf"|({tight}){{{at}}}$"
        is_swallowed = matches(cells, rf"{rest_of_row}{cell}({next_row})")
        if (may_be := matches(cells, holds_a_row)).any() and not is_in_order():
            is_swallowed = is_swallowed | may_be
        if is_swallowed.any():
            raise InputError(OPEN_QUOTE.format(f"near row {is_swallowed.argmax() + 1:,}"))


def _quotes_are_in_order(data: bytes, form: Form) -> bool:
    lines = io.TextIOWrapper(io.BytesIO(data), form.encoding, newline="")
    try:
        deque(rows_of(lines, form.separator, strict=True), maxlen=0)
    except MalformedError:
        return False
    return True
