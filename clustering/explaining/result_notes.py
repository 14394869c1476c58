"""What is said beside a result that is fitted without the page."""

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.notes import Note
from commensura.clustering.base.wording import percent
from commensura.clustering.explaining.advice import advise
from commensura.clustering.explaining.outcome import Explained, explained_job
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


def remarks_on(study: Study, result: Segmentation) -> list[str]:
    remarks = [advice.text for advice in advise(result)]
    if explained := held_out(study, result):
        remarks.append(
            f"On held-out rows these segments explain {percent(max(0, explained.directed))} of "
            f"{result.recipe.target}, and k-means segments {percent(max(0, explained.undirected))}."
        )
    return remarks
