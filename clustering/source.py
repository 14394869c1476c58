"""A file kept in memory, so that it can be read again another way."""

from functools import lru_cache

from clustering.reading.files import AUTOMATIC, read_table
from clustering.reading.options import Reading
from clustering.study import Study

READINGS_KEPT = 2


class Source:
    def __init__(self, data: bytes, name: str, reading: Reading = AUTOMATIC) -> None:
        self.study = lru_cache(READINGS_KEPT)(lambda each: Study(read_table(data, name, each)))
        self.first_reading = reading
        table = self.study(reading).table
        self.cells = table.rows * len(table.columns)
