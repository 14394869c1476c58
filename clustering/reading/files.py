"""The one way in: a file's bytes become a Table."""

from pathlib import Path

from clustering.errors import InputError
from clustering.limits import check_size
from clustering.reading.columns import parse_columns
from clustering.reading.delimited import read_delimited
from clustering.reading.layout import find_table
from clustering.reading.roles import with_roles
from clustering.table import Table


def read_table(data: bytes, name: str) -> Table:
    check_size(size=len(data))
    grid = read_delimited(data)
    layout = find_table(grid)
    columns = with_roles(parse_columns(layout, grid.separator))
    return Table(name, tuple(columns), (*grid.notes, *layout.notes))


def read_file(path: Path) -> Table:
    try:
        check_size(size=path.stat().st_size)
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    return read_table(data, path.name)
