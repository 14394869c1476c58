"""The different segmentations that many opinions imply, and the customers that all agree on."""

from dataclasses import dataclass, replace

import numpy as np

from commensura.clustering.base.arrays import Flags, Floats, Indices, Labels
from commensura.clustering.base.jobs import Progress, Steps
from commensura.clustering.base.row_order import sample_of
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.choosing.opinions import Opinions
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.comparison import compare, moved_between
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study

# Two segmentations count as one if no more than this share of the customers move between them.
SAME_WITHIN = 0.1
# Every fit is to the whole table. The fits are compared with each other on this many rows.
ROWS_COMPARED = 5000
PAIRS_A_STEP = 100


@dataclass(frozen=True)
class Camp:
    """People whose weights give much the same segments."""

    people: tuple[int, ...]  # places among the opinions
    recipe: Recipe  # one of theirs, within SAME_WITHIN of all the rest
    moved: float  # the share of customers, from the present segments


@dataclass(frozen=True, eq=False)
class Pooled:
    opinions: Opinions
    camps: tuple[Camp, ...]  # largest first
    median: Segmentation  # numbered to match the present segments
    # For each row of the table, the share of the counted opinions that give it the median's
    # segment. NaN where it has none.
    agreement: Floats

    @property
    def is_agreed(self) -> Flags:
        return np.asarray(self.agreement == 1)

    @property
    def customers(self) -> int:
        return len(self.median.partition.labels)

    def agreed_share(self, by: float = 1.0) -> float:
        """The customers that this share of the people agree on, under any case weights."""
        space = self.median.space
        return float(np.average(self.agreement[space.assigned] >= by, weights=space.case_weights))


def pooling(study: Study, opinions: Opinions) -> Steps[Pooled]:
    """One fit a step, and one for all who hold the same opinion. The study caches each."""
    now, holders = opinions.now, dict[Recipe, list[int]]()
    for person in np.flatnonzero(opinions.is_counted).tolist():
        holders.setdefault(opinions.recipe_of(person), []).append(person)
    median = compare(now, study.segment(opinions.median)).now
    rows = sample_of(now.space.ordered_rows, ROWS_COMPARED)
    case_weights = None if study.table.case_weights is None else study.table.case_weights[rows]
    agreeing = np.zeros(study.table.rows, np.uint16)
    samples, moved = [], []
    for done, (recipe, people) in enumerate(holders.items()):
        yield Progress("Segmenting by each opinion", done, len(holders))
        result = study.segment(recipe)
        theirs = numbered_like(median, result).segments
        agreeing += (theirs == median.segments) * np.uint16(len(people))
        samples.append(theirs[rows])
        moved.append(compare(now, result).moved_share)
    apart = yield from _shares_apart(samples, case_weights)
    recipes, held = list(holders), list(holders.values())
    camps = (
        Camp(tuple(sorted(one for at in members for one in held[at])), recipes[head], moved[head])
        for head, members in _gathered(apart, np.array([len(each) for each in held]))
    )
    agreement = np.where(now.space.assigned, agreeing / opinions.is_counted.sum(), np.nan)
    return Pooled(opinions, tuple(camps), median, agreement)


def numbered_like(median: Segmentation, result: Segmentation) -> Segmentation:
    """By the best match. Of equal ones, that which keeps most pairs of customers together.

    Otherwise, between ACD / B and ABC / D, the room could be said to agree on B and D.
    """
    from scipy.optimize import linear_sum_assignment

    comparison = compare(median, result)
    numbers = comparison.now.numbers
    shared = comparison.weighted_overlap[np.ix_(numbers, numbers)]
    # The squares together are worth less than one row.
    _, best = linear_sum_assignment((shared + (shared / shared.sum()) ** 2 / 2).T, maximize=True)
    return replace(result, numbers=tuple(numbers[at] for at in best))


def _shares_apart(samples: list[Labels], case_weights: CaseWeights) -> Steps[Floats]:
    apart = np.zeros((len(samples), len(samples)))
    firsts, seconds = np.triu_indices(len(samples), 1)
    for done, (first, second) in enumerate(zip(firsts, seconds, strict=True)):
        if done % PAIRS_A_STEP == 0:
            yield Progress("Comparing the segmentations", done, len(firsts))
        apart[first, second] = moved_between(samples[first], samples[second], case_weights)
    return (apart + apart.T) / (
        len(samples[0]) if case_weights is None else float(case_weights.sum())
    )


def _gathered(apart: Floats, people: Indices) -> list[tuple[int, list[int]]]:
    """Again and again, the one with most people near it takes them. Of equals, the most central."""
    left, camps = np.arange(len(people)), []
    while len(left):
        among = apart[np.ix_(left, left)]
        is_near = among <= SAME_WITHIN
        head = np.lexsort(((among * is_near) @ people[left], -(is_near @ people[left])))[0]
        camps.append((int(left[head]), left[is_near[head]].tolist()))
        left = left[~is_near[head]]
    return camps
