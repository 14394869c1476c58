"""The findings in three plain sentences."""

from clustering.methods.problem import Method
from clustering.robustness.controls import FEWEST_ROWS, Controls
from clustering.robustness.firmness import Firmness
from clustering.robustness.noise import STABLE
from clustering.wording import listed, percent

# With this share of customers firm, the grouping as a whole is called stable.
MOSTLY_FIRM = 0.75
# Groups with a silhouette under this run into each other.
OVERLAPPING = 0.25
NEGLIGIBLE = 0.01
CLEARLY_MORE = 2


def verdict(
    firmness: Firmness, levers: dict[str, float], controls: Controls, method: Method
) -> list[str]:
    if len(firmness.jaccard) == 1:
        return ["Everyone is in one segment, so nobody can move. Ask for two or more."]
    lever = (
        "This method ignores weights, so they are no test of it."
        if method.ignores_weights
        else _lever(levers)
    )
    return [_survival(firmness), _separation(firmness, controls), lever]


def survivors(firmness: Firmness) -> list[int]:
    return [number for number, jaccard in firmness.jaccard.items() if jaccard >= STABLE]


def _survival(firmness: Firmness) -> str:
    lasting = survivors(firmness)
    lost = [number for number in firmness.jaccard if number not in lasting]
    rulers = "the rulers you could defend"
    if not lasting:
        who = f"No segment survives {rulers}"
    elif not lost:
        who = f"{'Both' if len(lasting) == 2 else f'All {len(lasting)}'} segments survive {rulers}"
    else:
        subject = "Segment {} survives" if len(lasting) == 1 else "Segments {} survive"
        who = (
            f"{subject.format(listed(list(map(str, lasting)), 20))} {rulers}, but "
            f"{listed(list(map(str, lost)), 20)} {'does' if len(lost) == 1 else 'do'} not"
        )
    return f"{who}: {percent(firmness.firm_share())} of customers are firm."


def _separation(firmness: Firmness, controls: Controls) -> str:
    if controls.rows < FEWEST_ROWS:
        return "There are too few customers to tell groups from chance."
    real, blob = controls.real, controls.blob
    scores = f"(silhouette {real.silhouette:.2f} against {blob.silhouette:.2f})"
    if real.beats(blob):
        groups = "real groups" if real.silhouette >= OVERLAPPING else "groups, though they overlap"
        return f"The data has {groups}: they stand further apart than a blob’s pieces {scores}."
    kind = "a stable" if firmness.firm_share() >= MOSTLY_FIRM else "an arbitrary"
    return f"This is {kind} cut, not separate groups: a single blob scores about as well {scores}."


def _lever(levers: dict[str, float]) -> str:
    name, share = next(iter(levers.items()))
    if not share:
        return "No one weight moves anybody within its range."
    return f"The weight of {name} matters most: alone, it moves {percent(share)} of customers."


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
