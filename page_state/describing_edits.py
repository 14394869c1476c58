"""The words that a user adds to a segment: who they are, and what to do about them."""

from commensura.clustering.recipes.analysis import Typed
from commensura.clustering.results.naming import renamed
from commensura.clustering.results.source import Source
from commensura.clustering.tables.reading.numbers import typed_number
from commensura.page_state.state import Edit, PageState

PARTS: dict[str, Typed] = {"description": "descriptions", "action": "actions"}


def write(source: Source, state: PageState, edit: Edit) -> PageState:
    study, number = state.study_of(source), int(typed_number(edit.setting))
    return state.but(
        analysis=renamed(study, state.analysis, number, str(edit.value), PARTS[edit.kind])
    )
