"""The changes that a teacher makes to the steps of a lesson, and the table that it may carry."""

import base64
import binascii
import io

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.wording import amount, counted, listed
from commensura.clustering.methods import METHODS
from commensura.clustering.results.source import Source
from commensura.clustering.scaling.scalers import SCALERS
from commensura.page_state.lessons.own import MOST_STEPS, OwnLesson, OwnStep
from commensura.page_state.state import PageState

# In Base64, that still fits a room's limit on a file.
MOST_TABLE_BYTES = 15_000_000


def with_picture(lesson: OwnLesson, state: PageState, at: int) -> OwnLesson:
    """In place of that step's picture, or as a new step past the last."""
    if at >= MOST_STEPS:
        raise InputError(f"A lesson can have {MOST_STEPS} steps. Save it, and start another.")
    analysis = state.analysis.but(shelf=(), title="", words="")
    steps = dict(enumerate(lesson.steps))
    words = dict(steps[at]) if at in steps else {}
    steps[at] = OwnStep.checked(words | {"analysis": analysis, "view": state.view})
    return lesson.but(steps=tuple(steps.values()))


def moved(lesson: OwnLesson, at: int, by: int) -> OwnLesson:
    steps = list(lesson.steps)
    steps.insert(max(at + by, 0), steps.pop(at))
    return lesson.but(steps=tuple(steps))


def without(lesson: OwnLesson, at: int) -> OwnLesson:
    return lesson.but(steps=lesson.steps[:at] + lesson.steps[at + 1 :])


def picture_in_words(step: OwnStep) -> str:
    recipe = step.analysis.recipe
    weights = {name: recipe.weight_of(name) for name in recipe.sliders}
    changed = [f"{name} ×{amount(weight)}" for name, weight in weights.items() if weight != 1]
    parts = (counted(recipe.k, "segment"), METHODS[recipe.method].label)
    return " · ".join((*parts, SCALERS[recipe.scaler].label, listed(changed, 3) or "equal weights"))


def with_table(lesson: OwnLesson, source: Source) -> OwnLesson:
    """As the file that it came from, so that it is read in the same way."""
    if not isinstance(content := source.data, bytes):
        from pyarrow import parquet

        parquet.write_table(content, written := io.BytesIO())
        content = written.getvalue()
    if len(content) > MOST_TABLE_BYTES:
        raise InputError(
            f"A lesson can hold a table of up to {MOST_TABLE_BYTES // 10**6} MB. "
            "Leave the table out, or use a smaller one."
        )
    return lesson.but(rows=base64.b64encode(content).decode())


def table_in(lesson: OwnLesson, limits: Limits) -> Source:
    try:
        content = base64.b64decode(lesson.rows, validate=True)
    except (binascii.Error, ValueError):
        raise InputError("The table in this lesson is damaged. Save the lesson again.") from None
    return Source(content, lesson.table, lesson.steps[0].analysis.reading, limits=limits)
