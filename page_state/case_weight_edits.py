"""The edit that says how many people each row stands for."""

from commensura.clustering.results.rereading import reread
from commensura.clustering.results.source import Source
from commensura.page_state.state import Edit, PageState


def set_case_weight(source: Source, state: PageState, edit: Edit) -> PageState:
    """By the column that the value names, or else the edit's own. With neither, by none."""
    reading = state.analysis.reading.but(case_weight=str(edit.value or edit.column))
    return state.but(analysis=reread(source, state.analysis, reading))
