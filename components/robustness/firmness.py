import numpy as np
from dash import html

from commensura.clustering.base.wording import percent
from commensura.clustering.robustness.firmness import FIRM_FROM
from commensura.clustering.robustness.noise import STABLE
from commensura.components.cards import Card, Children, hint, meter, table
from commensura.components.native import badge, data, encoded
from commensura.components.robustness import findings_in
from commensura.components.snapshot import Snapshot


def draw(snapshot: Snapshot) -> Children:
    found = findings_in(snapshot)
    firmness, overlaps, survives = found.firmness, found.overlaps, found.survives
    rows: list[Children] = [
        [
            badge(number),
            [meter(firmness.firm_share(number), number), percent(firmness.firm_share(number))],
            badge(rival) if (rival := firmness.rival_of(number)) else "",
            f"{'Yes' if survives[number] else 'No'} ({overlaps[number]:.2f})",
        ]
        for number in overlaps
    ]
    headings: Children = ["Segment", "Firm core", "Fringe goes to", "Survives (overlap)"]
    runs = "resampled rows" if found.ignores_weights else "other rulers"
    untested = found.ignores_weights and not firmness.is_a_test
    if untested:
        for cells in (headings, *rows):
            del cells[1:-1]
    about = hint(
        "No ruler moves anyone under this method, so there is no fringe." * untested,
        f"A segment survives if, with {runs}, it overlaps itself by {STABLE} or more.",
    )
    fringe = encoded((~firmness.is_firm[snapshot.study.drawn]).astype(np.uint8))
    return [html.Div([table(headings, rows), about], **data(fringe=fringe))]


CARD = Card(
    "firmness",
    "Core and fringe",
    f"Solid points are firm: they keep their segment with at least {percent(FIRM_FROM)} of those "
    "rulers. Hollow points are the fringe.",
    draw,
    order=1,
)
