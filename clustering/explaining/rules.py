"""Short rules that describe the segments, and how often they are right."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Flags, Floats
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.row_order import among, sample_of
from commensura.clustering.base.wording import listed
from commensura.clustering.methods.rules import Split, Tree
from commensura.clustering.methods.tree import grow
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.space import Space
from commensura.clustering.results.study import Study
from commensura.clustering.scaling.scales import CategoryScale
from commensura.clustering.tables.column import GAP_LABEL

FITTED_ROWS = 50_000
LEAVES_A_SEGMENT = 2
SMALLEST_LEAF = 0.002

# Each split on the way to a leaf, and whether the way goes low.
Path = tuple[tuple[Split, bool], ...]


@dataclass(frozen=True)
class Rule:
    segment: int
    conditions: tuple[str, ...]
    covered: int
    right: int
    # Those two, by case weight.
    covered_mass: float
    right_mass: float

    @property
    def accuracy(self) -> float:
        return self.right_mass / self.covered_mass


def rules_job(study: Study, now: Segmentation, without: tuple[int, ...] = ()) -> Job[list[Rule]]:
    """The segments in `without` have no part in any rule, so no condition marks them off."""
    return study.jobs.get(_rules, study, now.recipe.essentials(), now.numbers, without, light=True)


def short_tree(now: Segmentation, counted: Flags, most_rows: int) -> tuple[Tree, Floats, Floats]:
    """Grown on a sample of the rows counted. Beside it, their counts and their case weights.

    Both are by [leaf, group].
    """
    problem, labels, k = now.space.problem, now.partition.labels, len(now.numbers)
    tree = now.partition.rule
    if not isinstance(tree, Tree) or now.partition.aside or not counted.all():
        rows = sample_of(among(problem.order, counted), most_rows, problem.seed)
        depth = max(3, math.ceil(math.log2(k)) + 1)
        tree = grow(
            problem, rows, np.eye(k)[labels[rows]], LEAVES_A_SEGMENT * k, SMALLEST_LEAF, depth
        )
    leaves = tree.label(problem.coordinates, now.weights).astype(np.intp)
    cells, weights = (leaves * k + labels)[counted], weighted.take(problem.case_weights, counted)
    counts = weighted.bincount(cells, None, 256 * k)
    masses = counts if weights is None else weighted.bincount(cells, weights, 256 * k)
    return tree, counts.reshape(-1, k), masses.reshape(-1, k)


def _rules(
    study: Study, recipe: Recipe, numbers: tuple[int, ...], without: tuple[int, ...]
) -> Steps[list[Rule]]:
    yield Progress("Looking for rules", 0, 2)
    now = study.segment(recipe, numbers)
    counted = np.isin(numbers, without, invert=True)[now.partition.labels]
    if not counted.any():
        return []
    tree, counts, masses = short_tree(now, counted, FITTED_ROWS)
    yield Progress("Looking for rules", 1, 2)
    values = cache(lambda name: now.space.measured[name].values[now.space.assigned][counted])
    bound = cache(lambda split: _bound(now.space, split, counted))
    found = []
    for path, leaves in _leaves(tree.root, (), masses):
        held, mass = counts[leaves].sum(axis=0), masses[leaves].sum(axis=0)
        conditions = tuple(
            _condition(now.space, name, steps, values(name), bound)
            + _gaps_too(now.space, name, steps, values(name))
            for name, steps in _by_variable(now.space, path).items()
        )
        group = mass.argmax()
        plain = int(held.sum()), int(held[group])
        found.append(
            Rule(numbers[group], conditions, *plain, float(mass.sum()), float(mass[group]))
        )
    return sorted(found, key=lambda each: (each.segment, -each.covered_mass))


def _leaves(node: Split | int, path: Path, masses: Floats) -> Iterator[tuple[Path, list[int]]]:
    """A split whose sides all point to one segment says nothing, so its leaves are joined."""
    if isinstance(node, int):
        yield path, [node]
        return
    below = [
        *_leaves(node.low, (*path, (node, True)), masses),
        *_leaves(node.high, (*path, (node, False)), masses),
    ]
    if len({int(masses[leaves].sum(axis=0).argmax()) for _, leaves in below}) == 1:
        below = [(path, [leaf for _, leaves in below for leaf in leaves])]
    yield from below


def _by_variable(space: Space, path: Path) -> dict[str, Path]:
    steps: dict[str, Path] = {}
    for step in path:
        name = space.variable_at[step[0].dim]
        steps[name] = (*steps.get(name, ()), step)
    return steps


def _condition(
    space: Space, name: str, steps: Path, values: Floats, bound: Callable[[Split], float]
) -> str:
    column, scale = space.measured[name], space.scales[name]
    if column.levels:
        is_category = isinstance(scale, CategoryScale)
        codes = np.unique(values if is_category else values[~np.isnan(values)])
        places, allowed = scale.coordinates(codes), np.ones(len(codes), bool)
        for split, is_low in steps:
            allowed &= (places[split.dim - space.dims[name].start] <= split.threshold) == is_low
        is_shorter = 2 * allowed.sum() <= len(allowed)
        levels = [
            GAP_LABEL if np.isnan(code) else column.levels[int(code)]
            for code in codes[allowed == is_shorter]
        ]
        return f"{column.shown} is {'' if is_shorter else 'not '}{listed(levels, 6, 'or')}"
    over = [bound(split) for split, is_low in steps if not is_low]
    up_to = [bound(split) for split, is_low in steps if is_low]
    if up_to and min(up_to) == np.nanmin(values):
        return f"{column.shown} is {column.text(min(up_to), 15)}"
    more, less = ("after", "up to") if column.kind == "date" else ("over", "up to")
    parts = [f"{more} {column.text(max(over), 15)}"] if over else []
    parts += [f"{less} {column.text(min(up_to), 15)}"] if up_to else []
    return f"{column.shown} {' and '.join(parts)}"


def _gaps_too(space: Space, name: str, steps: Path, values: Floats) -> str:
    """A gap in a number takes the median, so it passes whatever that does."""
    scale = space.scales[name]
    if isinstance(scale, CategoryScale) or not np.isnan(values).any():
        return ""
    filled = scale.coordinates(np.array([np.nan])).item()
    passes = all((filled <= split.threshold) == is_low for split, is_low in steps)
    return ", or blank" if passes else ""


def _bound(space: Space, split: Split, counted: Flags) -> float:
    """The roundest value in original units that parts the rows as the split does."""
    name = space.variable_at[split.dim]
    values, is_low = (
        space.measured[name].values[space.assigned],
        space.coordinates[split.dim] <= split.threshold,
    )
    low = float(np.nanmax(values[counted & is_low], initial=-np.inf))
    high = float(np.nanmin(values[counted & ~is_low], initial=np.inf))
    if not math.isfinite(high - low):
        return low if math.isfinite(low) else high - 1
    steps = (
        10.0**power
        for power in range(
            math.ceil(math.log10(high - low)) + 2, math.floor(math.log10(high - low)) - 2, -1
        )
    )
    rounded = (float(f"{math.ceil(low / step) * step:.15g}") for step in steps)
    return next((each for each in rounded if low <= each < high), low)
