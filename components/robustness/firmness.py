import numpy as np
from dash import html

from commensura.clustering.base.wording import percent
from commensura.clustering.robustness.firmness import FIRM_FROM
from commensura.components.cards import Card, Children, meter, table
from commensura.components.native import badge, data, encoded
from commensura.components.robustness import findings_in
from commensura.components.snapshot import Snapshot


def draw(snapshot: Snapshot) -> Children:
    found = findings_in(snapshot)
    firmness = found.firmness
    rows: list[Children] = [
        [
            badge(number),
            [meter(firmness.firm_share(number), number), percent(firmness.firm_share(number))],
            badge(rival) if (rival := firmness.rival_of(number)) else "",
            percent(overlap),
        ]
        for number, overlap in firmness.jaccard.items()
        if number not in firmness.aside
    ]
    headings: Children = ["Segment", "Seldom move", "The rest go to", "Overlaps itself"]
    shown = [*map(html.P, found.within_ranges), table(headings, rows)]
    if not firmness.is_a_test:
        shown = [html.P("No weight moves anyone under this method.")]
    fringe = encoded((~firmness.is_firm[snapshot.study.drawn]).astype(np.uint8))
    return [html.Div(shown, **data(fringe=fringe))]


CARD = Card(
    "firmness",
    "Which customers could go either way?",
    f"Solid points keep their segment in at least {percent(FIRM_FROM)} of tries.",
    draw,
    order=6,
)
