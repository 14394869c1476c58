"""The names that a user types. A name goes only when it is typed over, never by being hidden."""

from clustering.errors import InputError
from clustering.recipe import MOST_NAMINGS, Names, Work
from clustering.study import Study


def renamed(study: Study, work: Work, number: int, name: str) -> Work:
    """Replaces the name that the segment shows, or else adds one. An empty name removes it."""
    now, namings = study.compare(work).now, list(work.namings)
    if number not in now.numbers:
        raise InputError("That segment has changed. Look again, and name it once more.")
    if place := study.name_places(work, now).get(number):
        at, group = place
    else:
        recipe, group = work.recipe.essentials(), now.numbers.index(number)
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
    return work.with_namings(kept)
