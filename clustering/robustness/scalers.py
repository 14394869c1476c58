"""The same weights under every scaler, and how far each pair agrees."""

from dataclasses import dataclass

from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.explaining.thumbnails import Thumbnail, thumbnail_beside
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.comparison import adjusted_rand, compare, overlap_of
from commensura.clustering.results.segmentation import Segmentation, numbered, segment_in
from commensura.clustering.results.study import Study
from commensura.clustering.scaling.scalers import SCALERS


@dataclass(frozen=True)
class EveryScaler:
    pictures: dict[str, Thumbnail]
    moved: dict[str, float]  # the share of customers, from the present result
    agreement: dict[str, dict[str, float]]  # adjusted Rand index


def scalers_job(study: Study, now: Segmentation) -> Job[EveryScaler]:
    return study.jobs.get(_every_scaler, study, now.recipe.essentials(), now.numbers)


def _under(study: Study, now: Segmentation, other: Recipe) -> Segmentation:
    if other == now.recipe:
        return now
    space = study.fresh_space(other)
    if not space.problem.method.reads_answers:
        return segment_in(space, other)
    # No scaler reaches the answers, so only the picture changes.
    return numbered(other, space, space.problem.grouped(space.weights(other), now.partition.labels))


def _every_scaler(study: Study, recipe: Recipe, numbers: tuple[int, ...]) -> Steps[EveryScaler]:
    now = study.segment(recipe, numbers)
    pictures, moved, segments = {}, {}, {}
    for done, name in enumerate(SCALERS):
        yield Progress("Trying every scaler", done, len(SCALERS))
        comparison = compare(now, _under(study, now, recipe.but(scaler=name)))
        pictures[name] = thumbnail_beside(now, comparison.now, study.drawn)
        moved[name] = comparison.moved_share
        segments[name] = comparison.now.segments
    agreement: dict[str, dict[str, float]] = {name: {} for name in SCALERS}
    for done, name in enumerate(SCALERS):
        yield Progress("Comparing the scalers", done, len(SCALERS))
        for rival in list(SCALERS)[: done + 1]:
            score = adjusted_rand(
                overlap_of(segments[name], segments[rival], study.table.case_weights)
            )
            agreement[name][rival] = agreement[rival][name] = score
    return EveryScaler(pictures, moved, agreement)
