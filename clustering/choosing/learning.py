"""The weights under which the method's segments best tell an outcome apart."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Flags, Floats, Indices, Labels
from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.notes import Note
from commensura.clustering.base.row_order import among, sample_of
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.choosing.emphasis import Emphasis
from commensura.clustering.explaining.advice import advise
from commensura.clustering.explaining.purpose import Totals
from commensura.clustering.methods.problem import Problem
from commensura.clustering.methods.tree import SMALLEST_LEAF, grow
from commensura.clustering.recipes.operations import levelled
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.aims import outcome_values
from commensura.clustering.results.space import Space
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.remedies import smallest_share

FOLDS = 3
FEWEST_ROWS, MOST_ROWS = 30, 20_000
SMALLEST_SEGMENT = 0.03
# A sample must clear that by this factor, or the whole table could just miss it.
SAMPLE_MARGIN = 1.2
# The least emphasis, beside the most: a slider's whole length.
FAINTEST = 0.01
# A start keeps a few leading sliders, with a power of their importance, and gives the rest a least
# emphasis. A higher one stops a leader's long tail from taking a segment to itself.
LEADERS = (1, 2, 3, 5)
SHAPES = ((0.5, FAINTEST), (0.25, FAINTEST), (0.5, 0.25))
CHANGES, CHANGES_IF_SLOW = 30, 6
# A change must gain this share, or the search would follow the noise in the rows that it sees.
WORTHWHILE = 0.02
# Nor do the sliders move for a gain too small to show.
LEAST_GAIN = 0.001
# Standard errors by which learned segments must beat a guess of the mean.
SURE = 2.0
# The search was held back if this share of its starts left too small a segment.
BLOCKED, REFUSALS_EXAMINED = 0.5, 3


@dataclass(frozen=True)
class Learned:
    """Each figure is a share of the outcome explained, on rows that its search never saw."""

    weights: dict[str, float] | None  # by slider. None where they do not beat the present ones.
    learned: float
    present: float
    equal: float
    tree: float  # with k leaves, on the same variables
    rows: int
    fits: int
    is_real: bool  # the learned segments beat a guess of the mean by more than chance would
    obstacle: Note | None  # a long tail or an outlier that held the search back


def learning_job(study: Study, recipe: Recipe, outcome: str) -> Job[Learned]:
    return study.jobs.get(_learn, study, recipe.essentials(), outcome, light=True)


def _learn(study: Study, recipe: Recipe, outcome: str) -> Steps[Learned]:
    """Searches once without each fold, to score it there, and once on all rows for the weights.

    A search may run on a sample. What is scored is always the whole table's segments.
    """
    space = study.space(recipe)
    values = outcome_values(study.table[outcome])[0][space.rows]
    search, known = _Search(space, recipe, outcome, values), ~np.isnan(values)
    values = values - values[known].mean()
    folds = np.full(len(values), -1)
    folds[among(space.problem.order, known)] = (
        np.random.default_rng(recipe.seed).permutation(known.sum()) % FOLDS
    )
    guesses = {
        name: np.zeros(len(values)) for name in ("learned", "present", "equal", "tree", "mean")
    }
    for fold in range(FOLDS):
        seen, held = known & (folds != fold), folds == fold
        found = yield from search.best(seen, fold)
        seen_weights = weighted.take(space.case_weights, seen)
        for name, labels in {
            "learned": study.segment(found).partition.labels,
            "present": study.segment(recipe).partition.labels,
            "equal": study.segment(levelled(recipe)).partition.labels,
            "tree": search.leaves(seen),
            "mean": np.zeros(len(values), np.uint8),
        }.items():
            guesses[name][held] = _means(values[seen], labels[seen], seen_weights)[labels[held]]
    counts_as = 1.0 if space.case_weights is None else space.case_weights[known]
    errors = {name: counts_as * (values - guess)[known] ** 2 for name, guess in guesses.items()}
    gains = errors["mean"] - errors["learned"]
    blind = errors.pop("mean").sum()
    explained = {name: float(1 - error.sum() / blind) for name, error in errors.items()}
    is_real = bool(gains.mean() > SURE * gains.std() / np.sqrt(len(gains)))
    weights = None
    margin = max(WORTHWHILE * explained["present"], LEAST_GAIN)
    if is_real and explained["learned"] > explained["present"] + margin:
        found = yield from search.best(known, FOLDS)
        if found != recipe and smallest_share(study.segment(found)) >= SMALLEST_SEGMENT:
            weights = {name: found.weight_of(name) for name in found.sliders}
    obstacle = yield from _obstacle(study, search)
    return Learned(
        weights,
        rows=int(known.sum()),
        fits=search.fits,
        is_real=is_real,
        obstacle=obstacle,
        **explained,
    )


def _obstacle(study: Study, search: "_Search") -> Steps[Note | None]:
    """Where most starts left too small a segment: the long tail to blame, with its cures."""
    refused = [each for each in search.started if search.smallest(each) < SMALLEST_SEGMENT]
    if len(refused) < BLOCKED * len(search.started):
        return None
    for recipe in refused[:REFUSALS_EXAMINED]:
        yield Progress("Looking at what held it back", 1, 1)
        for note in advise(study.segment(recipe)):
            if note.code in (Code.LONG_TAIL, Code.EXTREME_VALUES):
                values = {**note.values, "least": SMALLEST_SEGMENT}
                return Note(Code.SEARCH_BLOCKED, note.column, values, doubtful=True)
    return None


def _means(values: Floats, labels: Labels, case_weights: CaseWeights) -> Floats:
    """By label. One with no row gets everyone's."""
    masses = weighted.bincount(labels, case_weights, 256)
    sums = np.bincount(labels, values if case_weights is None else values * case_weights, 256)
    everyone = weighted.mean(values, case_weights)
    return np.where(masses > 0, sums / np.where(masses, masses, 1), everyone)


class _Search:
    """Clustering never sees the outcome, so one fit of all the rows serves every fold."""

    def __init__(self, space: Space, recipe: Recipe, outcome: str, values: Floats) -> None:
        """`values`, and every `seen` that is passed in, are over the space's rows."""
        self._space, self._recipe = space, recipe
        whole = self._space.problem
        if whole.method.ignores_weights:
            raise InputError("This method ignores weights, so there are none to learn.")
        self.k = recipe.k - len(recipe.aside)
        if self.k < 2 or len(recipe.sliders) < 2:
            raise InputError("Learning weights takes two or more segments and variables.")
        values = values[whole.free_rows]
        rows = _sample(whole.rest.order, np.isnan(values), recipe.seed)
        self._rows = whole.free_rows[rows]
        present = values[rows][~np.isnan(values[rows])]
        if len(present) < FEWEST_ROWS or not np.ptp(present):
            raise InputError(f"Learning takes {FEWEST_ROWS} customers whose {outcome} differs.")
        self.values = (values[rows] - present.mean()) / present.std()
        self.problem: Problem = whole.rest.on_rows(rows)
        self._least = SMALLEST_SEGMENT * (1 if len(rows) == len(values) else SAMPLE_MARGIN)
        self._emphasis = Emphasis(self._space, recipe)
        self._fitted: dict[Recipe, Labels] = {}
        self.started: list[Recipe] = []  # in the latest search

    @property
    def fits(self) -> int:
        return len(self._fitted)

    def labels(self, recipe: Recipe) -> Labels:
        if recipe not in self._fitted:
            self._fitted[recipe] = self.problem.solve(self._space.weights(recipe), self.k).labels
        return self._fitted[recipe]

    def best(self, seen: Flags, round_: int) -> Steps[Recipe]:
        """The best of some likely starts, and then whichever random changes improve on it."""
        seen = seen[self._rows]
        starts = self._starts(seen)
        self.started = list(dict.fromkeys(map(self._emphasis.recipe_for, starts)))
        changes = CHANGES if self.problem.method.is_quick else CHANGES_IF_SLOW
        tries = len(starts) + changes
        luck = np.random.default_rng([self._recipe.seed, round_])
        best, emphasis = self._recipe, self._emphasis.present
        score = self._score(best, seen)
        for done in range(tries):
            yield Progress("Trying weights", round_ * tries + done, (FOLDS + 1) * tries)
            tried = starts[done] if done < len(starts) else _changed(emphasis, luck)
            recipe = self._emphasis.recipe_for(tried)
            if (scored := self._score(recipe, seen)) > score + WORTHWHILE * abs(score):
                best, emphasis, score = recipe, tried, scored
        return best

    def leaves(self, seen: Flags) -> Labels:
        """For every row of the space, in a tree that is grown on the seen ones."""
        whole, rows = self._space.problem, np.flatnonzero(seen[self._rows])
        tree = grow(self.problem, rows, self.values[rows], self.k, SMALLEST_LEAF)
        labels = tree.label(whole.coordinates, whole.spreads)
        return (
            labels if whole.aside is None else np.where(whole.aside, self.k + whole.aside, labels)
        )

    def smallest(self, recipe: Recipe) -> float:
        masses = weighted.bincount(self.labels(recipe), self.problem.case_weights, self.k)
        return float(masses.min() / masses.sum())

    def _score(self, recipe: Recipe, seen: Flags) -> float:
        labels, smallest = self.labels(recipe), self.smallest(recipe)
        if smallest < self._least:
            # Below any allowed score, and rising towards what is allowed.
            return smallest / self._least - 2
        weights = weighted.take(self.problem.case_weights, seen)
        return Totals.of(self.values[seen], labels[seen] + np.uint8(1), weights).explained

    def _starts(self, seen: Flags) -> list[Floats]:
        """From how much each slider tells about the outcome: in a tree, and in a straight line."""
        from sklearn.tree import DecisionTreeRegressor

        points, values = self.problem.coordinates[:, seen], self.values[seen]
        points = (points.T - self.problem.means) / self.problem.standard_units
        trees = (
            DecisionTreeRegressor(max_leaf_nodes=n, min_samples_leaf=SMALLEST_LEAF, random_state=0)
            for n in (self.k, 3 * self.k)
        )
        weights = weighted.take(self.problem.case_weights, seen)
        # Rounding can leave an importance just under 0, which has no root.
        importances = [
            tree.fit(points, values, weights).feature_importances_.clip(0) for tree in trees
        ]
        offsets = values - weighted.mean(values, weights)
        importances.append(((offsets if weights is None else offsets * weights) @ points) ** 2)
        starts = []
        for each in map(self._emphasis.by_slider, importances):
            if each.any():
                place = np.argsort(np.argsort(-each, kind="stable"))
                kept = (each / each.max() * (place < most) for most in (*LEADERS, len(each)))
                starts += [(part**power).clip(least) for part in kept for power, least in SHAPES]
        return starts


def _sample(order: Indices, is_unknown: Flags, seed: int) -> Indices:
    """Rows with an outcome first. The others still shape the segments, where there is room."""
    known = sample_of(among(order, ~is_unknown), MOST_ROWS, seed)
    unknown = sample_of(among(order, is_unknown), MOST_ROWS - len(known), seed)
    return np.concatenate([known, unknown])


def _changed(emphasis: Floats, luck: np.random.Generator) -> Floats:
    """Mostly one of the sliders that matter, a little. Sometimes any slider, to matter."""
    changed = emphasis / emphasis.max()
    if luck.random() < 2 / 3:
        changed[luck.choice(len(changed), p=changed / changed.sum())] *= np.exp(luck.normal(0, 0.5))
    else:
        changed[luck.integers(len(changed))] = luck.uniform(0.2, 1)
    return np.asarray(changed / changed.max()).clip(FAINTEST)
