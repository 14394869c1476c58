"""Arrays as the fields of a dataclass that is saved as JSON."""

from dataclasses import fields
from typing import Annotated, Any

import numpy as np
from pydantic import Field, FiniteFloat, PlainSerializer, PlainValidator, TypeAdapter

from commensura.clustering.base.arrays import Floats

_VECTOR = TypeAdapter(list[FiniteFloat])
_MATRIX = TypeAdapter(Annotated[list[list[FiniteFloat]], Field(min_length=1)])


def matrix_from(saved: object) -> Floats:
    return np.array(_MATRIX.validate_python(saved))


SavedVector = Annotated[
    Floats,
    PlainValidator(lambda saved: np.array(_VECTOR.validate_python(saved))),
    PlainSerializer(lambda vector: vector.tolist()),
]


class ComparedByValue:
    """For a dataclass of arrays, so that a model opened twice finds its cached work."""

    def _content(self: Any) -> tuple[bytes, ...]:
        return tuple(getattr(self, each.name).tobytes() for each in fields(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())
