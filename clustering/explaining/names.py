"""A name for each segment: the user's own, or one suggested by what sets it apart."""

from collections import Counter

import numpy as np

from commensura.clustering.base.wording import shortened
from commensura.clustering.recipes.recipe import Analysis
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.scaling.scales import CategoryScale
from commensura.clustering.tables.column import GAP_LABEL
from commensura.clustering.tables.reading.names import without_unit

# In standard deviations from everyone's mean.
NOTABLE, EXTREME = 0.3, 5
TRAITS = 2
MOSTLY = 0.6


def segment_names(study: Study, analysis: Analysis, now: Segmentation) -> dict[int, str]:
    return names_of(now, study.given_names(analysis, now))


def names_of(result: Segmentation, own: dict[int, str]) -> dict[int, str]:
    """From the centres alone, so that it can follow a drag."""
    traits = {number: _traits(result, group) for group, number in enumerate(result.numbers)}
    short = Counter(tuple(each[:TRAITS]) for each in traits.values())
    names: dict[int, str] = {}
    for number, found in sorted(traits.items()):
        name = ", ".join(found[: TRAITS + (short[tuple(found[:TRAITS])] > 1)])
        name = name[:1].upper() + name[1:] or (
            "Near the average" if len(traits) > 1 else "Everyone"
        )
        names[number] = own.get(number) or (
            f"{name} ({number})" if name in names.values() else name
        )
    return names


def _traits(result: Segmentation, group: int) -> list[str]:
    space, centre = result.space, result.partition.centres[group]
    z = (centre - space.means) / space.problem.standard_units
    traits: dict[str, str] = {}
    for dim in np.argsort(-np.abs(z).round(9), kind="stable").tolist():
        if abs(z[dim]) < NOTABLE or len(traits) > TRAITS:
            break
        name = space.variable_at[dim]
        column, scale, label = (
            space.table[name],
            space.scales[name],
            shortened(without_unit(name), 24),
        )
        if isinstance(scale, CategoryScale):
            shares = scale.level_shares(centre[None, space.dims[name]])[0]
            if shares.max() >= MOSTLY:
                traits[name] = (
                    f"{label}: {shortened([*column.levels, GAP_LABEL][shares.argmax()], 24)}"
                )
        else:
            ways = ("early", "late") if column.kind == "date" else ("low", "high")
            traits[name] = (
                f"{'very ' * bool(abs(z[dim]) > EXTREME)}{ways[bool(z[dim] > 0)]} {label}"
            )
    return list(traits.values())
