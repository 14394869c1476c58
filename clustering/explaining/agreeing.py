"""Whether segments merely sort people by how much they agree, and centring as the cure."""

import numpy as np

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.notes import Note
from commensura.clustering.base.wording import listed, quoted
from commensura.clustering.explaining.grouping import battery_name
from commensura.clustering.recipes.operations import centred, grouped_as_they_are
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.scaling.centring import can_be_centred
from commensura.clustering.tables.answers.batteries import batteries
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table

# A mean of fewer answers says more about their subject than about the respondent's habits.
FEWEST_QUESTIONS = 6
MOSTLY = 0.5


def ratings(table: Table) -> list[tuple[Column, ...]]:
    """The batteries that have degrees. Saying no to every product is no habit of answering."""
    graded = (tuple(filter(_has_degrees, each)) for each in batteries(table))
    return [each for each in graded if each]


def _has_degrees(item: Column) -> bool:
    return can_be_centred(item) and item.usable and not item.is_two_valued


def centrable(table: Table, recipe: Recipe) -> dict[str, tuple[str, ...]]:
    """Each battery's questions in use, by the group that they are, or would be."""
    on, found = recipe.weights, dict[str, tuple[str, ...]]()
    groups = {frozenset(members): name for name, members in recipe.sliders.items()}
    for battery in ratings(table):
        if len(names := tuple(each.name for each in battery if each.name in on)) > 1:
            taken = [*found, *(each.name for each in recipe.groups)]
            found[groups.get(frozenset(names)) or battery_name(table, names, taken)] = names
    return found


def with_centring(table: Table, recipe: Recipe, name: str) -> Recipe:
    """Of a group, or of a battery, which becomes a group and keeps its share of the distance."""
    if not recipe.group(name):
        offered = centrable(table, recipe)
        if name not in offered:
            names = [*dict.fromkeys((*offered, *(each.name for each in recipe.groups)))]
            cure = f"Centre {listed(list(map(quoted, names)), 8, 'or')}." if names else ""
            raise InputError(
                f"There is no group called {quoted(name)}. {cure or 'Group the answers first.'}"
            )
        recipe = grouped_as_they_are(recipe, name, offered[name])
    if sum(map(can_be_centred, table.require(recipe.sliders.get(name, ())))) < 2:
        raise InputError(f"To be centred, {name} needs two or more numbers or ratings in use.")
    return centred(recipe, name)


def agreement_share(result: Segmentation, questions: tuple[str, ...]) -> float:
    """Of the spread between the segments, the part that lies along “one step up on them all”."""
    space, partition = result.space, result.partition
    step = np.zeros(len(space.means))
    for name in questions:
        step[space.dims[name]] = space.scales[name].slope
    step *= result.weights
    offsets = (partition.centres - space.means) * result.weights
    between = partition.sizes @ (offsets**2).sum(axis=1)
    return float(partition.sizes @ (offsets @ step) ** 2 / (step @ step) / (between or 1.0))


def agreeing_note(result: Segmentation) -> Note | None:
    """Its value `centre` names the group or battery to centre."""
    space = result.space
    if not result.is_divided:
        return None
    for name, questions in centrable(space.table, result.recipe).items():
        if len(questions) < FEWEST_QUESTIONS or all(map(space.is_centred, questions)):
            continue
        if (share := agreement_share(result, questions)) > MOSTLY:
            values = {"questions": len(questions), "share": share, "centre": name}
            return Note(Code.JUST_AGREEING, values=values, doubtful=True)
    return None
