"""How much of a result was decided by the sample that its method drew."""

from dataclasses import replace

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.codes import Code
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.notes import Note
from commensura.clustering.recipes.operations import levelled
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.comparison import moved_between
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study

# Other samples are tried while they come to no more rows than this, since each costs a fit.
ROWS_TRIED, MOST_TRIES = 50_000, 3
# They are drawn from, and judged on, this many times their rows, however large the table.
POOL = 10
MUCH = 0.05


def sample_effect_job(study: Study, now: Segmentation) -> Job[Note] | None:
    """None if the method drew no sample, or one too large to draw again."""
    remark = now.partition.remark
    if not remark or remark.values["rows"] > ROWS_TRIED:
        return None
    recipe = levelled(now.recipe) if now.space.problem.method.ignores_weights else now.recipe
    return study.jobs.get(_effect, study, recipe.essentials(), remark.values["rows"], light=True)


def _effect(study: Study, recipe: Recipe, sampled_rows: int) -> Steps[Note]:
    now, tries = study.segment(recipe), min(MOST_TRIES, ROWS_TRIED // sampled_rows)
    whole = now.space.problem
    rows = whole.free_rows[whole.rest.sample(POOL * sampled_rows)]
    pool, own = replace(whole.on_rows(rows), aside=None), now.partition.labels[rows] + np.uint8(1)
    moved = []
    for done in range(tries):
        yield Progress("Trying other samples", done, tries)
        other = pool.reseeded(recipe.seed + 1 + done).solve(now.weights, recipe.k - len(now.aside))
        moved.append(moved_between(own, other.labels + np.uint8(1), pool.case_weights))
    share = float(np.mean(moved)) / weighted.total(pool.rows, pool.case_weights)
    return Note.of(Code.SAMPLE_MOVES, doubtful=share >= MUCH, share=share, tries=tries)
