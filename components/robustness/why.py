from dash import html

from clustering.robustness.firmness import MOST_TRIED_ALONE
from clustering.robustness.why import Margin, Nudge, margin_of, nudge_job
from clustering.wording import amount, percent, shortened
from components.cards import Card, Children, hint, meter, ready, table
from components.native import badge, button, data
from components.robustness import findings_in
from components.scene import Scene

MOST_VARIABLES = 5


def draw(scene: Scene) -> Children:
    row, now, rows = scene.extras.picked, scene.now, scene.study.table.rows
    if row is None or not 0 <= row < rows:
        return [hint("Click a point on the plot, or type an ID and press Enter.")]
    title, segment = scene.study.table.title_of(row), int(now.segments[row])
    if not segment or len(now.numbers) == 1:
        return [hint(f"{title} is in {'the only' if segment else 'no'} segment.")]
    firmness = findings_in(scene).firmness
    margin = margin_of(now, row, int(firmness.runner_up[row]))
    kept = f" and stays there with {percent(firmness.kept[row])} of those rulers. "
    distances = (
        f"In scaled units its centre is {amount(margin.own_distance)} away, "
        f"against {amount(margin.rival_distance)} to the runner-up, "
    )
    return [
        html.P(
            [html.Strong(title), " is in ", badge(segment), kept, distances, badge(margin.rival)]
        ),
        _pulls(scene, row, segment, margin),
        hint(
            "This method does not go by the nearest centre, so that is only a guide."
            * (now.recipe.method != "kmeans")
        ),
        _nudge(ready(nudge_job(scene.study, now, row))),
        hint(
            f"Only the {MOST_TRIED_ALONE} strongest pulls were tried."
            * (len(now.shares) > MOST_TRIED_ALONE)
        ),
    ]


def _pulls(scene: Scene, row: int, segment: int, margin: Margin) -> html.Table:
    ranked = sorted(margin.by_variable.items(), key=lambda each: -abs(each[1]))
    lines = [
        (shortened(name, 24), shortened(scene.study.table[name].text_at(row), 16), pull)
        for name, pull in ranked[:MOST_VARIABLES]
    ]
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


def _nudge(nudge: Nudge | None) -> html.P:
    if not nudge:
        return html.P("No one weight moves them, from a tenth of its value to ten times.")
    words = f"The least that moves them: {nudge.column} at ×{amount(nudge.weight)}, to "
    edit = data(edit="weight", column=nudge.column, value=repr(nudge.weight))
    new = ["a new segment drawn mostly from "] * bool(nudge.split_from)
    return html.P(
        [
            words,
            *new,
            badge(nudge.split_from or nudge.segment),
            " ",
            button("Try it", "", "link", **edit),
        ]
    )


CARD = Card("why", "Why is this customer here?", "", draw, follows=("picked",), order=2)
