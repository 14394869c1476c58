"""The evidence of natural groups: whether customers thin out between the places where they gather.

It is a question about the data. Whether the segments hold under other weights is another.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from commensura.clustering.base.arrays import Flags, Floats, Indices, Labels
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.limits import MOST_SEGMENTS
from commensura.clustering.base.wording import listed
from commensura.clustering.methods import METHODS
from commensura.clustering.methods.problem import Problem
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.scores import SCORED_ROWS, silhouettes
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.blob import Blob
from commensura.clustering.robustness.clumps import Clumps
from commensura.clustering.robustness.gaps import Crossing
from commensura.clustering.robustness.representative import representative

Answer = Literal["found", "not found", "cannot tell"]
Link = tuple[int, int]

LOOKING = "Looking for natural groups"
FEWEST_ROWS = 20
# With fewer rows only a wide gap shows, so to find none says little.
ENOUGH_ROWS = 100
FOLDS = 5
CONTROL_ROWS = 2000  # for each fold
SPARE_PIECES = 4
MOST_AXES = 60
# In steps. Any less, and the two answers to one question would be fitted as two clumps.
FITTING_BLUR = 1.75
# A line is stepped if stepped variables give this share of its squared length.
STEPPED = 1 / 3
# A segment keeps to a group that has this share of its members.
KEEPS_TO = 0.8
# A cut hints at groups if its silhouette is this many times that of one crowd, over so many copies.
CLEARLY_TIGHTER, CROWDS = 1.08, 4
# Long tails raise a silhouette too, by putting a few rows in a piece of their own.
SMALLEST_PIECE = 0.05


@dataclass(frozen=True, eq=False)
class Groups:
    rows: int  # examined
    is_stepped: bool  # much of the spread lies in categories or the like
    crossings: list[Crossing]  # between neighbouring clumps, the largest first
    homes: dict[int, int | None]  # for each segment, the group that it keeps to
    is_tighter: bool = False  # than one crowd would be, though no gap was proved

    @property
    def count(self) -> int:
        """There may be more, with gaps too slight to prove."""
        return 1 + sum(each.has_gap for each in self.crossings)

    @property
    def answer(self) -> Answer:
        if self.count > 1:
            return "found"
        is_stepped = self.is_stepped or any(each.is_stepped for each in self.crossings)
        if self.rows < ENOUGH_ROWS or is_stepped or self.is_tighter:
            return "cannot tell"
        return "not found"

    @property
    def sentence(self) -> str:
        if self.answer == "found":
            return (
                f"The data has at least {self.count} natural groups, with few customers between "
                f"them. {self._fit_of_segments}"
            )
        if self.answer == "not found":
            return (
                "No natural groups were found, so think of the segments as slices of one crowd. "
                "Slices that hold can still be useful."
            )
        if self.rows < ENOUGH_ROWS:
            return "There are too few customers to tell whether they form natural groups."
        if self.is_tighter:
            return (
                "Whether customers form natural groups cannot be told: they gather more tightly "
                "than one crowd would, but no clear gap parts them. Groups may overlap."
            )
        return (
            "Whether customers form natural groups cannot be told: with categories, ratings or "
            "many equal values, one crowd can look just like several groups."
        )

    @property
    def _fit_of_segments(self) -> str:
        if mixed := [str(number) for number, home in self.homes.items() if home is None]:
            subject = "Segment {} mixes" if len(mixed) == 1 else "Segments {} mix"
            return f"{subject.format(listed(mixed, MOST_SEGMENTS))} customers of different groups."
        homes = list(self.homes.values())
        fullest = max(homes, key=homes.count)
        sharing = [str(number) for number, home in self.homes.items() if home == fullest]
        if len(sharing) == len(homes):
            return "The segments do not follow them."
        if len(sharing) > 1:
            return f"No gap was found between segments {listed(sharing, MOST_SEGMENTS)}."
        return "The segments follow them."


def groups_job(study: Study, now: Segmentation) -> Job[Groups]:
    return study.jobs.get(_groups, study, now.recipe.essentials(), now.numbers)


def _groups(study: Study, recipe: Recipe, numbers: tuple[int, ...]) -> Steps[Groups]:
    now = study.segment(recipe, numbers)
    problem, rows = representative(now.space, SCORED_ROWS)
    if len(rows) < FEWEST_ROWS:
        return Groups(len(rows), False, [], {})
    yield Progress(LOOKING, 0, FOLDS + 1)
    blob = Blob.like(problem.coordinates, now.space.dims.values())
    is_stepped = _is_stepped(problem.spreads * now.weights, blob.is_stepped)
    k = len(numbers) - len(recipe.aside)
    clumps, crossings = yield from _search(now, problem, blob, k)
    if is_stepped and k > 2 and not any(each.has_gap for each in crossings.values()):
        # Spare clumps settle on single answers, and can hide the gap between two classes.
        clumps, crossings = yield from _search(now, problem, blob, 2)
    segments = np.array(numbers, np.uint8).take(now.partition.labels[rows])
    groups = Groups(
        len(rows),
        is_stepped,
        sorted(crossings.values(), key=lambda each: -each.counts.sum()),
        _homes(segments, clumps, [link for link, each in crossings.items() if not each.has_gap]),
    )
    if groups.answer == "not found":
        for pieces in {k, len(clumps.centres)} - {1}:
            if (yield from _is_tighter(problem, now.weights, blob, pieces)):
                return replace(groups, is_tighter=True)
    return groups


def _is_tighter(problem: Problem, weights: Floats, blob: Blob, pieces: int) -> Steps[bool]:
    """Whether k-means cuts these rows more cleanly than it cuts one crowd of their shape.

    That proves no groups, but it sees those that overlap too much to leave a gap.
    """
    problem, rng = replace(problem, method=METHODS["kmeans"]), np.random.default_rng(problem.seed)
    labels = problem.solve(weights, pieces).labels
    if not labels.any() or np.bincount(labels).min() < SMALLEST_PIECE * problem.rows:
        return False
    own, usual = silhouettes(problem.coordinates.T * weights, labels).mean(), []
    for done in range(CROWDS):
        yield Progress("Comparing with one crowd", done, CROWDS)
        crowd = problem.on_coordinates(blob.draw(problem.rows, rng))
        labels = crowd.solve(weights, pieces).labels
        usual.append(silhouettes(crowd.coordinates.T * weights, labels).mean())
        if usual[-1] >= own:
            return False
    return bool(own >= CLEARLY_TIGHTER * np.mean(usual))


def _search(
    now: Segmentation, problem: Problem, blob: Blob, most: int
) -> Steps[tuple[Clumps, dict[Link, Crossing]]]:
    """Fits up to `most` clumps, and judges the way from each to its neighbour."""
    # A stream of its own: a synthetic table made from the same seed must not be blurred by itself.
    rng = np.random.default_rng(problem.seed).spawn(1)[0]
    view = _View.of(problem, now.weights, now.space.dims.values())
    points, hazy = (view.points(problem.coordinates, rng, width) for width in (1, FITTING_BLUR))

    def clumps_in(seen: Indices) -> Clumps:
        part = replace(problem.on_rows(seen), method=METHODS["kmeans"])
        pieces = part.solve(now.weights, min(most + SPARE_PIECES, MOST_SEGMENTS))
        return Clumps.fit(hazy[seen], pieces.labels, most)

    yield Progress(LOOKING, 0, FOLDS + 1)
    whole = clumps_in(np.arange(problem.rows))
    links = whole.neighbours()
    own: dict[Link, list[float]] = {link: [] for link in links}
    usual: dict[Link, list[float]] = {link: [] for link in links}
    # A line fitted to some rows shows a gap in them even if they are noise, so others are placed.
    folds = rng.permutation(problem.rows) % FOLDS
    for fold in range(FOLDS):
        yield Progress(LOOKING, fold + 1, FOLDS + 1)
        seen = np.flatnonzero(folds != fold)
        clumps, control = clumps_in(seen), view.points(blob.draw(CONTROL_ROWS, rng), rng)
        match = clumps.standing_for(whole.members[seen])
        for link in links:
            if all(end in match for end in link):
                start, end = match[link[0]], match[link[1]]
                own[link].extend(clumps.crossing(points[folds == fold], start, end))
                usual[link].extend(clumps.crossing(control, start, end))
    centres = (problem.coordinates @ whole.members / (whole.members.sum(axis=0) + 1e-9)).T
    crossings = {}
    for done, link in enumerate(links):
        yield Progress("Measuring the gaps", done, len(links))
        line = (centres[link[1]] - centres[link[0]]) * now.weights
        crossings[link] = Crossing.judged(
            np.array(own[link]), np.array(usual[link]), _is_stepped(line, blob.is_stepped)
        )
    return whole, crossings


@dataclass(frozen=True, eq=False)
class _View:
    """Turns coordinates into weighted points, blurred so that whole numbers leave no gaps."""

    means: Floats
    steps: Floats  # the usual distance from one value to the next
    axes: Floats  # (dims, up to MOST_AXES), with the weights in them

    @classmethod
    def of(cls, problem: Problem, weights: Floats, variables: Iterable[slice]) -> "_View":
        between = (np.diff(np.unique(line)) for line in problem.coordinates)
        steps = np.array([np.median(each) if len(each) else 0.0 for each in between])
        for dims in variables:
            if dims.stop - dims.start > 1:
                steps[dims] *= np.sqrt(2)  # two levels of a category differ in two dimensions
        axes = np.diag(weights / problem.reach(weights))
        if len(axes) > MOST_AXES:
            points = problem.points(slice(None), weights)
            axes = axes @ np.linalg.eigh(points.T @ points)[1][:, -MOST_AXES:]
        return cls(problem.means, steps, axes)

    def points(self, coordinates: Floats, rng: np.random.Generator, width: float = 1) -> Floats:
        blur = width * self.steps * rng.uniform(-0.5, 0.5, coordinates.T.shape)
        return np.asarray((coordinates.T - self.means + blur) @ self.axes)


def _is_stepped(line: Floats, stepped_dims: Flags) -> bool:
    return bool((line[stepped_dims] ** 2).sum() > STEPPED * (line**2).sum())


def _homes(segments: Labels, clumps: Clumps, joined: list[Link]) -> dict[int, int | None]:
    """Clumps with no gap between them are one group."""
    group_of = np.arange(len(clumps.centres))
    for start, end in joined:
        group_of[group_of == group_of[end]] = group_of[start]
    groups = group_of[clumps.labels]
    counts = {int(each): np.bincount(groups[segments == each]) for each in np.unique(segments)}
    return {
        number: int(each.argmax()) if each.max() >= KEEPS_TO * each.sum() else None
        for number, each in counts.items()
    }
