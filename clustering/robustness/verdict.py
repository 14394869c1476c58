"""The findings in plain sentences."""

from commensura.clustering.base.wording import listed, percent
from commensura.clustering.explaining.advice import SMALL_SEGMENT

NEARLY_ALL = 0.9
NEGLIGIBLE = 0.03
CLEARLY_MORE = 2


def survival(survives: dict[int, bool], what: str) -> str:
    lasting, lost = (
        [str(n) for n, each in survives.items() if each == way] for way in (True, False)
    )
    if not lasting:
        return f"No segment survives {what}"
    if len(lasting) > 1 and not lost:
        return f"{'Both' if len(lasting) == 2 else f'All {len(lasting)}'} segments survive {what}"
    subject = "Segment {} survives" if len(lasting) == 1 else "Segments {} survive"
    rest = f", but {listed(lost, 20)} {'does' if len(lost) == 1 else 'do'} not"
    return f"{subject.format(listed(lasting, 20))} {what}{rest * bool(lost)}"


def lopsided(sizes: dict[int, int]) -> str:
    """Outliers stay outliers under any ruler, so picking out only them can pass every test."""
    largest, *rest = sorted(sizes, key=lambda number: -sizes[number])
    everyone = sum(sizes.values())
    if sizes[largest] < NEARLY_ALL * everyone or sizes[rest[0]] >= SMALL_SEGMENT * everyone:
        return ""
    share = percent(sizes[largest] / everyone, 1)
    return f"Segment {largest} holds {share} of customers, so most of them are not divided."


def lever(levers: dict[str, float], variables: int) -> str:
    among = f" of the {len(levers)} likeliest" * (len(levers) < variables)
    name, share = next(iter(levers.items()))
    if not share:
        return f"No one weight{among} moves anybody within its range."
    return (
        f"The weight of {name} matters most{among}: alone, it moves {percent(share)} of customers."
    )


def blame(moved: dict[str, float]) -> str:
    """Whether the ruler or chance moves more, given what each cause typically moves."""
    ruler, chance = max(moved["weights"], moved["scaler"]), max(moved["seed"], moved["rows"])
    if max(ruler, chance) < NEGLIGIBLE:
        return "Neither the ruler nor chance moves many customers."
    if ruler >= CLEARLY_MORE * chance:
        return "The ruler moves far more customers than chance does, so the method is not to blame."
    cause = (
        "the method’s random start" if moved["seed"] > moved["rows"] else "the luck of the sample"
    )
    how_many = "more customers than" if chance > ruler else "over half as many customers as"
    return f"Chance matters here too: {cause} moves {how_many} the ruler does."
