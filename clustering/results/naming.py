"""What a user types about a segment. It goes only when it is typed over, never by being hidden."""

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import MOST_NAMINGS, Analysis, Names, Typed
from commensura.clustering.results.study import Study


def renamed(
    study: Study, analysis: Analysis, number: int, name: str, part: Typed = "names"
) -> Analysis:
    """Replaces the name that the segment shows, or else adds one. An empty name removes it."""
    now, namings = study.compare(analysis).now, list(analysis.namings)
    if number not in now.numbers:
        raise InputError("That segment has changed. Look again, and name it once more.")
    places = (study.name_places(analysis, now, each).get(number) for each in (part, "names"))
    own, of_its_name = places
    # Words go beside the segment's name if there is room, so that the two travel together.
    is_free = of_its_name and not any(namings[of_its_name[0]].typed[part][of_its_name[1] :][:1])
    if place := own or (of_its_name if is_free else None):
        at, group = place
    else:
        recipe, group = analysis.recipe.essentials(), now.numbers.index(number)
        named = [each.recipe.essentials() for each in namings]
        at = named.index(recipe) if recipe in named else len(namings)
        if at == len(namings):
            namings.append(Names(recipe=recipe, names=()))
    namings[at] = namings[at].with_name(group, " ".join(name.split()), part)
    kept = [each for each in namings if any(map(any, each.typed.values()))]
    if len(kept) > MOST_NAMINGS:
        raise InputError(
            f"Names are kept for {MOST_NAMINGS} different sets of segments at most. "
            "Go back to segments that you named earlier, and clear their names."
        )
    return analysis.with_namings(kept)
