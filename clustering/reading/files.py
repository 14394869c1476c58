"""The one way in: a file's bytes become a Table. Its content says what it is, not its name."""

from pathlib import Path

from clustering.errors import InputError
from clustering.limits import check_size
from clustering.reading.columns import parse_columns
from clustering.reading.delimited import read_delimited
from clustering.reading.grid import Grid
from clustering.reading.layout import find_table
from clustering.reading.options import Reading
from clustering.reading.parquet import read_parquet
from clustering.reading.roles import with_roles
from clustering.reading.workbook import read_workbook
from clustering.table import Table

AUTOMATIC = Reading()


def read_table(data: bytes, name: str, reading: Reading = AUTOMATIC) -> Table:
    check_size(size=len(data))
    grid = _read_grid(data, reading)
    layout = find_table(grid, reading)
    columns = with_roles(parse_columns(layout, grid.form, reading), reading)
    table = Table(name, tuple(columns), reading, layout.form, (*grid.notes, *layout.notes))
    table.require(each.column for each in reading.columns)
    return table


def _read_grid(data: bytes, reading: Reading) -> Grid:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(data, reading.sheet)
    if data.startswith(b"PAR1\x15") or (data.startswith(b"PAR1") and data.endswith(b"PAR1")):
        return read_parquet(data)
    return read_delimited(data, reading)


def bytes_of(path: Path) -> bytes:
    try:
        check_size(size=path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def read_file(path: Path, reading: Reading = AUTOMATIC) -> Table:
    return read_table(bytes_of(path), path.name, reading)
