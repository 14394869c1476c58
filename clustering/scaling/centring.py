"""Each answer less the respondent's own mean, which removes the habit of agreeing with all."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import not_

import numpy as np
from pydantic import Field

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.missing import looked_up
from commensura.clustering.tables.rungs import rungs_of
from commensura.clustering.tables.table import Table

AGAINST_OWN_MEAN = "less own mean"


class Answer(Frozen):
    column: str
    # For an answer in words, what each level counts as on the scale that its group shares.
    points: tuple[float, ...] = Field(default=(), exclude_if=not_)

    def numbers(self, values: Floats) -> Floats:
        return looked_up(np.array([*self.points, np.nan]), values) if self.points else values


class Centring(Frozen):
    """Of one group. The mean is over the answers that a row has."""

    answers: tuple[Answer, ...] = Field(min_length=2)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(each.column for each in self.answers)

    def centred(self, values: Mapping[str, Floats]) -> dict[str, Floats]:
        numbers = {each.column: each.numbers(values[each.column]) for each in self.answers}
        total = sum(np.nan_to_num(each) for each in numbers.values())
        count = np.maximum(sum(~np.isnan(each) for each in numbers.values()), 1)
        # Divided last, so that equal differences of whole answers are equal to the last bit.
        return {name: (each * count - total) / count for name, each in numbers.items()}


def can_be_centred(column: Column) -> bool:
    return column.kind in ("numeric", "ordinal")


def centring_of(members: Sequence[Column]) -> Centring | None:
    """None for under two answers, as a lone one less its own mean is always 0."""
    columns = list(filter(can_be_centred, members))
    answers = (Answer(column=each.name, points=tuple(rungs_of(each, columns))) for each in columns)
    return Centring(answers=tuple(answers)) if len(columns) > 1 else None


def centred_table(table: Table, centrings: Sequence[Centring]) -> Table:
    if not centrings:
        return table
    columns = {each.name: each for each in table.columns}
    for centring in centrings:
        centred = _centred_columns(centring, table.require(centring.columns))
        columns |= {each.name: each for each in centred}
    return replace(table, columns=tuple(columns.values()))


def _centred_columns(centring: Centring, columns: Sequence[Column]) -> list[Column]:
    """As plain numbers, for scaling and for axes. Their cells are still the answers as given."""
    values = centring.centred({each.name: each.values for each in columns})
    centred = [
        replace(
            each,
            kind="numeric",
            values=values[each.name],
            levels=(),
            label=f"{each.shown} {AGAINST_OWN_MEAN}",
        )
        for each in columns
    ]
    if alike := [
        given.shown for given, own in zip(columns, centred, strict=True) if not own.varies
    ]:
        raise InputError(
            f"Less each person’s own mean, {alike[0]} is the same for everyone. "
            "Add other answers to its group, or stop centring it."
        )
    return centred
