"""Edits that deal with how people answer: scales, reversed items and centring."""

from collections import defaultdict

from commensura.clustering.base.errors import InputError
from commensura.clustering.explaining.agreeing import with_centring
from commensura.clustering.recipes.operations import centred, switched
from commensura.clustering.results.rating_scales import RatingScale, with_scales
from commensura.clustering.results.source import Source
from commensura.page_state.preparing_edits import one_line
from commensura.page_state.state import Edit, PageState
from commensura.page_state.views.opening import first_view


def centre(source: Source, state: PageState, edit: Edit) -> PageState:
    """`column` is a group, or a battery that is not yet one."""
    if not edit.value:
        return state.with_recipe(centred(state.recipe, edit.column, False))
    return state.with_recipe(with_centring(state.study_of(source).table, state.recipe, edit.column))


def make_scales(source: Source, state: PageState, edit: Edit) -> PageState:
    """The values come in threes: a scale's name, one of its items, and "reversed", "out" or ""."""
    items, flipped = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    given, left_out = edit.values, list[str]()
    for name, item, way in zip(map(one_line, given[::3]), given[1::3], given[2::3], strict=False):
        (left_out if way == "out" else items[name]).append(item)
        if way == "reversed":
            flipped[name].append(item)
    if not items:
        raise InputError("A scale needs at least one question.")
    scales = [RatingScale(name, tuple(items[name]), tuple(flipped[name])) for name in items]
    analysis = with_scales(source, state.analysis, scales)
    off = dict.fromkeys(left_out, False)
    analysis = analysis.but(
        recipe=switched(analysis.recipe, off), baseline=switched(analysis.baseline, off)
    )
    # The picture may have been of items that are no longer in the distance.
    view = first_view(source.study(analysis.reading).segment(analysis.recipe))
    return state.but(analysis=analysis, view=view)
