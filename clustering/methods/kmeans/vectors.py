"""Runs of float32 that kernels hold in registers and treat as one number.

LLVM cuts a vector into whatever instructions the processor has. Numba's own loops go through
memory between steps, which costs several times as much. A comparison gives one bit a lane.
These functions work only inside a kernel.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Vector = Any

_FLAGS = ("contract", "nnan", "nsz")
_SINGLE, _INDEX = ir.FloatType(), ir.IntType(32)


class _VectorType(types.Type):
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        super().__init__(name=f"Vector{lanes}")


class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        super().__init__(manager, vector, ir.VectorType(_SINGLE, vector.lanes))  # type: ignore[no-untyped-call]


register_model(_VectorType)(_VectorModel)


def _instruction(typing: Callable[..., Any]) -> Callable[..., Any]:
    """`typing` takes the arguments' types, and gives a signature and a writer of LLVM code."""
    made: Callable[..., Any] = intrinsic(prefer_literal=True)(typing)
    return made


def _vector_among(*kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, _VectorType)), None)


def _picked(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(lanes))(lanes))


def _widened(context: Any, builder: Any, value: Any, kind: Any, lanes: int) -> Any:
    """A vector as it is, or a number in every lane."""
    if isinstance(kind, _VectorType):
        return value
    number = context.cast(builder, value, kind, types.float32)
    one = builder.insert_element(ir.VectorType(_SINGLE, 1)(ir.Undefined), number, _INDEX(0))
    return _picked(builder, one, [0] * lanes)


def _address(context: Any, builder: Any, array: Any, values: Any, lanes: int) -> Any:
    start = context.make_array(array)(context, builder, values[0]).data
    whole = ir.VectorType(_SINGLE, lanes).as_pointer()
    return builder.bitcast(builder.gep(start, [values[1]]), whole)


def _holds_singles(array: Any) -> bool:
    return bool(array.dtype == types.float32 and array.layout == "C")


@_instruction
def load(_: Any, array: Any, at: Any, lanes: Any) -> Any:
    """From a flat position, with no check of bounds. `lanes` is a constant."""
    if not (_holds_singles(array) and isinstance(lanes, types.IntegerLiteral)):
        return None

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, values, lanes.literal_value), align=4)

    return _VectorType(lanes.literal_value)(array, types.intp, lanes), write


@_instruction
def store(_: Any, array: Any, at: Any, vector: Any) -> Any:
    """At a flat position, with no check of bounds."""
    if not _holds_singles(array):
        return None

    def write(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, array, values, vector.lanes), align=4)

    return types.void(array, types.intp, vector), write


@_instruction
def filled(_: Any, number: Any, lanes: Any) -> Any:
    if not isinstance(lanes, types.IntegerLiteral):
        return None

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _widened(context, builder, values[0], number, lanes.literal_value)

    return _VectorType(lanes.literal_value)(number, lanes), write


@_instruction
def where(_: Any, bits: Any, chosen: Any, otherwise: Any) -> Any:
    vector = _vector_among(chosen, otherwise)

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        narrow = builder.trunc(values[0], ir.IntType(vector.lanes))
        return builder.select(
            builder.bitcast(narrow, ir.VectorType(ir.IntType(1), vector.lanes)),
            _widened(context, builder, values[1], chosen, vector.lanes),
            _widened(context, builder, values[2], otherwise, vector.lanes),
            flags=_FLAGS,
        )

    return vector(types.int64, chosen, otherwise), write


@_instruction
def total(_: Any, vector: Any) -> Any:
    """Of all lanes, added by halves."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        rest, lanes = values[0], vector.lanes
        while lanes := lanes // 2:
            halves = (list(range(start, start + lanes)) for start in (0, lanes))
            rest = builder.fadd(*(_picked(builder, rest, half) for half in halves))
        return builder.fpext(builder.extract_element(rest, _INDEX(0)), ir.DoubleType())

    return types.float64(vector), write


@_instruction
def first_lane(_: Any, bits: Any) -> Any:
    """The position of the lowest bit that is set."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.true_bit)

    return types.int64(types.int64), write


def _define(operation: Callable[..., Any], name: str) -> None:
    """Give vectors an operator. `name` is LLVM's instruction, or its sign for a comparison."""

    def result_type(left: Any, right: Any) -> Any:
        vector = _vector_among(left, right)
        return types.int64 if vector and not name.isalpha() else vector

    def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = _vector_among(*signature.args).lanes
        left, right = (
            _widened(context, builder, value, kind, lanes)
            for value, kind in zip(values, signature.args, strict=True)
        )
        if name.isalpha():
            return getattr(builder, name)(left, right, flags=_FLAGS)
        flags = builder.fcmp_ordered(name, left, right, flags=_FLAGS)
        return builder.zext(builder.bitcast(flags, ir.IntType(lanes)), ir.IntType(64))

    type_callable(operation)(lambda _: result_type)
    for pair in (
        (_VectorType, _VectorType),
        (_VectorType, types.Number),
        (types.Number, _VectorType),
    ):
        lower_builtin(operation, *pair)(write)  # type: ignore[no-untyped-call]


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
_define(operator.lt, "<")
_define(operator.eq, "==")
