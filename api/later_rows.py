"""Rows that a model is applied to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from commensura.api.data import Data
from commensura.clustering.base.jobs import Job
from commensura.clustering.base.notes import Note
from commensura.clustering.models.applying import with_models_kinds
from commensura.clustering.models.assigning import Assigned
from commensura.clustering.models.drift import assigned_whole
from commensura.clustering.models.later_files import as_earlier
from commensura.clustering.models.model import Model
from commensura.clustering.models.tally import Tally
from commensura.clustering.models.transactions import as_customers, holds_lines
from commensura.clustering.tables.reading.expected import File


@dataclass(frozen=True, eq=False)
class LaterRows:
    model: Model
    data: Data
    file: File

    @classmethod
    def of(cls, model: Model, data: Data, reading: Mapping[str, Any]) -> Self:
        return cls(model, data, with_models_kinds(model, data.file(data.reading(reading))))

    @property
    def customers(self) -> Data | None:
        """The rows as they were given, unless they are transactions and so will be added up."""
        are_lines = self.model.plan and holds_lines(self.model, next(self.file.layouts()).names)
        return None if are_lines else self.data

    def assigned(self) -> tuple[Assigned, list[Note]]:
        customers = Job(as_customers(self.model, self.file)).result()
        assigned, tally = assigned_whole(self.model, customers), Tally(self.model, customers.origin)
        tally.add(assigned)
        return assigned, tally.notes


def earlier_file(model: Model, data: Data, reading: Mapping[str, Any]) -> File:
    """`reading` is the later rows', whose sheet the earlier file need not have."""
    file = data.file(data.reading({**reading, "sheet": None}))
    # A wrong path is an error, where a file with no IDs is only a finding.
    next(file.layouts())
    return as_earlier(model, file, None, reading.get("sheet"))
