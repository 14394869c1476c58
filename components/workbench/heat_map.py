from dash import html

from commensura.clustering.base.wording import shortened
from commensura.clustering.explaining.profiles import Trait, profiles_job
from commensura.components.cards import Card, Children, hint, ready, shaded, table
from commensura.components.snapshot import Snapshot
from commensura.components.workbench import named

# The z-score that gets the strongest colour.
STRONGEST = 1.5
MOST_CELLS = 1200


def draw(snapshot: Snapshot) -> Children:
    numbers = list(snapshot.now.sizes)
    traits = ready(profiles_job(snapshot.study, snapshot.now))
    traits = sorted(traits, key=lambda t: (not t.in_use, -max(abs(t.z(n)) for n in numbers)))
    shown = traits[: MOST_CELLS // (len(numbers) + 2)]
    rows = [_line(trait, numbers) for trait in shown]
    return [
        hint(
            "Violet is above everyone’s average and orange below it, by z-score.",
            "Variables in italics are not in the distance." * any(not t.in_use for t in shown),
            f"{len(traits) - len(shown):,} more are not shown." * (len(shown) < len(traits)),
        ),
        html.Div(
            table(["Variable", "Everyone", *map(named, numbers)], rows, "heat"),
            className="wide",
            tabIndex=0,
        ),
    ]


def _line(trait: Trait, numbers: list[int]) -> Children:
    title = html.Span(
        shortened(trait.title, 36),
        title=trait.title,
        className="" if trait.in_use else "profile-only",
    )
    cells = (
        shaded(trait.text(trait.means.get(n)), trait.z(n) / STRONGEST, f"z-score {trait.z(n):+.2f}")
        for n in numbers
    )
    return [title, trait.text(trait.everyone), *cells]


CARD = Card("heat-map", "Every variable, by segment", "Averages and shares, side by side.", draw)
