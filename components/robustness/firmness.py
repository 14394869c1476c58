import numpy as np
from dash import html

from clustering.robustness.firmness import FIRM_FROM
from clustering.robustness.verdict import survivors
from clustering.wording import percent
from components.cards import Card, Children, meter, table
from components.native import badge, data, encoded
from components.robustness import findings_in
from components.scene import Scene


def draw(scene: Scene) -> Children:
    firmness = findings_in(scene).firmness
    rows = [
        [
            badge(number),
            [meter(firmness.firm_share(number), number), percent(firmness.firm_share(number))],
            badge(rival) if (rival := firmness.rival_of(number)) else "",
            html.Td(
                f"{'Yes' if number in survivors(firmness) else 'No'} ({overlap:.2f})",
                title=f"On average it overlaps its match by {overlap:.2f} (Jaccard).",
            ),
        ]
        for number, overlap in firmness.jaccard.items()
    ]
    fringe = encoded((~firmness.is_firm[scene.study.drawn]).astype(np.uint8))
    headings = ["Segment", "Firm core", "Fringe goes to", "Survives (overlap)"]
    return [html.Div(table(headings, rows), **data(fringe=fringe))]


CARD = Card(
    "firmness",
    "Core and fringe",
    f"Solid points are firm: they keep their segment with at least {percent(FIRM_FROM)} of those "
    "rulers. Hollow points are the fringe.",
    draw,
    order=1,
)
