"""Works a Term out for every row. Each value is a float, and NaN is a gap."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.limits import LARGEST_NUMBER
from commensura.clustering.tables.answers.multi_select import are_ticked
from commensura.clustering.tables.formulas.terms import (
    END_OF_DAYS,
    FIRST_DAY,
    SMALLEST_NUMBER,
    Term,
)
from commensura.clustering.tables.missing import looked_up
from commensura.clustering.tables.reading.levels import folded

# Rows at a time, so that the temporary arrays stay in the processor's cache.
STEP = 32_768


@dataclass(frozen=True, eq=False)
class Values:
    numbers: Floats  # numbers, days since 1970, 0 and 1, or positions in `spellings`
    spellings: tuple[str, ...] = ()


def evaluated(term: Term, columns: Mapping[str, Values], rows: int) -> Values:
    evaluator, found = _Evaluator(columns), np.empty(rows)
    with np.errstate(all="ignore"):
        work = evaluator.plan(term)
        for start in range(0, rows, STEP):
            some = slice(start, start + STEP)
            # Adding 0 turns -0 into 0.
            found[some] = _bounded(work(some)) + 0.0
    return Values(found, tuple(evaluator.positions) if term.type == "text" else ())


def _bounded(values: Any) -> Any:
    sizes = np.abs(values)
    return np.where(sizes > LARGEST_NUMBER, np.nan, np.where(sizes < SMALLEST_NUMBER, 0, values))


def _unless_gap(result: Any, *given: Any) -> Any:
    return np.where(np.isnan(reduce(np.add, given)), np.nan, result)


def _comparison(compare: np.ufunc) -> Callable[[Any, Any], Any]:
    return lambda left, right: _unless_gap(compare(left, right), left, right)


def _either(decisive: int) -> Callable[[Any, Any], Any]:
    """As in SQL, one false part settles AND, and one true part OR, even beside a gap."""
    return lambda left, right: np.where(
        (left == decisive) | (right == decisive), decisive, np.maximum(left, right)
    )


def _calendar(part: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def of(days: Any) -> Any:
        dates = np.floor(np.nan_to_num(days)).astype(np.int64).astype("datetime64[D]")
        return _unless_gap(part(dates).astype(np.int64), days)

    return of


def _case(*parts: Any) -> Any:
    tests, (*results, otherwise) = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    for test, result in zip(reversed(tests), reversed(results), strict=True):
        otherwise = np.where(test == 1, result, otherwise)
    return otherwise


def _rounded(values: Any, factor: float) -> Any:
    """Halves go away from zero."""
    return np.sign(values) * np.floor(np.abs(values) * factor + 0.5) / factor


def _answered(parts: tuple[Any, ...]) -> Any:
    return sum(~np.isnan(each) for each in parts)


def _mean(*parts: Any) -> Any:
    """Of those that are not gaps."""
    return _bounded(np.divide(sum(map(np.nan_to_num, parts)), _answered(parts)))


def same_answer(*parts: Any) -> Any:
    """1 where over half of them are answered, and all alike. It is never a gap."""
    are_alike = reduce(np.fmin, parts) == reduce(np.fmax, parts)
    return (are_alike & (2 * _answered(parts) > len(parts))).astype(np.float64)


# These take any number of parts, two at a time.
FOLDS: dict[str, Callable[[Any, Any], Any]] = {
    "sum": np.add,
    "least": np.minimum,
    "greatest": np.maximum,
    "and": _either(0),
    "or": _either(1),
    "coalesce": lambda first, second: np.where(np.isnan(first), second, first),
}
OPERATIONS: dict[str, Callable[..., Any]] = {
    "negate": np.negative,
    "product": lambda left, right: _bounded(left * right),
    "quotient": lambda top, bottom: _bounded(np.divide(top, bottom)),
    "power": lambda base, power: _unless_gap(_bounded(np.power(base, power)), base, power),
    "exp": lambda values: _bounded(np.exp(values)),
    "ln": lambda values: _bounded(np.log(values)),
    "log10": lambda values: _bounded(np.log10(values)),
    "sqrt": np.sqrt,
    "abs": np.abs,
    "floor": np.floor,
    "ceil": np.ceil,
    "shift": lambda days: np.where((days >= FIRST_DAY) & (days < END_OF_DAYS), days, np.nan),
    "year": _calendar(lambda dates: dates.astype("datetime64[Y]") + 1970),
    "month": _calendar(lambda d: d.astype("datetime64[M]") - d.astype("datetime64[Y]") + 1),
    "day": _calendar(lambda dates: dates - dates.astype("datetime64[M]") + 1),
    "count": lambda truth: truth,
    "not": lambda truth: 1 - truth,
    "is_gap": lambda values: np.isnan(values).astype(np.float64),
    "case": _case,
    "mean": _mean,
    "same_answer": same_answer,
    "=": _comparison(np.equal),
    "<>": _comparison(np.not_equal),
    "<": _comparison(np.less),
    "<=": _comparison(np.less_equal),
    ">": _comparison(np.greater),
    ">=": _comparison(np.greater_equal),
}


@dataclass
class _Evaluator:
    columns: Mapping[str, Values]
    positions: dict[str, int] = field(default_factory=dict)  # of every spelling met so far

    def plan(self, term: Term) -> Callable[[slice], Any]:
        """A function from some rows to their values. Text is looked at here, once a spelling."""
        operation, parts = term.operation, list(map(self.plan, term.parts))
        if operation == "column":
            column = self.columns[str(term.value)]
            if term.type != "text":
                return lambda rows: column.numbers[rows]
            shared = self._positions_of(column.spellings)
            return lambda rows: looked_up(shared, column.numbers[rows])
        if operation == "constant":
            value = self._positions_of([term.value])[0] if term.levels else term.number
            return lambda rows: np.float64(np.nan if value is None else value)
        if operation in ("among", "same", "score"):
            return self._matching(term, parts)
        if operation == "ticked":
            ticks = np.append(are_ticked(list(self.positions), *term.sought), 0.0)
            return lambda rows: looked_up(ticks, parts[0](rows))
        if operation == "round":
            return lambda rows: _rounded(parts[0](rows), float(str(term.value)))
        if operation in FOLDS:
            return lambda rows: reduce(FOLDS[operation], (part(rows) for part in parts))
        return lambda rows: OPERATIONS[operation](*(part(rows) for part in parts))

    def _positions_of(self, spellings: Iterable[object]) -> Floats:
        found = [self.positions.setdefault(str(each), len(self.positions)) for each in spellings]
        return np.array([*found, np.nan])

    def _matching(self, term: Term, parts: list[Callable[[slice], Any]]) -> Callable[[slice], Any]:
        key = str if all(each.is_exact for each in term.parts) else folded
        keys = list(map(key, self.positions))
        if term.operation == "among":
            sought = set(map(key, term.sought))
            answers = np.array([*(each in sought for each in keys), np.nan])
            return lambda rows: looked_up(answers, parts[0](rows))
        if term.operation == "score":
            places = {key(level): at for at, level in enumerate(term.sought, 1)}
            scores = np.array([*(places.get(each, np.nan) for each in keys), np.nan])
            return lambda rows: looked_up(scores, parts[0](rows))
        one_of_each = {each: at for at, each in enumerate(keys)}
        merged = np.array([*map(one_of_each.get, keys), np.nan])
        return lambda rows: OPERATIONS["="](*(looked_up(merged, part(rows)) for part in parts))
