"""Changes to a recipe that were tried, and after which all its segments hold further."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count

from commensura.clustering.base.errors import check_known
from commensura.clustering.base.jobs import Job, Progress, Steps, awaited
from commensura.clustering.base.limits import LONGEST_NAME
from commensura.clustering.base.wording import shortened
from commensura.clustering.explaining.advice import SMALL_SEGMENT, long_tails
from commensura.clustering.explaining.repeats import repeats_in
from commensura.clustering.recipes.operations import grouped, treated
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import Segmentation, segment_in
from commensura.clustering.results.space import Space
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.holding import THOROUGH, WELL, holding_steps, may_hold_beyond

# Too few segments are as unsteady as too many, where the data has groups.
MORE_TRIED = 2
MOST_OFFERED = 3
LOOKING = "Looking for segments that hold further"


def with_logs(now: Segmentation) -> Recipe:
    """Of every long tail that a log shortens."""
    recipe = now.recipe
    for name, tail in long_tails(now.space).items():
        if tail.log_helps:
            recipe = treated(recipe, name, log=True)
    return recipe


def with_caps(now: Segmentation) -> Recipe:
    """On every long tail whose outliers are kept."""
    recipe = now.recipe
    for name, tail in long_tails(now.space).items():
        if tail.can_cap and recipe.variable(name).outliers == "keep":
            recipe = treated(recipe, name, outliers="cap")
    return recipe


def with_twins_grouped(now: Segmentation) -> Recipe:
    """The user's own groups stay as they are."""
    recipe, table = now.recipe, now.space.table
    spoken_for = {column for group in recipe.groups for column in group.members}
    for repeat in repeats_in(now.space):
        twins = [column for column in repeat.columns if column not in spoken_for]
        if len(twins) > 1:
            stem = f"Like {shortened(' '.join(table[twins[0]].shown.split()), LONGEST_NAME // 2)}"
            names = (f"{stem} {at}" if at > 1 else stem for at in count(1))
            name = next(each for each in names if each not in table and not recipe.group(each))
            recipe = grouped(recipe, name, twins)
    return recipe


@dataclass(frozen=True)
class Cure:
    words: str
    recipe_of: Callable[[Segmentation], Recipe]


CURES = {
    "logs": Cure("take logs of long tails", with_logs),
    "caps": Cure("cap extreme values", with_caps),
    "twins": Cure("group variables that say the same", with_twins_grouped),
}


@dataclass(frozen=True)
class Remedy:
    cure: str  # one of CURES, or empty where only the number of segments changes
    k: int
    changes_k: bool
    columns: tuple[str, ...]  # that the cure touches
    holds_to: float  # for every segment

    @property
    def action(self) -> str:
        steps = [CURES[self.cure].words] if self.cure else []
        if self.changes_k:
            steps.append(f"use {self.k} segments")
        return " and ".join(steps).capitalize()


def cured(now: Segmentation, cure: str) -> Recipe:
    return CURES[check_known("cure", cure, CURES)].recipe_of(now) if cure else now.recipe


def remedies_job(study: Study, now: Segmentation, weakest: float) -> Job[list[Remedy]]:
    """Those that hold beyond `weakest`, with the ones that hold well and change least first."""
    return study.jobs.get(_remedies, study, now.recipe.essentials(), weakest, light=True)


def _remedies(study: Study, recipe: Recipe, weakest: float) -> Steps[list[Remedy]]:
    """A cure is tried with another k only where no one change holds well."""
    now, found = study.segment(recipe), list[Remedy]()
    ks = range(len(recipe.aside) + 2, min(recipe.k + MORE_TRIED, now.space.problem.most_groups) + 1)
    others = sorted(set(ks) - {recipe.k}, key=lambda k: (abs(k - recipe.k), k))
    yield Progress(LOOKING)
    cures = [cure for cure in CURES if cured(now, cure) != recipe]
    for cure in ["", *cures]:
        found += yield from _best(study, now, cure, [recipe.k] if cure else others, weakest)
    reached = max((each.holds_to for each in found), default=weakest)
    for cure in cures if reached < WELL else ():
        found += yield from _best(study, now, cure, others, reached)
    found.sort(key=lambda each: -min(each.holds_to, WELL))
    return found[:MOST_OFFERED]


def _best(
    study: Study, now: Segmentation, cure: str, ks: list[int], beyond: float
) -> Steps[list[Remedy]]:
    """The first of these ks that holds well, or else the one that holds furthest, if any does."""
    recipe, best = cured(now, cure), []
    is_same_space = recipe.geometry() == now.recipe.geometry()
    space = now.space if is_same_space else study.fresh_space(recipe)
    for done, k in enumerate(ks):
        progress = Progress(LOOKING, done, len(ks))
        factor = yield from awaited(
            Job(_checked(study, now, space, recipe.but(k=k), beyond)), progress
        )
        if factor > beyond:
            columns = tuple(_touched(now.recipe, recipe))
            best, beyond = [Remedy(cure, k, k != now.recipe.k, columns, factor)], factor
            if factor >= WELL:
                break
    return best


def _checked(
    study: Study, now: Segmentation, space: Space, recipe: Recipe, beyond: float
) -> Steps[float]:
    """How far all its segments hold, or 0 if a quick look rules it out.

    A few outliers hold under any weights, so it may not bring a smaller segment than is useful.
    """
    if recipe.k > space.problem.most_groups:
        return 0
    result = segment_in(space, recipe)
    if smallest_share(result) < min(SMALL_SEGMENT, smallest_share(now)):
        return 0
    known = study.drawn_for(recipe.essentials())
    if not (yield from may_hold_beyond(result, known, beyond)):
        return 0
    return (yield from holding_steps(result, known, THOROUGH, "weakest")).weakest or 0


def smallest_share(result: Segmentation) -> float:
    """Of the customers who are not set aside."""
    sizes = [size for number, size in result.weighted_sizes.items() if number not in result.aside]
    return min(sizes) / sum(sizes)


def _touched(before: Recipe, after: Recipe) -> Iterable[str]:
    yield from (each.column for each in after.in_use if each != before.variable(each.column))
    for group in after.groups[len(before.groups) :]:
        yield from group.members
