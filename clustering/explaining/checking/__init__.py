"""The check of the data: what looks wrong in the variables in use, worst first, with its cures."""

from dataclasses import dataclass, replace

import numpy as np

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.explaining.checking.concern import FEWEST_ROWS, Concern
from commensura.clustering.explaining.checking.copies import copied_rows, copies_concern
from commensura.clustering.explaining.checking.far_out import far_concern, far_ends
from commensura.clustering.explaining.checking.no_answer import codes_concern, likely_codes
from commensura.clustering.explaining.checking.straight_lines import straight_line_concerns
from commensura.clustering.explaining.checking.tails import tail_share, tails_concern
from commensura.clustering.explaining.checking.twins import Overlap, overlap_concern, overlaps_among
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.space import Space
from commensura.clustering.results.study import Study
from commensura.clustering.scaling.outliers import signed_log
from commensura.clustering.tables.column import Column

DOING = "Checking the data"


@dataclass(frozen=True)
class Check:
    """What the passes over the rows found. No weight changes it, only the order."""

    copies: Concern | None = None
    # With each variable that it bears on. Its bearing is still a share of that variable's.
    of_columns: tuple[tuple[Concern, tuple[str, ...]], ...] = ()
    tails: tuple[tuple[str, float], ...] = ()
    overlaps: tuple[Overlap, ...] = ()

    def ranked(self, space: Space, recipe: Recipe) -> list[Concern]:
        table, shares = space.table, space.shares(recipe)
        concerns = [
            self.copies,
            *(
                replace(each, bearing=each.bearing * sum(shares[name] for name in variables))
                for each, variables in self.of_columns
            ),
            *(overlap_concern(table, each, recipe, shares) for each in self.overlaps),
            tails_concern(dict(self.tails), shares) if self.tails else None,
        ]
        return sorted(filter(None, concerns), key=lambda each: -each.bearing)


def check_job(study: Study, recipe: Recipe) -> Job[Check]:
    return study.jobs.get(_checking, study, recipe.geometry(), light=True)


def concerns_of(study: Study, recipe: Recipe) -> list[Concern]:
    return check_job(study, recipe).result().ranked(study.space(recipe), recipe)


def concerns_on_opening(study: Study) -> list[Concern]:
    """Under the default recipe. A table that has none has nothing to check."""
    try:
        return concerns_of(study, study.default_recipe())
    except InputError:
        return []


def _checking(study: Study, geometry: Recipe) -> Steps[Check]:
    # Lines of transactions repeat, and have long tails, by nature.
    if study.repeated_customers:
        return Check()
    table, space = study.table, study.space(geometry)
    # A code is cured in the file's own column, so a formula's sources are looked at too.
    bears_on: dict[str, tuple[str, ...]] = {}
    for variable in space.scales:
        for name in (*sorted(table.sources_of(variable)), variable):
            bears_on[name] = (*bears_on.get(name, ()), variable)
    of_columns, tails = list[tuple[Concern, tuple[str, ...]]](), {}
    for done, (name, variables) in enumerate(bears_on.items()):
        yield Progress(DOING, done, len(bears_on) + 1)
        if any(name in reached for _, reached in of_columns):
            # It is made from a column with codes, which would be told again as far-out values.
            continue
        concerns, tails[name] = _in_column(space, table[name])
        of_columns += [(each, variables if each.kind == "codes" else (name,)) for each in concerns]
    yield Progress(DOING, len(bears_on), len(bears_on) + 1)
    copied = None if table.reading.drop_repeats else copied_rows(table.as_read)
    # One wild row can make any two columns look alike.
    wild = {name for _, variables in of_columns for name in variables}
    sound = [each for each in table.require(space.scales) if each.name not in wild]
    return Check(
        None if copied is None else copies_concern(table, copied),
        (*of_columns, *straight_line_concerns(space)),
        tuple((name, share) for name, share in tails.items() if share),
        tuple(overlaps_among([c for c in sound if not c.is_category or c.is_two_valued])),
    )


def _in_column(space: Space, column: Column) -> tuple[list[Concern], float]:
    """Its concerns, and its tail's share. Each test leaves out what the one before has found."""
    if column.kind not in ("numeric", "date") or len(column.present) < FEWEST_ROWS:
        return [], 0.0
    values, concerns = np.sort(column.present), []
    if column.kind == "numeric" and column.name in space.table.as_read:
        codes, values = likely_codes(values)
        if len(codes):
            concerns.append(codes_concern(column, codes, values))
    if space.is_centred(column.name):
        # Its own far values and tail are not those that the distance sees.
        return concerns, 0.0
    variable = space.geometry.variable(column.name)
    if not variable.on or variable.outliers != "keep" or len(values) < FEWEST_ROWS:
        return concerns, 0.0
    ends = [] if concerns else far_ends(values)
    if variable.log and ends:
        still_far = {end.is_high for end in far_ends(signed_log(values))}
        ends = [end for end in ends if end.is_high in still_far]
    for end in ends:
        concerns.append(far_concern(space, column, end))
        values = values[: -end.count] if end.is_high else values[end.count :]
    # Ranks have no tail.
    can_log = column.kind == "numeric" and not variable.log and space.geometry.scaler != "rank"
    return concerns, tail_share(values) if can_log else 0.0
