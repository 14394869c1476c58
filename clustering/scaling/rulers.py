"""A scaler fitted to one column. A model saves it as it is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, PlainSerializer, PlainValidator, TypeAdapter, model_validator

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.scaling.saved_arrays import ComparedByValue, SavedVector

_RULERS: dict[str, type["Ruler"]] = {}


class Ruler(ABC):
    """Each subclass is a frozen dataclass, which a model saves by its name and fields."""

    __pydantic_config__ = Frozen.model_config

    def __init_subclass__(cls) -> None:
        _RULERS[cls.__name__] = cls

    @abstractmethod
    def measure(self, values: Floats) -> Floats:
        """Scaled values. Written in arithmetic and NumPy's ufuncs, it also gives the SQL."""

    @abstractmethod
    def slope(self, at: float) -> float:
        """Scaled units for one of the column's, near a value."""


@dataclass(frozen=True)
class LinearRuler(Ruler):
    origin: float
    spread: Annotated[float, Field(gt=0)]
    # The scaler's own spread was zero, so the mean absolute deviation stands in.
    substitute: Annotated[bool, Field(exclude=True)] = False

    def measure(self, values: Floats) -> Floats:
        return (values - self.origin) / self.spread

    def slope(self, at: float) -> float:
        return 1 / self.spread


@dataclass(frozen=True, eq=False)
class RankRuler(ComparedByValue, Ruler):
    values: SavedVector  # distinct, ascending
    ranks: SavedVector  # average rank / n

    @model_validator(mode="after")
    def _rise_together(self) -> Self:
        if not (len(self.values) == len(self.ranks) > 1 and (np.diff(self.values) > 0).all()):
            raise ValueError("it needs two or more rising values, each with its rank")
        return self

    def measure(self, values: Floats) -> Floats:
        # Interpolating in order is several times faster on large columns.
        order = np.argsort(values)
        measured = np.empty(len(values))
        measured[order] = np.interp(values[order], self.values, self.ranks)
        return measured

    def slope(self, at: float) -> float:
        """Taken over a tenth of the rows, because neighbouring values are erratically spaced."""
        rank = np.interp(at, self.values, self.ranks)
        low = max(0, int(np.searchsorted(self.ranks, rank - 0.05, side="right")) - 1)
        high = min(len(self.ranks) - 1, int(np.searchsorted(self.ranks, rank + 0.05)))
        return float((self.ranks[high] - self.ranks[low]) / (self.values[high] - self.values[low]))


@cache
def _adapter(kind: type[Ruler]) -> TypeAdapter[Ruler]:
    return TypeAdapter(kind)


def _saved(ruler: Ruler) -> dict[str, Any]:
    """The two rulers above are told apart by their fields, and any other by its name."""
    kind = type(ruler)
    fields: dict[str, Any] = _adapter(kind).dump_python(ruler)
    return fields if kind in (LinearRuler, RankRuler) else {"ruler": kind.__name__} | fields


def _opened(saved: object) -> Ruler:
    if isinstance(saved, Ruler):
        return saved
    fields = TypeAdapter(dict[str, Any]).validate_python(saved)
    name = str(fields.pop("ruler", (RankRuler if "ranks" in fields else LinearRuler).__name__))
    if name not in _RULERS:
        raise ValueError("it names a scaler that this Commensura does not have")
    return _adapter(_RULERS[name]).validate_python(fields)


SavedRuler = Annotated[Ruler, PlainValidator(_opened), PlainSerializer(_saved)]
