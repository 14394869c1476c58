"""The title and the words that open a report or a deck."""

from commensura.clustering.results.source import Source
from commensura.page_state.state import Edit, PageState


def write(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.but(analysis=state.analysis.but(**{edit.kind: str(edit.value).strip()}))
