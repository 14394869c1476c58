"""Turns NumPy arithmetic into SQL by running it on a stand-in, so that it is written only once."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any, cast

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from sqlglot import exp

from commensura.clustering.base.arrays import Floats
from commensura.clustering.models.sql_words import Term, call, double


def _operator(kind: type[exp.Binary], **options: bool) -> Callable[[Term, Term], Term]:
    """SQLGlot's own operators would write a - (b - c) without its brackets."""

    def bracketed(term: Term) -> Term:
        return exp.paren(term) if isinstance(term, exp.Binary) else term

    return lambda left, right: kind(this=bracketed(left), expression=bracketed(right), **options)


_OPERATIONS: dict[np.ufunc, Callable[..., Term]] = {
    np.add: _operator(exp.Add),
    np.subtract: _operator(exp.Sub),
    np.multiply: _operator(exp.Mul),
    np.divide: _operator(exp.Div, typed=True),
    np.negative: lambda term: exp.Neg(this=exp.paren(term)),
    np.absolute: lambda term: call("ABS", term),
    np.sign: lambda term: call("SIGN", term),
    np.sqrt: lambda term: call("SQRT", term),
    np.power: lambda term, power: call("POWER", term, power),
    np.exp: lambda term: call("EXP", term),
    np.log: lambda term: call("LN", term),
    np.log1p: lambda term: call("LN", _operator(exp.Add)(double(1), term)),
    np.tanh: lambda term: call("TANH", term),
    np.arctan: lambda term: call("ATAN", term),
    np.minimum: lambda left, right: call("LEAST", left, right),
    np.maximum: lambda left, right: call("GREATEST", left, right),
}


@dataclass(frozen=True, eq=False)
class _Traced(NDArrayOperatorsMixin):
    term: Term

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        known = ufunc in _OPERATIONS and method == "__call__" and not options
        if not (known and all(isinstance(each, _Traced | Real) for each in inputs)):
            return NotImplemented
        terms = (each.term.copy() if isinstance(each, _Traced) else double(each) for each in inputs)
        return _Traced(_OPERATIONS[ufunc](*terms))

    def __array__(self, *_: object, **__: object) -> Floats:
        raise TypeError("A column in a database has no values to look at.")


def traced(function: Callable[[Floats], Floats], term: Term) -> Term:
    """The function of the term. Raises TypeError or AttributeError if it needs real values."""
    return cast(_Traced, function(cast(Floats, _Traced(term)))).term
