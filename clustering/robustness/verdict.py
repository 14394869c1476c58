"""The findings in plain sentences."""

from commensura.clustering.base.wording import amount, listed, percent
from commensura.clustering.explaining.advice import SMALL_SEGMENT
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.robustness.holding import FACTORS, WELL, Holding, next_factor
from commensura.clustering.robustness.remedies import Remedy
from commensura.clustering.robustness.weak_spot import WeakSpot

NEARLY_ALL = 0.9
NEGLIGIBLE = 0.03
CLEARLY_MORE = 2


def slider_label(now: Segmentation, name: str) -> str:
    return name if now.recipe.group(name) else now.space.table[name].shown


def holds_text(factor: float | None) -> str:
    """For a cell under the heading “Holds to”."""
    if factor is None:
        return "not tested"
    return f"×{factor:g}" if factor > 1 else f"under ×{FACTORS[0]:g}"


def _all_of(count: int) -> str:
    return "Both segments" if count == 2 else f"All {count} segments"


def _some(numbers: list[int], one: str, several: str) -> str:
    """Such as “Segment 2 breaks” or “Segments 1 and 3 break”."""
    names = listed(list(map(str, numbers)), 20)
    return f"Segment {names} {one}" if len(numbers) == 1 else f"Segments {names} {several}"


def how_far(holding: Holding) -> str:
    """One sentence, for a result whose weights were tested at least to the first break."""
    broken, count, factor = holding.first_broken, len(holding.tested), holding.weakest or 1
    if factor == 1:
        change = f"a change of {percent(FACTORS[0] - 1)} in the weights"
        if len(broken) == count:
            return f"No segment holds: {change} breaks every one."
        them = "it" if len(broken) == 1 else "them"
        return f"{_some(broken, 'does', 'do')} not hold: {change} breaks {them}."
    hold = "hold" if factor >= WELL else "hold, but only"
    return (
        f"{_all_of(count)} {hold} to ×{factor:g}: they mostly stay the same as the weights vary "
        f"from ÷{factor:g} to ×{factor:g}."
    )


def first_break(holding: Holding, spot: WeakSpot, label: str) -> str:
    """Which segments break first, and on which weight."""
    broken, factor = holding.first_broken, next_factor(holding.tested[spot.segment])
    opening = f"{_some(broken, 'breaks', 'break')} first, at ×{factor:g}."
    if len(broken) == len(holding.tested):
        opening = f"{_all_of(len(broken))} break at ×{factor:g}."
    which = "it" if len(broken) == 1 else f"segment {spot.segment}"
    way = "raising" if spot.is_heavier else "lowering"
    change = f"{way} the weight of {label} to ×{amount(spot.weight)}"
    if spot.breaks_alone:
        return f"{opening} Just {change} breaks {which}."
    if spot.overlap == 1:
        return f"{opening} That takes several weights together."
    return f"{opening} That takes several weights together, but {change} shakes {which} most."


def promise(remedy: Remedy) -> str:
    return f"every segment then holds to ×{remedy.holds_to:g}"


def way_forward(remedies: list[Remedy], weakest: float) -> str:
    """Empty where the segments already hold well."""
    if remedies:
        return f"{remedies[0].action}: {promise(remedies[0])}."
    if weakest >= WELL:
        return ""
    return "No simple change that was tried makes the segments hold further."


def survival(survives: dict[int, bool], what: str) -> str:
    lasting, lost = ([n for n, each in survives.items() if each == way] for way in (True, False))
    if not lasting:
        return f"No segment survives {what}"
    if len(lasting) > 1 and not lost:
        return f"{_all_of(len(lasting))} survive {what}"
    rest = f", but {_some(lost, 'does', 'do').lower()} not" if lost else ""
    return f"{_some(lasting, 'survives', 'survive')} {what}{rest}"


def ranges_text(ranges: Ranges) -> str:
    weights = f"weights from ÷{amount(ranges.factor)} to ×{amount(ranges.factor)}"
    if ranges.factors:
        weights = "weights within your ranges"
    elif ranges.factor == 1:
        weights = "the present weights"
    return f"{weights} and your scalers" if ranges.scalers else weights


def lopsided(sizes: dict[int, float]) -> str:
    """Outliers stay outliers under any weights, so picking out only them can pass every test."""
    largest, *rest = sorted(sizes, key=lambda number: -sizes[number])
    everyone = sum(sizes.values())
    if sizes[largest] < NEARLY_ALL * everyone or sizes[rest[0]] >= SMALL_SEGMENT * everyone:
        return ""
    share = percent(sizes[largest] / everyone, 1)
    return f"Segment {largest} has {share} of customers, so most of them are not divided."


def lever(levers: dict[str, float], now: Segmentation) -> str:
    among = f" of the {len(levers)} likeliest" if len(levers) < len(now.recipe.sliders) else ""
    name, share = next(iter(levers.items()))
    if not share:
        return f"No one weight{among} moves anybody within its range."
    return (
        f"The weight of {slider_label(now, name)} matters most{among}: alone, it moves "
        f"{percent(share)} of customers."
    )


def blame(moved: dict[str, float]) -> str:
    """Whether the user's choices or chance move more, given what each cause typically moves."""
    chosen, chance = max(moved["weights"], moved["scaler"]), max(moved["seed"], moved["rows"])
    choices = "the weights and the scaler"
    if max(chosen, chance) < NEGLIGIBLE:
        return "Neither the weights, the scaler nor chance moves many customers."
    if chosen >= CLEARLY_MORE * chance:
        return (
            f"{choices.capitalize()} move far more customers than chance does, so the method is "
            "not to blame."
        )
    cause = (
        "the method’s random start" if moved["seed"] > moved["rows"] else "the luck of the sample"
    )
    how_many = "more customers than" if chance > chosen else "over half as many customers as"
    return f"Chance matters here too: {cause} moves {how_many} {choices} do."
