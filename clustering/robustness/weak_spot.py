"""The one weight that does most to break the weakest segment."""

from dataclasses import dataclass
from functools import partial
from itertools import product

from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.recipes import slider
from commensura.clustering.recipes.operations import weighted
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.firmness import likeliest
from commensura.clustering.robustness.holding import THOROUGH, Holding, next_factor
from commensura.clustering.robustness.survival import STABLE
from commensura.clustering.robustness.trial import Trial

CONFIRMED = 3
# A slider, and what its weight is multiplied by.
Way = tuple[str, float]


@dataclass(frozen=True)
class WeakSpot:
    segment: int
    slider: str
    weight: float  # at one end of the range that the segment does not survive
    is_heavier: bool
    overlap: float  # of the segment with its match at that weight

    @property
    def breaks_alone(self) -> bool:
        return round(self.overlap, 2) < STABLE


def weak_spot_job(study: Study, now: Segmentation, holding: Holding) -> Job[WeakSpot]:
    """For a result in which some segment broke."""
    broken = tuple(holding.first_broken)
    factor = next_factor(holding.tested[broken[0]])
    recipe = now.recipe.essentials()
    return study.jobs.get(_weak_spot, study, recipe, now.numbers, broken, factor, light=True)


def _weak_spot(
    study: Study, recipe: Recipe, numbers: tuple[int, ...], broken: tuple[int, ...], factor: float
) -> Steps[WeakSpot]:
    now = study.segment(recipe, numbers)
    whole = Trial.of(now, THOROUGH.rows)
    quick = yield from whole.quickened(study.drawn_for(recipe))

    def spot_at(trial: Trial, way: Way) -> WeakSpot:
        name, change = way
        weight = slider.snapped(recipe.times({name: change}).weight_of(name))
        weights = now.space.weights(weighted(recipe, name, weight))
        overlaps = trial.overlaps(weights)[trial.places(list(broken))]
        worst = int(overlaps.argmin())
        return WeakSpot(broken[worst], name, weight, change > 1, float(overlaps[worst]))

    def by_damage(trial: Trial, ways: list[Way]) -> Steps[list[tuple[Way, WeakSpot]]]:
        spots: list[WeakSpot] = []
        for done in range(0, len(ways), trial.at_once):
            yield Progress("Looking for the weight that breaks it", done, len(ways))
            spots += in_parallel(partial(spot_at, trial), ways[done : done + trial.at_once])
        return sorted(zip(ways, spots, strict=True), key=lambda each: each[1].overlap)

    ways = list(product(likeliest(now.by_slider(now.influence)), (factor, 1 / factor)))
    if quick.starts:
        # The user can try the weight that is named, so the whole search has the last word.
        ways = [way for way, _ in (yield from by_damage(quick, ways))[:CONFIRMED]]
    return (yield from by_damage(whole, ways))[0][1]
