"""Everything that a user can do to the page's state. To add an edit, add a line to EDITS."""

from collections.abc import Callable

from commensura.clustering.base.errors import InputError
from commensura.clustering.results.aims import check_aims
from commensura.clustering.results.source import Source
from commensura.page_state import (
    case_weight_edits,
    describing_edits,
    group_edits,
    preparing_edits,
    purpose_edits,
    reading_edits,
    recipe_edits,
    remedy_edits,
    report_edits,
    segment_edits,
    shelf_edits,
    style_edits,
    view_edits,
)
from commensura.page_state.lessons import playing
from commensura.page_state.state import Edit, PageState

EDITS: dict[str, Callable[[Source, PageState, Edit], PageState]] = {
    **dict.fromkeys(("drag", "try-weight"), recipe_edits.drag),
    "weight": recipe_edits.type_weight,
    "rate": recipe_edits.type_rate,
    "on": group_edits.switch,
    **dict.fromkeys(("tick", "untick"), group_edits.switch_many),
    "only": group_edits.use_only,
    "group": group_edits.set_group,
    "suggested": group_edits.take_suggestions,
    "ungroup": group_edits.dissolve,
    "centre": style_edits.centre,
    "scales": style_edits.make_scales,
    **dict.fromkeys(("log", "outliers", "unit"), recipe_edits.treat),
    "reference": recipe_edits.set_reference,
    "logs": recipe_edits.take_logs,
    "level": recipe_edits.level_weights,
    "scaler": recipe_edits.set_scaler,
    **dict.fromkeys(("k", "step-k"), recipe_edits.set_k),
    "range": recipe_edits.set_range,
    "defend": recipe_edits.defend_scaler,
    "remedy": remedy_edits.take_remedy,
    "pin": recipe_edits.pin,
    "reset": recipe_edits.reset,
    "recipe": recipe_edits.load_recipe,
    "keep": shelf_edits.keep,
    "suggest": shelf_edits.suggest,
    "drop-suggestions": shelf_edits.drop_suggestions,
    "name-candidate": shelf_edits.rename,
    "remove-candidate": shelf_edits.remove,
    "adopt": shelf_edits.adopt,
    "name": segment_edits.rename,
    **dict.fromkeys(describing_edits.PARTS, describing_edits.write),
    "aside": segment_edits.set_aside,
    "bring-back": segment_edits.bring_back,
    "target": segment_edits.set_target,
    "keep-first": segment_edits.keep_first,
    "read": reading_edits.read_otherwise,
    "role": reading_edits.set_role,
    "lower": reading_edits.lower_level,
    "place": reading_edits.place_level,
    **preparing_edits.EDITS,
    "case-weight": case_weight_edits.set_case_weight,
    **purpose_edits.EDITS,
    **dict.fromkeys(("title", "words"), report_edits.write),
    "lesson": playing.go,
    "touch": view_edits.touch,
    "mode": view_edits.set_mode,
    **dict.fromkeys(("x", "y"), view_edits.choose_axis),
}


def apply_edit(source: Source, state: PageState, edit: Edit) -> PageState:
    """Raises InputError, and so changes nothing, if the result could not be clustered."""
    if edit.kind not in EDITS:
        raise InputError("This page is out of date. Reload it.")
    state = EDITS[edit.kind](source, state, edit)
    check_aims(state.study_of(source).table, state.analysis)
    result = state.study_of(source).segment(state.recipe)
    return state.but(view=state.view.following(result, dragging=edit.kind in ("touch", "drag")))
