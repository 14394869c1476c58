"""A file a part at a time, so that it can be larger than memory."""

import io
import re
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import BinaryIO, TextIO

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.reading.delimited import codec_of, read_delimited
from commensura.clustering.tables.reading.files import is_parquet, is_workbook, read_layout
from commensura.clustering.tables.reading.layout import Layout, find_table
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.reading.packed import unpacked, whole_of
from commensura.clustering.tables.reading.parquet import parquet_layouts
from commensura.clustering.tables.reading.separators import SEPARATORS
from commensura.clustering.tables.reading.splitting import UNDECODABLE
from commensura.clustering.tables.reading.statistical import OPENING_BYTES, statistical_format

PART_BYTES = 16_000_000
# More than reading looks at to find the header.
HEAD_LINES = 200
LONGEST_LINE = 4_000_000
PARQUET_ROWS = 200_000


def layouts_of(file: BinaryIO, reading: Reading, limits: Limits) -> Generator[Layout, None, None]:
    """Each has the same columns. Only a large text or Parquet file has several."""
    with unpacked(file) as inside:
        opening, whole = inside.read(OPENING_BYTES), limits.is_shared
        inside.seek(0)
        # Parquet is read from its end, which a packed file cannot jump to.
        if is_parquet(opening) and not whole and inside is file:
            yield from parquet_layouts(file, limits, PARQUET_ROWS)
        elif whole or _is_binary(opening) or _is_small(inside):
            yield read_layout(whole_of(inside, limits), reading, limits)
        else:
            try:
                yield from _text_layouts(inside, reading, limits)
            except UnicodeError:
                raise InputError(UNDECODABLE) from None


def _is_binary(opening: bytes) -> bool:
    return is_workbook(opening) or is_parquet(opening) or bool(statistical_format(opening))


def _is_small(file: BinaryIO) -> bool:
    file.seek(2 * PART_BYTES)
    is_small = not file.read(1)
    file.seek(0)
    return is_small


def _text_layouts(file: BinaryIO, reading: Reading, limits: Limits) -> Iterator[Layout]:
    """Every part is read behind the file's own first rows, so all find the same header."""
    blocks = iter(lambda: file.read(PART_BYTES) + file.readline(PART_BYTES), b"")
    # Plain ASCII says nothing about the encoding, so the first block with more decides.
    telling = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    encoding = codec_of(telling or b"ascii", reading)
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, newline="")
    try:
        head = _to_end_of_row(text, "".join(islice(_lines(text), HEAD_LINES)), "".join(SEPARATORS))
        reading = reading.but(encoding="utf-8")
        first = find_table(
            read_delimited(head.encode(), reading, limits), reading, limits, "middle"
        )
        # Excel needs the byte order mark, and the first part may show no sign of that.
        form = replace(
            first.form, encoding="utf-8-sig" if telling and encoding == "utf-8" else encoding
        )
        known, done = len(first.columns[0]), 0
        for part, is_last in _parts(text, form.separator):
            try:
                grid = read_delimited((head + part).encode(), reading, limits)
                layout = find_table(grid, reading, limits, "last" if is_last else "middle")
            except InputError as error:
                where = f"Counting row {done + 1:,} of the data as about row {known + 2:,}: "
                raise InputError(f"{where}{error}" if done else str(error)) from None
            layout = replace(layout, form=form)
            if done:
                notes = list(_beyond_the_head(layout.notes, first.notes, done - known))
                layout = replace(layout, notes=notes).from_row(known)
            done += len(layout.columns[0])
            if len(layout.columns[0]):
                yield layout
    finally:
        text.detach()


def _beyond_the_head(notes: list[Note], of_head: list[Note], rows_before: int) -> Iterator[Note]:
    """A later part's own notes. The first part has counted the rows that it is read behind."""
    counts = {note.subject: note.values.get("count", 0) for note in of_head}
    for note in notes:
        if note.subject not in counts:
            is_placed = note.code is Code.SHORT_ROWS
            yield note.with_values(row=note.values["row"] + rows_before) if is_placed else note
        elif (count := note.values.get("count", 0) - counts[note.subject]) > 0:
            yield note.with_values(count=count)


def _lines(text: TextIO) -> Iterator[str]:
    while line := text.readline(LONGEST_LINE):
        if len(line) == LONGEST_LINE:
            raise InputError(f"A line of this file is over {LONGEST_LINE:,} characters long.")
        yield line


def _parts(text: TextIO, separator: str) -> Iterator[tuple[str, bool]]:
    def following() -> str:
        return _to_end_of_row(text, text.read(PART_BYTES) + text.readline(PART_BYTES), separator)

    part = following()
    for upcoming in chain(iter(following, ""), [""]):
        # A short tail joins the last part, so that any footer is seen beside its table.
        if len(upcoming) < PART_BYTES // 4:
            yield part + upcoming, True
            return
        yield part, False
        part = upcoming


def _to_end_of_row(text: TextIO, part: str, separators: str) -> str:
    """Reads on while a quoted cell is open. A quote opens one only at the start of a cell."""
    inside = rf"[^{re.escape(separators)}\r\n\ufeff]"
    closed = re.compile(rf'(?:[^"]++|(?<={inside})"|"(?:[^"]++|"")*+")*+')
    start, extra = 0, 1000
    while '"' in part and (found := closed.match(part, start)) and found.end() < len(part):
        more = text.read(extra) + text.readline(PART_BYTES)
        if not more or extra > PART_BYTES:
            return part + more
        part, start, extra = part + more, found.end(), 2 * extra
    return part
