"""Scales and centring, as the command line and the API ask for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from commensura.clustering.base.errors import InputError
from commensura.clustering.explaining.agreeing import with_centring
from commensura.clustering.explaining.keying import suggested_scales
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.choices import Choices, analysis_for
from commensura.clustering.results.rating_scales import RatingScale, scale_formulas
from commensura.clustering.results.study import Study
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.table import Table


@dataclass(frozen=True)
class ResponseStyle:
    scales: Mapping[str, Sequence[str]] = field(default_factory=dict)  # a minus reverses an item
    find_scales: bool = False  # among the questions that `scales` leaves
    centre: Sequence[str] = ()  # groups, or batteries by the name that they are offered under


def styled_analysis(
    table: Table, saved: Analysis | None, choices: Choices, style: ResponseStyle
) -> tuple[Study, Analysis]:
    """Each scale comes on in place of its items, unless the choices say otherwise."""
    scales = [RatingScale.keyed(table, name, keys) for name, keys in style.scales.items()]
    table = _scored(table, scales)
    if style.find_scales:
        found = [each.scale for each in suggested_scales(table)]
        if not (found or scales):
            raise InputError(f"No scale was found in {table.name}. List each scale’s questions.")
        table, scales = _scored(table, found), scales + found
    switches = {item: False for each in scales for item in each.items}
    switches |= {each.name: True for each in scales}
    study = Study(table)
    analysis = analysis_for(
        study, saved, replace(choices, switches={**switches, **choices.switches})
    )
    recipe = analysis.recipe
    for name in style.centre:
        recipe = with_centring(table, recipe, name)
    if style.centre:
        analysis = analysis.but(recipe=recipe, baseline=analysis.baseline if saved else recipe)
    return study, analysis


def _scored(table: Table, scales: Sequence[RatingScale]) -> Table:
    if not scales:
        return table
    reading = table.reading
    for name, formula in scale_formulas(table, scales).items():
        reading = reading.with_derived(name, formula)
    return prepared(table, reading)
