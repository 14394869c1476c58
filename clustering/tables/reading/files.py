"""The one way in: a file's bytes become a Table. Its content says what it is, not its name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import USUAL_LIMITS, Limits
from commensura.clustering.tables.answers.meaning import as_meant
from commensura.clustering.tables.answers.multi_select import option_columns
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.delimited import read_delimited
from commensura.clustering.tables.reading.layout import Layout, find_table
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.reading.packed import unpacked_bytes
from commensura.clustering.tables.reading.parquet import read_parquet
from commensura.clustering.tables.reading.questions import with_questions
from commensura.clustering.tables.reading.statistical import read_statistical, statistical_format
from commensura.clustering.tables.reading.typed_columns import columns_of
from commensura.clustering.tables.reading.workbook import read_workbook
from commensura.clustering.tables.table import Table

AUTOMATIC = Reading()


def read_table(
    data: bytes, name: str, reading: Reading = AUTOMATIC, limits: Limits = USUAL_LIMITS
) -> Table:
    limits.check(size=len(data))
    layout = read_layout(unpacked_bytes(data, limits), reading, limits)
    return table_from(layout, name, reading, limits)


def table_from(layout: Layout, name: str, reading: Reading, limits: Limits) -> Table:
    own = reading.of_the_file()
    columns, notes = as_meant(with_questions(columns_of(layout, own), layout), own)
    table = Table(name, tuple(columns), own, layout.form, (*layout.notes, *notes), limits)
    options = option_columns(columns)
    table.require(each.column for each in own.columns if each.column not in options)
    return prepared(table, reading)


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def is_parquet(data: bytes) -> bool:
    return data.startswith(b"PAR1\x15") or (data.startswith(b"PAR1") and data.endswith(b"PAR1"))


def read_layout(data: bytes, reading: Reading, limits: Limits) -> Layout:
    if is_workbook(data):
        return find_table(read_workbook(data, reading.sheet, limits), reading, limits)
    if is_parquet(data):
        return read_parquet(data, limits)
    if ending := statistical_format(data):
        return read_statistical(data, ending, reading.encoding, limits)
    return find_table(read_delimited(data, reading, limits), reading, limits)


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    with file:
        yield file


def bytes_of(path: Path) -> bytes:
    with opened(path) as file:
        USUAL_LIMITS.check(size=path.stat().st_size)
        return file.read()


def read_file(path: Path, reading: Reading = AUTOMATIC) -> Table:
    return read_table(bytes_of(path), path.name, reading)
