from dash import html

from commensura.clustering.base.wording import amount, counted, listed, percent, shortened
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.space import Space
from commensura.clustering.robustness.firmness import MOST_TRIED_ALONE
from commensura.clustering.robustness.verdict import slider_label
from commensura.clustering.robustness.why import Margin, Nudge, margin_of, nudge_job
from commensura.clustering.tables.table import Table
from commensura.components.cards import Card, Children, hint, meter, ready, table
from commensura.components.native import badge, button, data
from commensura.components.robustness import findings_in
from commensura.components.snapshot import Snapshot
from commensura.page_state.views.captions import told_apart

MOST_VARIABLES = 5
ONLY_A_GUIDE = "This method does not go by the nearest centre, so that is only a guide."
ONLY_THE_STRONGEST = f"Only the {MOST_TRIED_ALONE} strongest pulls were tried."


def draw(snapshot: Snapshot) -> Children:
    row, now, rows = snapshot.extras.picked, snapshot.now, snapshot.study.table.rows
    if row is None or not 0 <= row < rows:
        return [hint("Click a point on the plot, or type an ID or a row and press Enter.")]
    title, segment = _title(snapshot.study.table, row), int(now.segments[row])
    if not segment:
        return [html.P([title, f" is in no segment, {_why_left_out(now.space, row)}."])]
    if segment in now.aside:
        return _set_aside(title, segment, now.aside.index(segment))
    if not now.is_divided:
        others = " that is not set aside" if now.aside else ""
        return [html.P([title, " is in ", badge(segment), f", the only segment{others}."])]
    firmness = findings_in(snapshot).firmness
    margin = margin_of(now, row, int(firmness.runner_up[row]))
    kept = ". "
    if segment in firmness.tested:
        kept = f" and stays there in {percent(firmness.kept[row])} of tries. "
    distances = (
        f"In scaled units its centre is {amount(margin.own_distance)} away, "
        f"against {amount(margin.rival_distance)} to the runner-up, "
    )
    return [
        html.P([title, " is in ", badge(segment), kept, distances, badge(margin.rival)]),
        _pulls(snapshot, row, segment, margin),
        hint("" if now.recipe.method == "kmeans" else ONLY_A_GUIDE),
        _nudge(now, ready(nudge_job(snapshot.study, snapshot.state.analysis, row))),
        hint(ONLY_THE_STRONGEST if len(now.recipe.sliders) > MOST_TRIED_ALONE else ""),
    ]


def _title(customers: Table, row: int) -> html.Span:
    place = f" (row {customers.file_row(row) + 1:,})" if customers.identifier else ""
    return html.Span([html.Strong(customers.title_of(row)), place])


def _why_left_out(space: Space, row: int) -> str:
    if outlying := [space.table[name].shown for name, rows in space.excluded.items() if rows[row]]:
        return f"because they are excluded as an outlier in {listed(outlying)}"
    return "because they have no value in any variable that is on"


def _set_aside(title: html.Span, segment: int, place: int) -> Children:
    reason = (
        " because they were in it when it was set aside. It keeps its members, so no weight "
        "or distance can move them. "
    )
    back = button("Bring it back", "", "link", **data(edit="bring-back", value=place))
    return [html.P([title, " is in ", badge(segment), reason, back])]


def _pulls(snapshot: Snapshot, row: int, segment: int, margin: Margin) -> html.Table:
    now = snapshot.now
    ranked = sorted(now.by_slider(margin.by_variable).items(), key=lambda each: -abs(each[1]))
    labels = told_apart({name: slider_label(now, name) for name, _ in ranked}, 24)
    lines = [(labels[name], _value(now, name, row), pull) for name, pull in ranked[:MOST_VARIABLES]]
    if rest := ranked[MOST_VARIABLES:]:
        lines.append((f"{len(rest)} more", " ", sum(pull for _, pull in rest)))
    longest = max(abs(pull) for *_, pull in lines) or 1.0
    rows = [
        [
            name,
            value,
            [meter(abs(pull) / longest, to := segment if pull >= 0 else margin.rival), badge(to)],
            amount(round(pull / longest, 3) * longest, 2),
        ]
        for name, value, pull in lines
    ]
    return table(
        [
            "Variable",
            "Value",
            "Pulls towards",
            html.Span("Pull", title="Its part of the gap between the two squared distances"),
        ],
        rows,
        "pulls",
    )


def _value(now: Segmentation, name: str, row: int) -> str:
    if now.recipe.group(name):
        return counted(len(now.recipe.sliders[name]), "variable")
    return shortened(now.space.table[name].text_at(row), 16)


def _nudge(now: Segmentation, nudge: Nudge | None) -> html.P:
    if not nudge:
        return html.P("No one weight moves them, from a tenth of its value to ten times.")
    label = slider_label(now, nudge.column)
    words = f"The least that moves them: {label} at ×{amount(nudge.weight)}, to "
    edit = data(edit="try-weight", column=nudge.column, value=repr(nudge.weight))
    parts: Children = [words, badge(nudge.segment)]
    if nudge.split_from:
        parts += [
            ", which would then be a new segment, drawn mostly from ",
            badge(nudge.split_from),
        ]
    return html.P([*parts, " ", button("Try it", "", "link", **edit)])


CARD = Card("why", "Why is this customer here?", "", draw, follows=("picked",), order=2)
