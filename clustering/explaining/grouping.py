"""Groups to offer: variables whose names say that they belong together, or that move together."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.jobs import Progress, Steps
from commensura.clustering.base.limits import LONGEST_NAME
from commensura.clustering.base.row_order import sample_along
from commensura.clustering.explaining.repeats import repeats_among
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.study import Study
from commensura.clustering.tables.answers.batteries import batteries
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.names import name_words, without_unit
from commensura.clustering.tables.table import Table

# With fewer variables there is nothing to tidy, and two names can share a word by chance.
FEWEST_VARIABLES = 4
FEWEST_NAMED_ALIKE = 3
# In fewer rows, unrelated columns are often correlated.
FEWEST_ROWS = 30
CORRELATED_ROWS = 5000
MOST_WORDS_IN_A_NAME = 4
ONE_SCALE = "answered on one scale"

# These say how a thing was measured, not what it is.
EMPTY_WORDS = set(
    "n no nr num number count cnt total tot sum avg average mean pct perc percent is has of in "
    "per the to for and how what i my do you".split()
)
SPELT_OUT = {"mnt": "spend", "amt": "amount", "cmp": "campaigns", "qty": "quantity"}
CHANNELS = set("web online store shop catalog catalogue phone app mobile mail branch".split())
LIFE_STAGE = re.compile(r"age|birth\w*|born|dob|kid(?!n)\w*|teen\w*|child\w*|depend[ae]nts")


@dataclass(frozen=True)
class Suggestion:
    name: str
    members: tuple[str, ...]
    reason: str


def suggested_groups(table: Table, recipe: Recipe | None = None) -> list[Suggestion]:
    """Among the recipe's variables that are in no group, or else those that a file opens with."""
    if recipe:
        on = recipe.weights
        in_use = [each for each in table.columns if each.name in on]
    else:
        in_use = [each for each in table.columns if each.usable and each.role == "cluster"]
    if len(in_use) < FEWEST_VARIABLES:
        return []
    groups = recipe.groups if recipe else ()
    taken, grouped = [each.name for each in groups], {c for each in groups for c in each.members}
    free = {each.name: each for each in in_use if each.name not in grouped}
    found: list[Suggestion] = []

    def offer(members: Sequence[Column], reason: str, name: str = "") -> None:
        # One group of everything has nothing to be weighed against, but a battery can be centred.
        if len(members) < len(in_use) or reason == ONE_SCALE:
            name = _unused(name or name_for(members), table, [*taken, *(s.name for s in found)])
            found.append(Suggestion(name, tuple(free.pop(c.name).name for c in members), reason))

    for battery in batteries(table):
        members = [each for each in battery if each.name in free]
        stems = Counter(filter(None, map(stem_of, members)))
        # Where names part a battery, its parts are offered below.
        is_whole = sum(count >= FEWEST_NAMED_ALIKE for count in stems.values()) < 2
        if is_whole and len(members) >= FEWEST_NAMED_ALIKE:
            offer(members, ONE_SCALE, _battery_title(members))
    for family in _families(list(free.values())):
        if len(members := [each for each in family if each.name in free]) >= FEWEST_NAMED_ALIKE:
            offer(members, "named alike")
    stage = [each for each in free.values() if any(map(LIFE_STAGE.fullmatch, _words(each)))]
    if len(stage) >= FEWEST_NAMED_ALIKE:
        offer(stage, "about age and children", "Life stage")
    for members in _moving_together([each for each in free.values() if not each.is_category]):
        offer(members, "move together")
    return found


def suggestions_for(study: Study, recipe: Recipe) -> list[Suggestion]:
    """No weight can change them, so a drag finds them ready."""
    unweighted = recipe.geometry().but(groups=tuple(g.but(weight=1.0) for g in recipe.groups))
    return study.jobs.get(_suggesting, study, unweighted, light=True).result()


def _suggesting(study: Study, recipe: Recipe) -> Steps[list[Suggestion]]:
    yield Progress("Looking for groups of variables", 0, 1)
    return suggested_groups(study.table, recipe)


def name_for(members: Sequence[Column]) -> str:
    """What their names share, or else the first one's."""
    words = [_words(each) for each in members]
    shared = [word for word in words[0] if all(word in others for others in words)]
    if sum(bool(CHANNELS.intersection(each).difference(shared)) for each in words) >= 3:
        return "Channels"
    name = " ".join(SPELT_OUT.get(word, word) for word in shared[:MOST_WORDS_IN_A_NAME])
    if len(name) > 2:
        return name.capitalize()
    names = [without_unit(each.shown) for each in members]
    if name:
        return f"{name.upper()} items"
    return f"{names[0]} and {names[1] if len(names) == 2 else 'related'}"


def stem_of(column: Column) -> str:
    """What comes before a question's own part: “A” of A1, and “Thrift” of “Thrift: I budget”."""
    parted = re.match(r"(.+?)(?: \[| [-–] |: )|(.+?)[\s_.-]*\d+[\s_.-]?[rR]?$", column.name)
    return (parted[1] or parted[2]).strip() if parted else ""


def battery_name(table: Table, members: Sequence[str], taken: Sequence[str]) -> str:
    return _unused(_battery_title(table.require(members)), table, taken)


def _battery_title(members: Sequence[Column]) -> str:
    has_one_stem = len(set(map(stem_of, members))) == 1 and stem_of(members[0])
    return name_for(members) if has_one_stem else "Answers"


def unused_group_name(table: Table, recipe: Recipe, members: Sequence[str]) -> str:
    taken = [group.name for group in recipe.groups]
    return _unused(name_for(table.require(members)), table, taken)


def _unused(name: str, table: Table, taken: Sequence[str]) -> str:
    stem = " ".join(name[: LONGEST_NAME - 12].split())
    used = {*taken, *(text for each in table.columns for text in (each.name, each.shown))}
    others = (f"{stem} group {number}" for number in range(2, len(used) + 3))
    return next(each for each in (stem, f"{stem} group", *others) if each not in used)


def _words(column: Column) -> list[str]:
    """From the file's own name, since a label usually drops the part that is shared."""
    words = [part for word in name_words(column.name) for part in re.findall(r"\D+", word)]
    return [word for word in words if word not in EMPTY_WORDS or len(words) == 1]


def _families(columns: Sequence[Column]) -> list[list[Column]]:
    """Those that share a first word or a last one, the largest first."""
    families = defaultdict(list)
    for column in columns:
        if words := _words(column):
            families["first", words[0]].append(column)
            families["last", words[-1]].append(column)
    return sorted(families.values(), key=len, reverse=True)


def _moving_together(columns: Sequence[Column]) -> Iterator[list[Column]]:
    if len(columns) < 2 or len(columns[0].values) < FEWEST_ROWS:
        return
    rows = sample_along([each.values for each in columns], CORRELATED_ROWS)
    lines = np.array([each.values[rows] - each.present[0] for each in columns])
    known = ~np.isnan(lines)
    means = np.nansum(lines, axis=1, keepdims=True) / known.sum(axis=1, keepdims=True).clip(1)
    lines = np.where(known, lines - means, 0)
    lines /= np.abs(lines).max(axis=1, keepdims=True).clip(np.finfo(float).tiny)
    lines /= np.linalg.norm(lines, axis=1, keepdims=True).clip(1)
    by_name = {each.name: each for each in columns}
    for repeat in repeats_among(list(by_name), np.abs(lines @ lines.T).clip(max=1)):
        yield [by_name[name] for name in repeat.columns]
