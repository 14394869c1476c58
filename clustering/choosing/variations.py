"""The other ways of measuring that an analyst would try on a recipe."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from commensura.clustering.base.limits import MOST_SEGMENTS
from commensura.clustering.base.wording import shortened
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.robustness.holding import weights_can_matter
from commensura.clustering.robustness.remedies import with_caps, with_logs
from commensura.clustering.robustness.verdict import slider_label
from commensura.clustering.scaling.scalers import SCALERS

KS = range(2, 7)
# Every weight but the emphasised one is as it was, so fewer ks are tried.
KS_WITH_EMPHASIS = (3, 4)
OTHER_SCALERS = ("zscore", "rank", "range")
EMPHASIS = 3
MOST_EMPHASISED = 6


@dataclass(frozen=True)
class Variation:
    recipe: Recipe
    changes: tuple[str, ...] = ()  # in words, besides k
    favours_one_variable: bool = False

    @property
    def name(self) -> str:
        return ", ".join([f"{self.recipe.k} segments", *self.changes])


def variations_of(now: Segmentation) -> list[Variation]:
    """Those that share a Space come together."""
    recipe, tamed = now.recipe, _tamed(now)
    # Logs are the usual cure, and what is tried where there are long tails.
    cured = tamed[0] if tamed else Variation(recipe)
    found: list[Variation] = []
    for each in [Variation(recipe), *tamed, *_rescaled(recipe, cured)]:
        found += _at_each_k(each, KS)
        if each.recipe in (recipe, cured.recipe):
            for name in _worth_emphasis(now):
                change = f"{shortened(slider_label(now, name), 30)} ×{EMPHASIS}"
                heavier = Variation(
                    each.recipe.times({name: EMPHASIS}),
                    (*each.changes, change),
                    not recipe.group(name),
                )
                found += _at_each_k(heavier, KS_WITH_EMPHASIS)
    return found


def _at_each_k(variation: Variation, ks: range | tuple[int, ...]) -> Iterator[Variation]:
    """The recipe's own too. Segments that are set aside come on top."""
    recipe, aside = variation.recipe, len(variation.recipe.aside)
    for k in sorted({*ks, max(2, recipe.k - aside)}):
        if k + aside <= MOST_SEGMENTS:
            yield replace(variation, recipe=recipe.but(k=k + aside))


def _tamed(now: Segmentation) -> list[Variation]:
    both = [Variation(with_logs(now), ("logs",)), Variation(with_caps(now), ("extremes capped",))]
    return [each for each in both if each.recipe != now.recipe]


def _rescaled(recipe: Recipe, cured: Variation) -> Iterator[Variation]:
    for name in OTHER_SCALERS:
        # A long tail would flatten everyone else under a scaler that it sets.
        start = cured if SCALERS[name].set_by_extremes else Variation(recipe)
        if name != recipe.scaler:
            change = f"{SCALERS[name].term} scaler"
            yield Variation(start.recipe.but(scaler=name), (*start.changes, change))


def _worth_emphasis(now: Segmentation) -> list[str]:
    """Every group, and then variables, from the most to the least influential."""
    recipe, influence = now.recipe, now.by_slider(now.influence)
    if not weights_can_matter(now):
        return []
    groups = [name for name in influence if recipe.group(name)]
    others = sorted(influence.keys() - groups, key=lambda name: (-influence[name], name))
    room = max(0, MOST_EMPHASISED - len(groups))
    if len(others) > room:
        others = [others[at * len(others) // room] for at in range(room)]
    return [*groups, *others]
