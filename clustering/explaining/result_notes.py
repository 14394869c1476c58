"""What is said beside a result that is fitted without the page."""

from typing import Any

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.notes import Note
from commensura.clustering.explaining.advice import advise
from commensura.clustering.explaining.outcome import Explained, explained_job
from commensura.clustering.explaining.purpose import explained_share, outcome_means, value_figures
from commensura.clustering.explaining.sampling import sample_effect_job
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.omissions import demoted_columns, skipped_rows

MOST_NAMES = 20


def reading_notes(result: Segmentation) -> list[Note]:
    """The doubts, and the rows and columns that were left out."""
    table, recipe = result.space.table, result.recipe
    skipped = skipped_rows(table)
    notes = [note for note in table.notes if note.doubtful or note.choice or note in skipped]
    in_use = [recipe.outcome, *(variable.column for variable in recipe.in_use)]
    return [note for note in (*notes, demoted_columns(table, in_use, MOST_NAMES)) if note]


def held_out(study: Study, result: Segmentation) -> Explained | None:
    """How much of its outcome a tree explains."""
    try:
        return explained_job(study, result).result() if result.recipe.is_directed else None
    except InputError:
        # Too few rows to hold any out. The segments still stand.
        return None


def remarks_on(study: Study, analysis: Analysis, result: Segmentation) -> list[Note]:
    remarks = advise(result)
    if job := sample_effect_job(study, result):
        remarks.append(job.result())
    if found := held_out(study, result):
        shares = {"directed": max(0, found.directed), "undirected": max(0, found.undirected)}
        remarks.append(Note(Code.HELD_OUT, result.recipe.target, shares))
    if analysis.outcome not in ("", result.recipe.outcome):
        explained = explained_share(study, analysis, result)
        remarks.append(Note.of(Code.EXPLAINED, analysis.outcome, share=max(0, explained)))
    return remarks


def purpose_figures(study: Study, analysis: Analysis, now: Segmentation) -> dict[str, Any]:
    """For whichever of an outcome and a value is named. Lists are by rising segment number."""
    figures: dict[str, Any] = {}
    if column := analysis.outcome:
        means = list(map(outcome_means(now, column).means.get, now.sizes))
        explained = explained_share(study, analysis, now)
        figures["outcome"] = {"column": column, "means": means, "explained": explained}
    if analysis.value:
        shares = list(value_figures(now, analysis.value).shares.values())
        figures["value"] = {"column": analysis.value, "shares": shares}
    return figures


def shares_with_groups(result: Segmentation) -> dict[str, float]:
    """Shares of the distance: each group's and then its members', or a lone variable's."""
    sliders, shares = result.recipe.sliders, dict[str, float]()
    for name, share in result.by_slider(result.shares).items():
        shares |= {name: share} | {column: result.shares[column] for column in sliders[name]}
    return shares
