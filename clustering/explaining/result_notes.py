"""What is said beside a result that is fitted without the page."""

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.notes import Note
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


def remarks_on(study: Study, result: Segmentation) -> list[Note]:
    if not (found := held_out(study, result)):
        return advise(result)
    shares = {"directed": max(0, found.directed), "undirected": max(0, found.undirected)}
    return [*advise(result), Note(Code.HELD_OUT, result.recipe.target, shares)]


def shares_with_groups(result: Segmentation) -> dict[str, float]:
    """Shares of the distance: each group's and then its members', or a lone variable's."""
    sliders, shares = result.recipe.sliders, dict[str, float]()
    for name, share in result.by_slider(result.shares).items():
        shares |= {name: share} | {column: result.shares[column] for column in sliders[name]}
    return shares
