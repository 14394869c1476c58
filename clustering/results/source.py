"""A file or an Arrow table kept in memory, so that it can be read again another way."""

import io
import threading
from dataclasses import dataclass, field, replace
from functools import partial

import pyarrow as pa

from commensura.clustering.base.jobs import Jobs
from commensura.clustering.base.limits import USUAL_LIMITS, Limits
from commensura.clustering.base.notes import Note
from commensura.clustering.results.study import Study
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.expected import File
from commensura.clustering.tables.reading.files import AUTOMATIC
from commensura.clustering.tables.reading.options import ColumnReading, Reading
from commensura.clustering.tables.reading.typed_layout import FRAME
from commensura.clustering.tables.table import Form, Table
from commensura.clustering.tables.transactions.plan import Plan

READINGS_KEPT = 2
# How much larger a table is than its text.
TABLE_TO_FILE = 3


class Source:
    def __init__(
        self,
        data: bytes | pa.Table,
        name: str,
        reading: Reading = AUTOMATIC,
        origin: tuple[Note, ...] = (),
        plan: Plan | None = None,
        limits: Limits = USUAL_LIMITS,
        form: Form = FRAME,
    ) -> None:
        """`origin` says how a table was made from another, and `plan` repeats that.

        `form` is the dialect in which an Arrow table is exported.
        """
        self.data, self.name, self.limits, self.form = data, name, limits, form
        self.first_reading, self.origin, self.plan = reading, origin, plan
        self._studies: dict[Reading, Study] = {}  # the most recently used is last
        self._lock = threading.Lock()
        self.study(reading)

    def study(self, reading: Reading) -> Study:
        study = self._studies.get(reading)
        if study is None:
            table, bare = (
                prepared(self._as_read(reading.of_the_file()), reading),
                _unlabelled(reading),
            )
            alike = (each for known, each in self._studies.items() if _unlabelled(known) == bare)
            study = Study(table, next(alike, None))
        with self._lock:
            others = [each for each in self._studies.items() if each[0] != reading]
            self._studies = dict([*others, (reading, study)][-READINGS_KEPT:])
        return study

    def _as_read(self, reading: Reading) -> Table:
        """A new formula, filter or label does not read the file again."""
        for study in self._studies.values():
            if study.table.reading.of_the_file() == reading:
                return study.table.as_read
        table = self.file(reading).whole(reading).as_read
        return replace(table, file_notes=(*self.origin, *table.file_notes))

    def file(self, reading: Reading) -> File:
        content = partial(io.BytesIO, self.data) if isinstance(self.data, bytes) else self.data
        return File(self.name, content, reading.of_the_file(), limits=self.limits, form=self.form)

    @property
    def bytes_held(self) -> int:
        """The file, and the table as it was last read."""
        size = len(self.data) if isinstance(self.data, bytes) else int(self.data.nbytes)
        return size + [*self._studies.values()][-1].table.bytes_held

    @property
    def bytes_cached(self) -> int:
        """What `shed` would free."""
        *earlier, last = self._studies.values()
        return last.bytes_cached + sum(s.bytes_cached + s.table.bytes_held for s in earlier)

    def shed(self) -> None:
        """Forgets whatever can be worked out again."""
        with self._lock:
            reading, study = [*self._studies.items()][-1]
            self._studies = {reading: Study(study.table)}


def _unlabelled(reading: Reading) -> Reading:
    bare = (each.but(label="") for each in reading.columns)
    columns = (each for each in bare if each != ColumnReading(column=each.column))
    return reading.but(columns=tuple(sorted(columns, key=lambda each: each.column)))


@dataclass(eq=False)
class Attachment:
    """A model or a later file, held beside the table that is open."""

    data: bytes
    name: str
    limits: Limits = USUAL_LIMITS
    jobs: Jobs = field(default_factory=lambda: Jobs(kept=1))

    def file(self, reading: Reading = AUTOMATIC) -> File:
        return File(self.name, lambda: io.BytesIO(self.data), reading, limits=self.limits)

    @property
    def bytes_held(self) -> int:
        return len(self.data)

    @property
    def bytes_cached(self) -> int:
        """Each job may hold the file as a table."""
        return len(self.jobs) * len(self.data) * TABLE_TO_FILE

    def shed(self) -> None:
        self.jobs = Jobs(kept=1)
