"""One SELECT that gives a table's rows their segments where the table lives."""

import csv
from dataclasses import dataclass, field
from functools import partial

from sqlglot import exp

from commensura.clustering.base.errors import InputError, check_known
from commensura.clustering.methods.latent_classes import Classes
from commensura.clustering.methods.rules import Gaussians, Prototypes, Split, Tree
from commensura.clustering.models.dialects import DIALECTS
from commensura.clustering.models.model import Clustering, Model
from commensura.clustering.models.preparing import program_for
from commensura.clustering.models.sql_centring import centred_terms
from commensura.clustering.models.sql_classes import answer_of, surprises
from commensura.clustering.models.sql_formulas import Translator, has_id, source_value
from commensura.clustering.models.sql_terms import code_of, coordinates_of, logged, tidied, value_of
from commensura.clustering.models.sql_words import Term, call, cases, double, squared, total
from commensura.clustering.scaling.rulers import RankRuler
from commensura.clustering.tables.leaving_out import ids_left_out

# Past these, databases refuse the query or take minutes to plan it.
MOST_DIMS = 250
MOST_TERMS = 10_000
MOST_PREPARING_LAYERS = 40
# In BigQuery a table's alias hides any column of the same name, so it has one that no column will.
ROWS = exp.to_identifier("commensura_rows")


@dataclass
class _Layers:
    """Named steps. Each layer may use the table's columns and any earlier layer's."""

    layers: dict[int, list[exp.Alias]] = field(default_factory=dict)
    depths: dict[str, int] = field(default_factory=dict)  # of the steps of preparing

    def named(self, depth: int, kind: str, term: Term) -> Term:
        name = f"commensura_{kind}_{sum(map(len, self.layers.values())) + 1}"
        self.layers.setdefault(depth, []).append(
            exp.Alias(this=term, alias=exp.to_identifier(name))
        )
        return exp.column(name)

    def prepared(self, term: Term) -> Term:
        """Names a step of preparing, in the first layer that has all that it uses."""
        if isinstance(term, exp.Column) and not term.this.quoted:
            return term
        used = (each.name for each in term.find_all(exp.Column) if not each.this.quoted)
        depth = max((self.depths[name] + 1 for name in used), default=-MOST_PREPARING_LAYERS)
        if depth >= 0:
            raise InputError(
                "These formulas build on each other too deeply for one query. Use apply."
            )
        named = self.named(depth, "prepared", term)
        self.depths[named.name] = depth
        return named

    def in_order(self) -> list[list[exp.Alias]]:
        return [self.layers[depth] for depth in sorted(self.layers)]


def sql_for(model: Model, table: str, dialect: str) -> str:
    check_known("dialect", dialect, DIALECTS)
    _check_expressible(model, table, dialect)
    steps = _Layers()
    prepared, kept = _prepared(model, steps)
    values = {name: _value(model, name, prepared.get(name), steps) for name in model.inputs}
    segments = [_segment(stage, values, steps) for stage in model.stages]
    segment = call("COALESCE", *segments) if len(segments) > 1 else segments[0]
    if kept:
        segment = cases([(exp.and_(*kept), segment)])
    result = exp.alias_(segment, model.segment_column, quoted=True)
    build = _with_laterals if DIALECTS[dialect].uses_laterals else _nested
    query = build(_table(table), steps.in_order(), result, dialect)
    if dialect == "snowflake":
        _without_log10(query)
    written = query.sql(DIALECTS[dialect].sqlglot, pretty=True, copy=False) + "\n"
    if (longest := DIALECTS[dialect].longest) and (size := len(written.encode())) > longest:
        raise InputError(
            f"This model needs a query of {size:,} bytes, and {DIALECTS[dialect].label} takes "
            f"{longest:,}. Use fewer variables and levels, or use apply."
        )
    return written


def _check_expressible(model: Model, table: str, dialect: str) -> None:
    for stage in model.stages:
        rulers = (each.number.scaler for each in stage.inputs if each.number)
        is_scaled = not isinstance(stage.rule, Classes)
        if is_scaled and any(isinstance(each, RankRuler) for each in rulers):
            raise InputError(
                "SQL cannot give exact ranks without every value of the original table. "
                "Choose another scaler, or use apply."
            )
        if isinstance(stage.rule, Gaussians) and any(each.corners for each in stage.inputs):
            raise InputError(
                "SQL cannot leave an unseen level out of a mixture. Switch the categories off, "
                "or use apply."
            )
        if stage.dims > MOST_DIMS or _terms_in(stage) > MOST_TERMS:
            raise InputError(
                f"This model is too large for one query, at {stage.dims:,} variables and levels "
                f"and {_terms_in(stage):,} terms. Use fewer, or use apply."
            )
    for name in (*model.columns, table, model.segment_column):
        if marks := [mark for mark in ("\0", *DIALECTS[dialect].unquotable) if mark in name]:
            raise InputError(
                f"{DIALECTS[dialect].label} cannot quote the {marks[0]!r} in {name!r}. Rename it."
            )


def _terms_in(stage: Clustering) -> int:
    match stage.rule:
        case Prototypes(points=points):
            return len(points) * stage.dims
        case Gaussians(parts=parts):
            return len(parts) * stage.dims**2
        case Classes(items=items):
            return sum(len(line) for item in items for line in item.log_chances)
    return stage.dims


def _table(name: str) -> exp.Table:
    """Dots part a schema from a table, unless they are inside double quotes."""
    parts = next(csv.reader([" ".join(name.splitlines()).strip()], delimiter="."), [])
    if not (1 <= len(parts) <= 3 and all(parts)):
        raise InputError("Name the table as customers, sales.customers or project.sales.customers.")
    own, *above = (exp.to_identifier(part, quoted=True) for part in reversed(parts))
    places = dict(zip(("db", "catalog"), above, strict=False))
    return exp.Table(this=own, alias=exp.TableAlias(this=ROWS.copy()), **places)


def _without_log10(query: exp.Select) -> None:
    """Snowflake has only LOG(10, x), which is less exact in the other databases."""
    for each in list(query.find_all(exp.Anonymous)):
        if each.name == "LOG10":
            each.set("this", "LOG")
            each.set("expressions", [exp.convert(10), *each.expressions])


def _prepared(model: Model, steps: _Layers) -> tuple[dict[str, Term], list[Term]]:
    """The columns that have codes or come from formulas, and what a row must meet to be kept."""
    reading, program = model.preparation, program_for(model)
    columns = {
        each.column: source_value(each, reading.of(each.column).missing, steps.prepared)
        for each in model.sources
    }
    translator = Translator(columns, steps.prepared)
    for name, term in program.formulas.items():
        columns[name] = translator.column(term)
    chosen = (has_id(name, keys) for name, keys in ids_left_out(reading).items() if keys)
    return columns, [*map(translator.sql, program.filters.values()), *map(exp.not_, chosen)]


def _value(model: Model, name: str, prepared: Term | None, steps: _Layers) -> Term:
    source = model.inputs[name]
    if prepared and not source.levels:
        return prepared
    column = prepared or exp.column(name, quoted=True)
    value = steps.named(0, "value", value_of(source, column))
    if not source.levels:
        return value
    return steps.named(2, "level", code_of(source, value, steps.named(1, "text", tidied(value))))


def _segment(stage: Clustering, values: dict[str, Term], steps: _Layers) -> Term:
    """NULL for a row that this stage leaves out or passes on."""
    left_out = [exp.and_(*(values[each.column].is_(exp.null()) for each in stage.inputs))]
    stage, values = _centred(stage, values, steps)
    for each in stage.inputs:
        if each.number and (exclude := each.number.exclude):
            gap = logged(each, values[each.column]) - double(exclude[0])
            left_out.append(call("ABS", gap) > double(exclude[1]))
    numbers = [exp.convert(n) if n else exp.cast(exp.null(), "int") for n in stage.segments]
    if isinstance(rule := stage.rule, Classes):
        answers = [
            steps.named(4, "answer", answer_of(each, item, values[each.column]))
            for each, item in zip(stage.inputs, rule.items, strict=True)
        ]
        chosen = _least(surprises(rule, answers), numbers[: rule.labels_used], steps)
    else:
        chosen = _by_coordinates(stage, rule, values, numbers, steps)
    return cases([(exp.or_(*left_out), exp.null())], chosen)


def _centred(
    stage: Clustering, values: dict[str, Term], steps: _Layers
) -> tuple[Clustering, dict[str, Term]]:
    """A centred answer is a number from here on, even if it was given in words."""
    centred: dict[str, Term] = {}
    for centring in stage.centrings:
        centred |= centred_terms(centring, values, partial(steps.named, 3, "answers"))
    inputs = tuple(
        each.model_copy(update={"levels": None}) if each.column in centred else each
        for each in stage.inputs
    )
    return stage.model_copy(update={"inputs": inputs}), values | centred


def _by_coordinates(
    stage: Clustering,
    rule: Prototypes | Gaussians | Tree,
    values: dict[str, Term],
    numbers: list[Term],
    steps: _Layers,
) -> Term:
    lines, weights, can_lack = list[Term](), list[float](), list[bool]()
    for each in stage.inputs:
        own = [steps.named(4, "scaled", line) for line in coordinates_of(each, values[each.column])]
        lines, weights = lines + own, weights + [each.weight] * len(own)
        can_lack += [bool(each.corners)] * len(own)

    def follow(node: Split | int) -> Term:
        if isinstance(node, int):
            return numbers[node].copy()
        goes_low = call("COALESCE", lines[node.dim], double(0)) <= double(node.threshold)
        return cases([(goes_low, follow(node.low))], follow(node.high))

    if isinstance(rule, Prototypes):
        costs = [_distance(lines, weights, can_lack, point) for point in rule.points]
        return _least(costs, [numbers[label].copy() for label in rule.labels], steps)
    if isinstance(rule, Gaussians):
        costs = [
            _surprise(lines, part.mean, part.whitener) - double(part.offset) for part in rule.parts
        ]
        return _least(costs, numbers[: len(costs)], steps)
    return follow(rule.root)


def _distance(
    lines: list[Term], weights: list[float], can_lack: list[bool], point: tuple[float, ...]
) -> Term:
    terms = []
    for line, weight, lacks, at in zip(lines, weights, can_lack, point, strict=True):
        step = line - double(at)
        term = squared(step if weight == 1 else double(weight) * step)
        terms.append(call("COALESCE", term, double(0)) if lacks else term)
    return total(terms)


def _surprise(
    lines: list[Term], mean: tuple[float, ...], whitener: tuple[tuple[float, ...], ...]
) -> Term:
    sums = (
        total(
            [
                double(0),
                *(
                    double(by) * (line - double(at))
                    for by, line, at in zip(row, lines, mean, strict=True)
                    if by
                ),
            ]
        )
        for row in whitener
    )
    return total(call("POWER", each, exp.convert(2)) for each in sums) * double(0.5)


def _least(costs: list[Term], results: list[Term], steps: _Layers) -> Term:
    """Of equals, the first."""
    if len(costs) == 1:
        return results[0]
    named = [steps.named(5, "distance", cost) for cost in costs]
    return cases(zip(named, results, strict=True), of=call("LEAST", *named))


def _nested(
    table: exp.Table, layers: list[list[exp.Alias]], result: Term, dialect: str
) -> exp.Select:
    source: Term = table
    for depth, layer in enumerate(layers, 1):
        source = (
            exp.select(exp.Star(), *layer, copy=False)
            .from_(source, copy=False)
            .subquery(f"step_{depth}", copy=False)
        )
    helpers = [exp.column(each.alias) for layer in layers for each in layer]
    return exp.select(exp.Star(except_=helpers), result, copy=False).from_(source, copy=False)


def _with_laterals(
    table: exp.Table, layers: list[list[exp.Alias]], result: Term, dialect: str
) -> exp.Select:
    """For the dialects that cannot say “every column but these”."""
    query = exp.select(exp.Column(this=exp.Star(), table=ROWS.copy()), result, copy=False).from_(
        table
    )
    for depth, layer in enumerate(layers, 1):
        inner = exp.select(*layer, copy=False)
        if dialect == "postgres":
            # Or PostgreSQL would work each step out again wherever it is used.
            inner = inner.offset(0, copy=False)
        lateral = exp.Lateral(
            this=inner.subquery(copy=False),
            alias=exp.TableAlias(this=exp.to_identifier(f"step_{depth}")),
        )
        query.append("joins", exp.Join(this=lateral, kind="CROSS"))
    return query
