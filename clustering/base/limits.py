"""The stated limits. docs/files.md lists them."""

from dataclasses import dataclass

from commensura.clustering.base.errors import InputError

MOST_COLUMNS = 500
# Each level of a category is a dimension of the space.
MOST_LEVELS = 200
MOST_SEGMENTS = 20
MOST_LINES = 20_000_000  # of transactions, on the command line
MOST_SET_ASIDE = 5
MOST_OUTCOME_LEVELS = 20
LONGEST_NAME = 80
LIGHTEST, HEAVIEST = 1e-12, 1e12
# Squares and their sums must stay finite.
LARGEST_NUMBER = 1e100


@dataclass(frozen=True)
class Limits:
    """The limits that guard memory. A table keeps those that it was read under."""

    bytes: int = 1_000_000_000
    rows: int = 5_000_000
    # Rows times columns. Even an empty cell takes 12 bytes.
    cells: int = 300_000_000
    packed_cells: int = 100_000_000  # of a sheet or a Parquet file, which take more to load
    coordinates: int = 300_000_000
    answer_bytes: int = 256_000_000  # of segments remembered, for each table
    # Then a file is read only whole, and only if it can be measured first.
    is_shared: bool = False

    @property
    def too_many_bytes(self) -> str:
        return (
            f"This file, unpacked, holds more than the limit of {self.bytes // 10**6:,} MB. "
            "Remove some columns, or use a sample of the rows."
        )

    def check(
        self, size: int = 0, rows: int = 0, columns: int = 0, cells: int = 0, packed_cells: int = 0
    ) -> None:
        if size > self.bytes:
            raise InputError(self.too_many_bytes)
        if rows > self.rows:
            raise InputError(
                f"This file has more than the limit of {self.rows:,} rows. Use a sample of them."
            )
        if columns > MOST_COLUMNS:
            raise InputError(
                f"This file has {columns:,} columns, and the limit is {MOST_COLUMNS}. "
                "Remove the ones that you will not use."
            )
        for count, limit in ((cells, self.cells), (packed_cells, self.packed_cells)):
            if count > limit:
                raise InputError(
                    f"This table spans more than the limit of {limit:,} cells, counting the empty "
                    "ones. Remove some columns, or use a sample of the rows."
                )


USUAL_LIMITS = Limits()
ROOM_LIMITS = Limits(
    bytes=25_000_000,
    rows=100_000,
    cells=10_000_000,
    packed_cells=5_000_000,
    coordinates=3_000_000,
    answer_bytes=24_000_000,
    is_shared=True,
)
