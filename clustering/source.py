"""A file kept in memory, so that it can be read again another way."""

import io
from dataclasses import dataclass, field, replace
from functools import lru_cache

from clustering.jobs import Jobs
from clustering.reading.expected import File
from clustering.reading.files import AUTOMATIC, read_table
from clustering.reading.options import Reading
from clustering.study import Study
from clustering.table import Note

READINGS_KEPT = 2
BYTES_A_CELL = 4


class Source:
    def __init__(
        self, data: bytes, name: str, reading: Reading = AUTOMATIC, origin: tuple[Note, ...] = ()
    ) -> None:
        """`origin` says how a table was made from another."""

        def study(reading: Reading) -> Study:
            table = read_table(data, name, reading)
            return Study(replace(table, file_notes=(*origin, *table.file_notes)))

        self.study = lru_cache(READINGS_KEPT)(study)
        self.first_reading, self.origin = reading, origin
        self._file = File(name, lambda: io.BytesIO(data))
        table = self.study(reading).table
        self.cells = table.rows * len(table.columns)

    def file(self, reading: Reading) -> File:
        return replace(self._file, reading=reading)


@dataclass(frozen=True, eq=False)
class Attachment:
    """A model or a later file, held beside the table that is open."""

    data: bytes
    name: str
    jobs: Jobs = field(default_factory=lambda: Jobs(kept=1))

    @property
    def cells(self) -> int:
        return len(self.data) // BYTES_A_CELL

    def file(self, reading: Reading = AUTOMATIC) -> File:
        return File(self.name, lambda: io.BytesIO(self.data), reading)
