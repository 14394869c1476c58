"""The few variables that mark a segment, each fact told once, and a sentence that says them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.wording import listed, shortened
from commensura.clustering.explaining.name_facts import ALIKE, NOTABLE, correlations
from commensura.clustering.explaining.plain_names import answer_of, is_quotation, is_time
from commensura.clustering.explaining.profile_table import title_of
from commensura.clustering.explaining.profiles import Trait, standing_out
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import Segmentation

MOST_LEADING, IN_A_SENTENCE, CONSIDERED = 4, 3, 40
# In standard deviations: a bar's full length, and what a sentence calls well above or below.
FULL_REACH, FAR = 2.0, 1.0
LONGEST_LABEL = 60
# Added to the correlation of variables that the user has called one thing.
IN_ONE_GROUP = 0.2


@dataclass(frozen=True)
class Leading:
    column: str
    level: str | None
    title: str
    in_use: bool
    is_share: bool
    mean: float
    everyone: float
    text: str
    everyone_text: str
    z: float
    middle_half: str  # empty for a share, and where members' own values must not show
    repeats: tuple[str, ...]  # the titles of other variables that tell the same

    @property
    def reach(self) -> float:
        """A bar from everyone's line, from −1 to 1."""
        return max(-1.0, min(1.0, self.z / FULL_REACH))


def distinct_facts(
    now: Segmentation, traits: list[Trait], number: int, named: Sequence[str], rows: Indices
) -> dict[int, list[int]]:
    """Places in `traits` of the leading ones, each with those that repeat it on these `rows`.

    The strongest of the variables that the segment's name speaks of come first. A rating is told
    by its mean, which says more than the share of any one answer, or else by its scale.
    """
    place = {id(trait): at for at, trait in enumerate(traits)}
    rated = {each.column.name for each in traits if each.is_rating}
    telling = [each for each in traits if each.is_rating or each.column.name not in rated]
    scaled = _in_a_scale(now)
    telling = [each for each in telling if each.column.name not in scaled]
    ranked = standing_out([each for each in telling if number in each.means], number, len(traits))
    if not ranked:
        return {}
    first = [each for each in ranked if each.column.name in named][:IN_A_SENTENCE]
    ranked = [*first, *(each for each in ranked if not any(each is one for one in first))]
    ranked = ranked[:CONSIDERED]
    ways = np.sign([each.z(number) for each in ranked])
    lines = np.array([_line(each, rows) for each in ranked])
    alike = correlations(lines, weighted.take(now.space.table.case_weights, rows))
    alike *= np.outer(ways, ways)
    owner = {column: group.name for group in now.recipe.groups for column in group.members}
    sliders = np.array([owner.get(each.column.name, each.column.name) for each in ranked])
    alike += IN_ONE_GROUP * (sliders[:, None] == sliders)
    facts: dict[int, list[int]] = {}
    for at in range(len(ranked)):
        told = max(facts, key=alike[at].__getitem__, default=None)
        if told is not None and alike[at, told] >= ALIKE:
            facts[told].append(place[id(ranked[at])])
        elif len(facts) < MOST_LEADING:
            facts[at] = []
    return {place[id(ranked[at])]: repeats for at, repeats in facts.items()}


def _in_a_scale(now: Segmentation) -> set[str]:
    """The ratings that are in use only through a new column."""
    table, in_use = now.space.table, now.space.scales
    parts = {part for name in in_use for part in table.sources_of(name)}
    return {part for part in parts if table[part].coding.ends and part not in in_use}


def _line(trait: Trait, rows: Indices) -> Floats:
    values, levels = trait.column.values[rows], trait.column.levels
    if trait.level is None:
        return np.nan_to_num(values + 1 if trait.is_rating else values, nan=trait.everyone)
    has_it = values == levels.index(trait.level) if trait.level in levels else np.isnan(values)
    return np.asarray(has_it, float)


def leading_of(trait: Trait, number: int, repeats: Sequence[Trait]) -> Leading:
    ends = () if trait.is_share else trait.quartiles.get(number, ())
    levels = trait.column.levels
    texts = [levels[round(end) - 1] if trait.is_rating else trait.text(end) for end in ends]
    return Leading(
        column=trait.column.name,
        level=trait.level,
        title=title_of(trait),
        in_use=trait.in_use,
        is_share=trait.is_share,
        mean=trait.means[number],
        everyone=trait.everyone,
        text=trait.text(trait.means[number]),
        everyone_text=trait.text(trait.everyone),
        z=trait.z(number),
        middle_half=" to ".join(dict.fromkeys(texts)),
        repeats=tuple(map(title_of, repeats)),
    )


def group_told(recipe: Recipe, traits: Sequence[Trait], number: int) -> str | None:
    """The group that the first trait stands for, if most of its members go the same way here."""
    way = traits[0].z(number)
    told = {each.column.name for each in traits if each.level is None and each.z(number) * way > 0}
    for name, members in recipe.sliders.items():
        is_mostly_told = 2 * len(told.intersection(members)) > len(members)
        if recipe.group(name) and traits[0].column.name in members and is_mostly_told:
            return name
    return None


def sentence_of(traits: Sequence[Trait], number: int, labels: Mapping[str, str]) -> str:
    """Such as “They are well above average on income and wines, and below average on age”."""
    clauses: dict[str, list[str]] = {}
    for trait in [each for each in traits if abs(each.z(number)) >= NOTABLE][:IN_A_SENTENCE]:
        z, what = trait.z(number), shortened(labels[trait.column.name], LONGEST_LABEL)
        if trait.is_share:
            verb, what = _having(trait, what)
            how = f"{'more' if z > 0 else 'less'} likely to {verb}"
        elif is_time(trait.column):
            how = f"{'later' if z > 0 else 'earlier'} than average on"
        else:
            how = f"{'well ' if abs(z) >= FAR else ''}{'above' if z > 0 else 'below'} average on"
        clauses.setdefault(how, []).append(what)
    said = [f"{how} {listed(whats)}" for how, whats in clauses.items()]
    if len(said) > 1:
        said[-1] = f"and {said[-1]}"
    return f"They are {', '.join(said) or 'close to the average on every variable'}."


def _having(trait: Trait, label: str) -> tuple[str, str]:
    """A verb and its object, for those who are in a share."""
    is_alone = trait.level is None or answer_of(trait.column, trait.level)
    level = f"“{shortened(trait.level or '', 40)}”"
    if is_quotation(label):
        return ("say yes to", label) if is_alone else ("answer", f"{level} to {label}")
    return "have", f"“{label}”" if is_alone else f"{label} {level}"
