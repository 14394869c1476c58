"""Edits to what is shown, which move nobody."""

from commensura.clustering.results.source import Source
from commensura.page_state.state import Edit, PageState


def touch(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.but(view=state.view.touching(edit.column))


def set_mode(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_view(mode=edit.value)


def choose_axis(source: Source, state: PageState, edit: Edit) -> PageState:
    """Picking the variable that is on the other axis swaps the two."""
    axes = {"x": state.view.x, "y": state.view.y}
    swapped = {axis: axes[edit.kind] for axis in axes if axes[axis] == edit.value}
    return state.with_view(**{**swapped, edit.kind: edit.value}, chosen=True, touched=edit.value)
