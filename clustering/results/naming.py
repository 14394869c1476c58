"""The names that a user types. A name goes only when it is typed over, never by being hidden."""

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.recipe import MOST_NAMINGS, Analysis, Names
from commensura.clustering.results.study import Study


def renamed(study: Study, analysis: Analysis, number: int, name: str) -> Analysis:
    """Replaces the name that the segment shows, or else adds one. An empty name removes it."""
    now, namings = study.compare(analysis).now, list(analysis.namings)
    if number not in now.numbers:
        raise InputError("That segment has changed. Look again, and name it once more.")
    if place := study.name_places(analysis, now).get(number):
        at, group = place
    else:
        recipe, group = analysis.recipe.essentials(), now.numbers.index(number)
        named = [each.recipe.essentials() for each in namings]
        at = named.index(recipe) if recipe in named else len(namings)
        if at == len(namings):
            namings.append(Names(recipe=recipe, names=()))
    namings[at] = namings[at].with_name(group, " ".join(name.split()))
    kept = [each for each in namings if any(each.names)]
    if len(kept) > MOST_NAMINGS:
        raise InputError(
            f"Names are kept for {MOST_NAMINGS} different sets of segments at most. "
            "Go back to segments that you named earlier, and clear their names."
        )
    return analysis.with_namings(kept)
