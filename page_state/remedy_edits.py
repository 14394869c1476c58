"""Taking the verdict's advice."""

from commensura.clustering.results.source import Source
from commensura.clustering.robustness.remedies import cured
from commensura.page_state.recipe_edits import set_k
from commensura.page_state.state import Edit, PageState


def take_remedy(source: Source, state: PageState, edit: Edit) -> PageState:
    """The setting names the cure, and the value is the number of segments."""
    now = state.study_of(source).segment(state.recipe)
    return set_k(source, state.with_recipe(cured(now, edit.setting)), edit)
