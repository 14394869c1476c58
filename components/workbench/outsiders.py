from dash import html

from clustering.explaining.quality import FENCE, quality_job
from clustering.wording import amount, counted, shortened
from components.cards import Card, Children, hint, ready, table
from components.scene import Scene
from components.workbench import named


def draw(scene: Scene) -> Children:
    quality, cells = ready(quality_job(scene.study, scene.now)), scene.study.table
    rows = [
        [
            shortened(cells.title_of(each.row), 32),
            named(int(scene.now.segments[each.row])),
            f"{amount(each.distance)} ({each.times_usual:.1f}× the usual)",
            shortened(
                f"{each.column}: {cells[each.column].cells[each.row].as_py() or 'blank'}", 44
            ),
        ]
        for each in quality.furthest
    ]
    count = counted(quality.outside, "customer") if quality.outside else "Nobody"
    more = f" These are the {len(rows)} furthest." * (quality.outside > len(rows))
    headings = ["Customer", "Placed in", "Distance from its centre", "Mostly because of"]
    return [
        html.P(f"{count} {'lie' if quality.outside > 1 else 'lies'} outside every segment.{more}"),
        table(headings, rows) if rows else None,
        hint(
            f"A segment reaches {FENCE} interquartile ranges past its members’ upper quartile of "
            "distance. Those beyond may be errors, fraud or your best customers."
        ),
    ]


CARD = Card("outsiders", "Outsiders", "Customers who fit no segment.", draw)
