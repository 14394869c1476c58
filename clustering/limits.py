"""The stated limits. docs/files.md lists them."""

from clustering.errors import InputError

MOST_BYTES = 1_000_000_000
MOST_ROWS = 5_000_000
MOST_COLUMNS = 500
# Rows times columns. A sheet is loaded whole, empty cells too.
MOST_SHEET_CELLS = 100_000_000
# Each level of a category is a dimension of the space.
MOST_LEVELS = 200
MOST_COORDINATES = 300_000_000
MOST_SEGMENTS = 20
LIGHTEST, HEAVIEST = 1e-12, 1e12
# Squares and their sums must stay finite.
LARGEST_NUMBER = 1e100

TOO_MANY_BYTES = (
    f"This file, unpacked, holds more than the limit of {MOST_BYTES // 10**6:,} MB. "
    "Remove some columns, or use a sample of the rows."
)


def check_size(size: int = 0, rows: int = 0, columns: int = 0, sheet_cells: int = 0) -> None:
    if size > MOST_BYTES:
        raise InputError(TOO_MANY_BYTES)
    if rows > MOST_ROWS:
        raise InputError(
            f"This file has more than the limit of {MOST_ROWS:,} rows. Use a sample of them."
        )
    if columns > MOST_COLUMNS:
        raise InputError(
            f"This file has {columns:,} columns, and the limit is {MOST_COLUMNS}. "
            "Remove the ones that you will not use."
        )
    if sheet_cells > MOST_SHEET_CELLS:
        raise InputError(
            f"A sheet of this workbook spans more than the limit of {MOST_SHEET_CELLS:,} cells. "
            "Clear any stray cell far from the table, or save it as CSV."
        )
