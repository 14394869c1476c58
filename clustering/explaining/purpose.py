"""What the segments are for: an outcome that they tell apart, and a value that they share out."""

import hashlib
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices, Labels, in_steps
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job, Progress, Steps, Waiter
from commensura.clustering.base.limits import MOST_SEGMENTS
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.explaining.outcome import tree_explained_job
from commensura.clustering.recipes.analysis import Analysis, Claim
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.aims import outcome_of, outcome_values
from commensura.clustering.results.segmentation import UNASSIGNED, Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.tables.table import Table

Z_95 = 1.959964


@dataclass(frozen=True)
class Totals:
    """Of one column's present values, by segment number. Rows with no segment are left out."""

    masses: Floats  # the counts, by case weight
    sums: Floats
    squares: Floats
    effective: Floats  # Kish's sizes
    weighted_rows: tuple[Floats, Indices, Floats] | None  # values, segments and case weights

    @classmethod
    def of(cls, values: Floats, segments: Labels, case_weights: CaseWeights = None) -> "Totals":
        groups = np.where(np.isnan(values), UNASSIGNED, segments).astype(np.intp)

        def summed(parts: Floats | None) -> Floats:
            totals = weighted.bincount(groups, parts, MOST_SEGMENTS + 1)
            totals[UNASSIGNED] = 0
            return totals

        masses = summed(case_weights)
        if case_weights is None:
            return cls(masses, summed(values), summed(values**2), masses, None)
        parts = case_weights * values
        effective = masses**2 / np.where(masses, summed(case_weights**2), 1)
        rows = values, groups, case_weights
        return cls(masses, summed(parts), summed(parts * values), effective.round(9), rows)

    @property
    def within(self) -> Floats:
        """Squares about each segment's own mean."""
        return np.maximum(0, self.squares - self.sums**2 / np.where(self.masses, self.masses, 1))

    @property
    def explained(self) -> float:
        """Each row is held out in turn, and guessed to be at the mean of its segment's others.

        A row alone in its segment is guessed to be at the mean of all the others.
        """
        if self.weighted_rows:
            return self._explained_row_by_row(*self.weighted_rows)
        rows, counts = self.masses.sum(), self.masses
        if rows < 2:
            return 0.0
        mean, held_out = self.sums.sum() / rows, (rows / (rows - 1)) ** 2
        blind = held_out * (self.squares.sum() - rows * mean**2)
        shared = (counts / np.maximum(counts - 1, 1)) ** 2 * self.within
        alone = held_out * (self.sums - mean) ** 2
        error = shared[counts > 1].sum() + alone[counts == 1].sum()
        return float(1 - error / blind) if blind > 0 else 0.0

    def _explained_row_by_row(self, values: Floats, groups: Indices, weights: Floats) -> float:
        """A row is held out with all of its weight, so the totals alone cannot say."""
        if self.effective.sum() <= 1:
            return 0.0
        mass, total = self.masses.sum(), self.sums.sum()
        # A row alone is guessed from everyone, and one with no segment adds nothing.
        is_shared, is_counted = self.effective > 1, self.masses > 0
        masses = np.where(is_shared, self.masses, mass)
        sums = np.where(is_shared, self.sums, total)
        errors = np.zeros(2)
        for step in in_steps(1, len(values)):
            own, weight, group = values[step], weights[step], groups[step]
            if not (kept := is_counted.take(group)).all():
                own, weight, group = own[kept], weight[kept], group[kept]
            guesses = (masses.take(group), sums.take(group)), (mass, total)
            errors += [(weight * ((own * m - s) / (m - weight)) ** 2).sum() for m, s in guesses]
        return float(1 - errors[0] / errors[1]) if errors[1] > 0 else 0.0


@dataclass(frozen=True)
class OutcomeFigures:
    column: str
    is_share: bool  # of yes
    yes: str  # the level that counts as yes, if the column has levels
    everyone: float
    # By segment number. A mean takes one known outcome, and an interval two.
    means: dict[int, float]
    intervals: dict[int, tuple[float, float]]  # 95%
    explained: float  # on held-out rows. Below zero is worse than guessing the mean.

    def index(self, segment: int) -> float | None:
        """Everyone is 100. It means nothing unless everyone's mean is above zero."""
        is_known = segment in self.means and self.everyone > 0
        return 100 * self.means[segment] / self.everyone if is_known else None


@dataclass(frozen=True)
class ValueFigures:
    column: str
    totals: dict[int, float]  # by segment number
    shares: dict[int, float]  # of the total over everyone who has a segment


def outcome_figures(study: Study, now: Segmentation, column: str) -> OutcomeFigures:
    figures = outcome_means(now, column)
    if now.recipe.outcome != column:
        return figures
    return replace(figures, explained=_by_a_tree(study, now.recipe, Job.result))


def outcome_means(now: Segmentation, column: str) -> OutcomeFigures:
    """One pass over the rows, so that it can follow a drag.

    Its `explained` is fair only to segments that have never seen the outcome.
    """
    table = now.space.table
    values, yes = outcome_values(table[column])
    is_share = table[column].is_two_valued
    # Centred, or the squares of large numbers would lose their differences.
    origin = 0.0 if is_share else float(table[column].present[0])
    totals = Totals.of(values - origin if origin else values, now.segments, table.case_weights)
    known = [number for number in now.sizes if totals.masses[number]]
    means = {number: origin + totals.sums[number] / totals.masses[number] for number in known}
    intervals = {
        number: _wilson(means[number], totals.effective[number])
        if is_share
        else _student(
            means[number], totals.within[number] / totals.masses[number], totals.effective[number]
        )
        for number in known
        if totals.effective[number] > 1
    }
    return OutcomeFigures(
        column,
        is_share,
        yes,
        origin + float(totals.sums.sum() / (totals.masses.sum() or 1)),
        {number: float(mean) for number, mean in means.items()},
        intervals,
        totals.explained,
    )


def explained_share(
    study: Study, analysis: Analysis, result: Segmentation, wait: Waiter = Job.result
) -> float:
    """Of the outcome, on held-out rows. It is kept, so a baseline costs a drag nothing."""
    share = explained_if_seen(study, analysis, result.recipe, wait)
    if share is not None:
        return share
    recipe, column = result.recipe.essentials(), outcome_of(analysis)
    return study.jobs.get(_unseen, study, recipe, column, light=True).result()


def explained_if_seen(
    study: Study, analysis: Analysis, recipe: Recipe, wait: Waiter = Job.result
) -> float | None:
    """For a tree or learned weights, which had to be found again without each held-out row."""
    column, claim = outcome_of(analysis), analysis.learned
    if recipe.outcome == column:
        return _by_a_tree(study, recipe, wait)
    if claim and claim == claim_for(recipe, study.table, column, claim.explained):
        return claim.explained
    return None


def claim_for(recipe: Recipe, table: Table, outcome: str, explained: float) -> Claim:
    present = table[outcome].present
    values = f"{outcome} {len(present)} {present.sum():.9g}"
    if table.case_weights is not None:
        values += f" by {table.reading.case_weight} {table.case_weights.max():.9g}"
    segments = recipe.essentials().model_dump_json(exclude={"equals_by_row"})
    about = hashlib.sha256(f"{segments} {values}".encode())
    return Claim(about=about.hexdigest()[:16], explained=explained)


def _by_a_tree(study: Study, recipe: Recipe, wait: Waiter) -> float:
    try:
        return wait(tree_explained_job(study, recipe)).directed
    except InputError:
        # With too few rows to hold any out, nothing can be claimed.
        return 0.0


def _unseen(study: Study, recipe: Recipe, column: str) -> Steps[float]:
    yield Progress("Testing on held-out rows")
    return outcome_means(study.segment(recipe), column).explained


def value_figures(now: Segmentation, column: str) -> ValueFigures:
    table = now.space.table
    values = table[column].values
    if table.case_weights is not None:
        values = values * table.case_weights
    sums = np.bincount(now.segments, np.where(np.isnan(values), 0, values), MOST_SEGMENTS + 1)
    totals = {number: float(sums[number]) for number in now.sizes}
    whole = sum(totals.values()) or 1.0
    return ValueFigures(column, totals, {number: each / whole for number, each in totals.items()})


def _wilson(share: float, rows: float) -> tuple[float, float]:
    pull = Z_95**2 / rows
    middle = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return max(0.0, float(middle - reach)), min(1.0, float(middle + reach))


def _student(mean: float, variance: float, rows: float) -> tuple[float, float]:
    reach = _t_95(rows - 1) * np.sqrt(variance / (rows - 1))
    return float(mean - reach), float(mean + reach)


@lru_cache(maxsize=4096)
def _t_95(freedom: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975))
