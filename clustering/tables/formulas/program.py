"""A reading's formulas and filters, checked against the columns that they may use."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import quoted
from commensura.clustering.tables.answers.multi_select import option_columns
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.formulas.operations import as_type
from commensura.clustering.tables.formulas.terms import FormulaError, Term, Type
from commensura.clustering.tables.reading.levels import folded
from commensura.clustering.tables.reading.options import ColumnReading, Filter, Reading


@dataclass(frozen=True)
class Program:
    formulas: Mapping[str, Term]  # in order
    filters: Mapping[Filter, Term]

    def needs(self, names: Iterable[str]) -> frozenset[str]:
        """Those columns, and all that they are made from at any remove."""
        needed = set(names)
        for name, term in reversed(list(self.formulas.items())):
            if name in needed:
                needed |= term.columns
        return frozenset(needed)

    @property
    def filtered_by(self) -> frozenset[str]:
        return self.needs(name for term in self.filters.values() for name in term.columns)

    def unknown_levels(self) -> Iterator[tuple[str, str, str]]:
        """Each column, a level sought in it that it lacks, and any near one."""
        waiting = [*self.formulas.values(), *self.filters.values()]
        while waiting:
            term = waiting.pop()
            waiting += term.parts
            if term.operation == "among" and (column := term.parts[0]).operation == "column":
                for level in term.sought:
                    if column.levels and level not in column.levels:
                        near = get_close_matches(level, column.levels, n=1)
                        yield str(column.value), level, near[0] if near else ""


def program_of(columns: Iterable[Column], reading: Reading) -> Program:
    """Only the columns' names, kinds, units and levels matter, so they may have no rows."""
    columns = tuple(columns)
    scope = {each.name: _of_the_file(each, reading.of(each.name)) for each in columns}
    formulas: dict[str, Term] = {}
    for name, (question, separator, option) in option_columns(columns).items():
        formulas[name] = Term("ticked", "number", (scope[question],), (separator, option))
        scope[name] = _of_a_formula(formulas[name], reading.of(name))
    for each in reading.derived:
        _check_name(each.name, scope)
        formulas[each.name] = _checked(each.formula, scope, f"The formula for {each.name}")
        scope[each.name] = _of_a_formula(formulas[each.name], reading.of(each.name))
    filters = {
        each: _checked(each.condition, scope, f"The filter {quoted(each.condition)}", "condition")
        for each in reading.filters
    }
    return Program(formulas, filters)


def _check_name(name: str, taken: Iterable[str]) -> None:
    if name != " ".join(name.split()) or not name.isprintable():
        raise InputError(f"The name {quoted(name)} has stray spaces or hidden marks. Retype it.")
    if name.casefold() in map(str.casefold, taken):
        raise InputError(f"There is a column called {quoted(name)} already. Choose another name.")


def _checked(
    formula: str, scope: dict[str, Term], subject: str, wanted: Type | None = None
) -> Term:
    # SQLGlot is slow to import, and most tables have no formula.
    from commensura.clustering.tables.formulas.checking import checked

    try:
        term = checked(formula, scope)
        return as_type(term, wanted or ("number" if term.type == "gap" else term.type))
    except FormulaError as error:
        span = error.span if error.span[1] else (0, len(formula))
        raise FormulaError(error.problem, span, formula, subject) from None


def _of_the_file(column: Column, asked: ColumnReading) -> Term:
    types: dict[str, Type] = {"numeric": "number", "date": "date"}
    return Term(
        "column",
        types.get(column.kind, "text"),
        value=column.name,
        unit=column.unit if asked.unit is None else asked.unit,
        levels=column.levels,
        is_ordered=column.kind == "ordinal",
        is_exact=asked.spellings == "keep",
    )


def _of_a_formula(term: Term, asked: ColumnReading) -> Term:
    order = [folded(each) for each in asked.order or ()]
    places = {key: at for at, key in enumerate(order)}
    return Term(
        "column",
        "number" if term.type == "condition" else term.type,
        value=asked.column,
        unit=term.unit if asked.unit is None else asked.unit,
        levels=tuple(sorted(term.levels, key=lambda each: places.get(folded(each), len(order)))),
        is_ordered=term.is_ordered or bool(order),
        is_exact=asked.spellings == "keep",
    )
