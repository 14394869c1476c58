"""A later file under the model: its sizes, its drift, who moved, and a fresh clustering."""

from pathlib import PurePath

import numpy as np
from dash import html

from commensura.clustering.base.arrays import Indices
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Progress, Steps
from commensura.clustering.base.sentences import sentence
from commensura.clustering.base.wording import counted, percent, shortened
from commensura.clustering.models.drift import Drift
from commensura.clustering.models.drift_fresh import Fresh
from commensura.clustering.models.drift_movers import Movers
from commensura.clustering.results.source import Attachment
from commensura.clustering.tables.reading.files import is_workbook
from commensura.components.applying import drift_in, given_earlier, later_in
from commensura.components.cards import Card, Children, hint, ready, shaded, table
from commensura.components.native import Select, badge, button, data
from commensura.components.snapshot import Snapshot
from commensura.page_state.views.captions import told_apart

SHIFTS_SHOWN = 6
MOVERS_SHOWN = 8
REMARKS_SHOWN = 2


def draw(snapshot: Snapshot) -> Children:
    if not snapshot.extras.later:
        return [
            hint(
                "Choose a file, or drop one on this tab. It needs the model’s columns, in any "
                "order."
            )
        ]
    later = later_in(snapshot)
    try:
        drift = drift_in(snapshot, ready)
    except InputError as error:
        # Another sheet may be the cure.
        sheets = _sheet_choice(later, "laterSheet", snapshot.extras.laterSheet)
        return [html.Div([html.P(str(error), className="refusal"), *sheets], className="across")]
    tally, sheet = drift.tally, snapshot.extras.laterSheet or drift.assigned.table.form.sheet
    save = data(export="applied", name=f"{PurePath(later.name).stem}-segments.csv")
    rows = counted(tally.sizes.total(), "customer" if tally.origin else "row")
    head = [
        html.H3(f"{later.name}: {rows} assigned, of {tally.rows:,}"),
        *_sheet_choice(later, "laterSheet", sheet),
        button("Download every row", "With its segment and any flags", "button primary", **save),
    ]
    # The list of sheets says which was read.
    notes = [each for each in tally.notes if not (each.choice and each.choice.setting == "sheet")]
    doubts = [
        html.Div(html.P(sentence(each)), className="note", **data(warning="true"))
        for each in notes
        if each.doubtful
    ]
    remarks = [sentence(each) for each in notes if not each.doubtful]
    moves = [html.P(str(drift.movers)), _earlier_choice(snapshot, drift), *_movers(drift)]
    return [
        html.Div(
            [html.Div(head, className="actions"), *doubts, *_remarks(remarks)], className="across"
        ),
        html.Div([html.H3("Sizes"), _sizes(drift)]),
        html.Div([html.H3("Largest shifts within a segment"), _shifts(drift)]),
        html.Div([html.H3("Who moved"), *moves]),
        html.Div(
            [html.H3("Do the old segments still fit?"), html.P(str(drift.fresh)), *_fresh(drift)]
        ),
    ]


def _remarks(remarks: list[str]) -> Children:
    if len(remarks) <= REMARKS_SHOWN + 1:
        return [hint(*remarks)]
    more = html.Summary(f"{len(remarks) - REMARKS_SHOWN} more remarks", className="hint")
    return [hint(*remarks[:REMARKS_SHOWN]), html.Details([more, hint(*remarks[REMARKS_SHOWN:])])]


def _sheets(attachment: Attachment) -> Steps[tuple[str, ...]]:
    yield Progress("Listing the sheets")
    try:
        return next(attachment.file().layouts()).form.sheets if is_workbook(attachment.data) else ()
    except InputError:
        return ()


def _sheet_choice(attachment: Attachment, extra: str, chosen: str) -> Children:
    sheets = ready(attachment.jobs.get(_sheets, attachment))
    if len(sheets) < 2:
        return []
    offered = {} if chosen else {"": "Choose…"}
    offered |= told_apart({name: name for name in sheets}, 30)
    label = "The earlier file’s sheet" if extra == "earlierSheet" else "The sheet to assign"
    return [html.Label(["Sheet", Select(label, offered, chosen, **data(extra=extra))])]


def _earlier_choice(snapshot: Snapshot, drift: Drift) -> html.Div | None:
    if not drift.tally.model.identifier:
        return None
    movers, controls = drift.movers, []
    if isinstance(movers, Movers):
        controls.append(button("Choose another earlier file", "", "link", id="pick-earlier"))
    else:
        controls.append(button("Choose the earlier file", "", id="pick-earlier"))
    if given := given_earlier(snapshot):
        sheet = movers.sheet if isinstance(movers, Movers) else ""
        controls.append(
            button(f"Remove {shortened(given.name, 30)}", "", "link", id="drop-earlier")
        )
        controls += _sheet_choice(given, "earlierSheet", snapshot.extras.earlierSheet or sheet)
    return html.Div(controls, className="actions earlier")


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
            html.Span([badge(s.segment), shortened(s.title, 26)], className="named"),
            *s.texts,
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
    ids = drift.assigned.table[movers.identifier].cells_at(rows).to_pylist()
    some = [
        f"{shortened(id, 20)}\xa0({movers.earlier[row]}\xa0→\xa0{now[row]})"
        for id, row in zip(ids, rows, strict=True)
    ]
    first = f"Among them: {', '.join(some)}. The download marks them all." if some else ""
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
    follows=("model", "later", "laterSheet", "earlier", "earlierSheet", "names"),
)
