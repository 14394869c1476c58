from dash import html

from commensura.clustering.base.wording import amount, counted, shortened
from commensura.clustering.explaining.quality import quality_job
from commensura.components.cards import Card, Children, hint, ready, table
from commensura.components.snapshot import Snapshot
from commensura.components.workbench import named


def draw(snapshot: Snapshot) -> Children:
    quality, cells = ready(quality_job(snapshot.study, snapshot.now)), snapshot.study.table
    rows = [
        [
            shortened(cells.title_of(each.row), 32),
            named(int(snapshot.now.segments[each.row])),
            f"{amount(each.distance)} ({each.times_usual:.1f}× the usual)",
            shortened(f"{cells[each.column].shown}: {cells[each.column].text_at(each.row)}", 44),
        ]
        for each in quality.furthest
    ]
    count = counted(quality.outside, "customer") + (" is" if quality.outside == 1 else " are")
    more = f" These are the {len(rows)} furthest." if quality.outside > len(rows) else ""
    headings = ["Customer", "Placed in", "Distance from its centre", "Mostly because of"]
    found = (
        f"{count} far from every segment.{more}"
        if rows
        else "Every customer is within reach of a segment."
    )
    return [
        html.P(found),
        table(headings, rows) if rows else None,
        hint(
            "Far means well past where a segment’s own members thin out. Such customers may be "
            "errors, fraud or your best."
        ),
    ]


CARD = Card("outsiders", "Outsiders", "Customers who fit no segment.", draw)
