"""A later file under the model: its sizes, its drift, who moved, and a fresh clustering."""

from pathlib import PurePath

import numpy as np
from dash import html

from clustering.applying.drift import Drift, Fresh, Movers
from clustering.arrays import Indices
from clustering.wording import counted, percent, shortened
from components.applying import drift_in
from components.cards import Card, Children, hint, ready, shaded, table
from components.native import badge, button, data
from components.scene import Scene

SHIFTS_SHOWN = 6
MOVERS_SHOWN = 8


def draw(scene: Scene) -> Children:
    if not scene.extras.later:
        return [
            hint(
                "Choose a file, or drop one on this tab. It needs the model’s columns, in any "
                "order."
            )
        ]
    drift = drift_in(scene, ready)
    name, tally = drift.assigned.table.name, drift.tally
    save = data(export="applied", name=f"{PurePath(name).stem}-segments.csv")
    head = [
        html.H3(f"{name}: {counted(tally.sizes.total(), 'row')} assigned, of {tally.rows:,}"),
        button("Download every row", "With its segment and any flags", "button primary", **save),
    ]
    doubts = [
        html.Div(html.P(each.text), className="note", **data(warning="true"))
        for each in tally.doubts.notes
        if each.doubtful
    ]
    remarks = [
        *tally.remarks[:8],
        *(each.text for each in tally.doubts.notes if not each.doubtful),
    ]
    return [
        html.Div(
            [html.Div(head, className="actions"), *doubts, hint(*remarks)], className="across"
        ),
        html.Div([html.H3("Sizes"), _sizes(drift)]),
        html.Div([html.H3("Largest shifts within a segment"), _shifts(drift)]),
        html.Div([html.H3("Who moved"), html.P(str(drift.movers)), *_movers(drift)]),
        html.Div(
            [html.H3("Do the old segments still fit?"), html.P(str(drift.fresh)), *_fresh(drift)]
        ),
    ]


def _sizes(drift: Drift) -> html.Table:
    tally = drift.tally
    rows = [
        [
            html.Span(
                [badge(n), html.Span(tally.model.names[n])],
                className="named",
                title=tally.model.names[n],
            ),
            f"{tally.sizes[n]:,}",
            percent(then, 1),
            shaded(percent(now, 1), 10 * (now - then)),
        ]
        for n, (then, now) in tally.shares().items()
    ]
    return table(["Segment", "Rows", "Share then", "Share now"], rows)


def _shifts(drift: Drift) -> html.Table | html.P:
    if not drift.shifts:
        return html.P("No average has shifted.")
    rows = [
        [
            html.Span([badge(s.segment), shortened(s.trait.title, 26)], className="named"),
            s.trait.text(s.then),
            s.trait.text(s.trait.means[s.segment]),
            shaded(f"{round(s.z, 2) + 0:+.2f}".replace("-", "−"), s.z),
        ]
        for s in drift.shifts[:SHIFTS_SHOWN]
    ]
    return table(["Average", "Then", "Now", "Standard deviations"], rows)


def _flows(overlap: Indices, corner: str) -> html.Div:
    both = overlap[1:, 1:]
    olds, news = ((np.flatnonzero(both.sum(axis=axis)) + 1).tolist() for axis in (1, 0))
    rows = [
        [
            badge(old),
            *(
                shaded(f"{overlap[old, new]:,}", overlap[old, new] / overlap[old].sum())
                for new in news
            ),
        ]
        for old in olds
    ]
    return html.Div(table([corner, *map(badge, news)], rows, "heat"), className="wide", tabIndex=0)


def _movers(drift: Drift) -> Children:
    movers, now = drift.movers, drift.assigned.segments
    if not isinstance(movers, Movers) or not movers.compared:
        return []
    rows = np.flatnonzero((movers.earlier != now) & (movers.earlier > 0) & (now > 0))[:MOVERS_SHOWN]
    ids = drift.assigned.table[movers.identifier].cells.take(rows).to_pylist()
    some = [
        f"{shortened(id, 20)}\xa0({movers.earlier[row]}\xa0→\xa0{now[row]})"
        for id, row in zip(ids, rows, strict=True)
    ]
    first = f"Among them: {', '.join(some)}. The download marks them all." * bool(some)
    return [_flows(movers.overlap, "From ↓ to →"), hint(first)]


def _fresh(drift: Drift) -> Children:
    if not isinstance(drift.fresh, Fresh):
        return []
    numbered = (
        "Fresh segments take the numbers of the old ones that they match. The download has both."
    )
    return [_flows(drift.fresh.overlap, "Old ↓ fresh →"), hint(numbered)]


CARD = Card(
    "later",
    "Assign another file",
    "New customers, or this year against last.",
    draw,
    follows=("model", "later", "names"),
)
