"""Finds the scales in a battery of questions, and which of their items run the other way."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.jobs import Progress, Steps
from commensura.clustering.base.row_order import sample_along
from commensura.clustering.base.wording import shortened
from commensura.clustering.explaining.agreeing import ratings
from commensura.clustering.explaining.grouping import name_for, stem_of
from commensura.clustering.results.rating_scales import RatingScale
from commensura.clustering.results.study import Study
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table

FEWEST_ITEMS, FEWEST_ROWS, MOST_ROWS = 3, 30, 5000
FEWEST_OTHERS = 6
LEAST_ALPHA = 0.5
# An item's correlation with its scale's component: to belong without a name, and to be flipped.
BELONGS, RUNS_AGAINST = 0.3, -0.1
# Parts whose scores all correlate this much are one scale, split by the wording of its items.
ONE_SCALE = 0.5
LONGEST_NAME = 24
TURNS = 50


@dataclass(frozen=True)
class FoundScale:
    scale: RatingScale
    alpha: float  # Cronbach's, of the standardised items


@dataclass(frozen=True, eq=False)
class _Items:
    columns: tuple[Column, ...]
    correlations: Floats
    rows: int

    def at(self, places: Sequence[int]) -> "_Items":
        columns = tuple(self.columns[at] for at in places)
        return _Items(columns, self.correlations[np.ix_(places, places)], self.rows)

    def apart_from_habit(self, battery: "_Items") -> "_Items":
        """With the mean of the battery's other answers held fixed.

        A habit of agreeing can make even opposite statements go together.
        """
        others = np.array([each not in self.columns for each in battery.columns], np.float64)
        if others.sum() < FEWEST_OTHERS:
            return self
        with_others = battery.correlations @ others
        shared = with_others[others == 0]
        left = self.correlations - np.outer(shared, shared) / (others @ with_others or 1.0)
        spreads = np.sqrt(np.diag(left).clip(1e-12))
        return _Items(self.columns, left / np.outer(spreads, spreads), self.rows)

    def alpha(self, signs: Floats) -> float:
        count = len(signs)
        return count / (count - 1) * (1 - count / float(signs @ self.correlations @ signs))

    def loadings(self) -> Floats:
        """(items, components), for the components that are larger than noise gives."""
        variances, vectors = np.linalg.eigh(self.correlations)
        is_real = variances > (1 + np.sqrt(len(self.columns) / self.rows)) ** 2
        return np.asarray(vectors[:, is_real] * np.sqrt(variances[is_real]))[:, ::-1]


def suggested_scales(table: Table) -> list[FoundScale]:
    """Among the questions that no formula uses yet."""
    used = {source for each in table.columns for source in table.sources_of(each.name)}
    taken = {text.casefold() for each in table.columns for text in (each.name, each.shown)}
    found = []
    for battery in ratings(table) if table.rows >= FEWEST_ROWS else ():
        free = [each for each in battery if each.name not in used]
        if len(free) < FEWEST_ITEMS:
            continue
        whole = _correlated(free)
        for stem, items in _families(whole):
            if scale := _keyed(items, whole, stem, taken):
                found.append(scale)
                taken.add(scale.scale.name.casefold())
    return found


def scales_on_offer(study: Study) -> list[FoundScale]:
    """No recipe changes them, so a drag finds them ready."""
    return study.jobs.get(_finding, study, light=True).result()


def _finding(study: Study) -> Steps[list[FoundScale]]:
    yield Progress("Looking for scales", 0, 1)
    return suggested_scales(study.table)


def _correlated(columns: Sequence[Column]) -> _Items:
    rows = sample_along([each.values for each in columns], MOST_ROWS)
    answers = np.ma.masked_invalid([each.values[rows] for each in columns])
    lines = (answers - answers.mean(axis=1, keepdims=True)).filled(0)
    lengths = np.linalg.norm(lines, axis=1, keepdims=True)
    lines /= np.where(lengths, lengths, 1)
    return _Items(tuple(columns), lines @ lines.T, len(rows))


def _families(items: _Items) -> Iterator[tuple[str, _Items]]:
    """Each with the stem of its names, or "". Where names part the items, they are believed."""
    by_stem = defaultdict(list)
    for at, column in enumerate(items.columns):
        by_stem[stem_of(column)].append(at)
    named = {stem: at for stem, at in by_stem.items() if stem and len(at) >= FEWEST_ITEMS}
    if len(named) > 1:
        yield from ((stem, items.at(places)) for stem, places in named.items())
        rest = [at for stem, places in by_stem.items() if stem not in named for at in places]
        if len(rest) >= FEWEST_ITEMS:
            yield from (("", each) for each in _factors(items.at(sorted(rest))))
        return
    factors = _factors(items)
    stem = next(iter(by_stem)) if len(factors) == len(by_stem) == 1 else ""
    yield from ((stem, each) for each in factors)


def _factors(items: _Items) -> list[_Items]:
    """Each item goes to the rotated principal component that it follows most closely."""
    loadings = items.loadings()
    if not loadings.size:
        return []
    loadings = _varimax(loadings)
    sizes = np.abs(loadings)
    belongs = (sizes == sizes.max(axis=1, keepdims=True)) & (sizes >= BELONGS)
    keys = (belongs * np.sign(loadings))[:, belongs.any(axis=0)]
    covariance = keys.T @ items.correlations @ keys
    spreads = np.sqrt(np.diag(covariance))
    if (np.abs(covariance) >= ONE_SCALE * np.outer(spreads, spreads)).all():
        belongs = belongs.any(axis=1, keepdims=True)
    parts = sorted(np.flatnonzero(each).tolist() for each in belongs.T)
    return [items.at(each) for each in parts if len(each) >= FEWEST_ITEMS]


def _varimax(loadings: Floats) -> Floats:
    turned = loadings
    for _ in range(TURNS):
        left, _, right = np.linalg.svd(loadings.T @ (turned**3 - turned * (turned**2).mean(axis=0)))
        turned = loadings @ left @ right
    return turned


def _keyed(items: _Items, battery: _Items, stem: str, taken: set[str]) -> FoundScale | None:
    """Most items say which way is up, or where they are evenly split, the first does."""
    if not items.loadings().size:
        return None
    without_habit = items.apart_from_habit(battery)
    variances, vectors = np.linalg.eigh(without_habit.correlations)
    loadings = vectors[:, -1] * np.sqrt(variances[-1])
    loadings = loadings * (np.sign(np.sign(loadings).sum()) or np.sign(loadings[0]))
    signs = np.where(loadings < RUNS_AGAINST, -1.0, 1.0)
    alpha = items.alpha(signs)
    if max(alpha, without_habit.alpha(signs)) < LEAST_ALPHA:
        return None
    if stem:
        name = stem if len(stem) <= LONGEST_NAME else name_for(items.columns)
    else:
        name = f"{shortened(items.columns[int(loadings.argmax())].shown, LONGEST_NAME)} scale"
    names = tuple(each.name for each in items.columns)
    flipped = tuple(name for name, sign in zip(names, signs, strict=True) if sign < 0)
    return FoundScale(RatingScale(_unused(name, taken), names, flipped), alpha)


def _unused(name: str, taken: set[str]) -> str:
    name = " ".join(name.split())
    others = (f"{name} scale {number}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, f"{name} scale", *others) if each.casefold() not in taken)
