"""How many moved, what was changed to move them, and the buttons that keep or undo it."""

from dash import html

from commensura.clustering.base.wording import counted, listed, percent
from commensura.clustering.explaining.changes import changes_between
from commensura.components.native import button, data
from commensura.components.snapshot import Json, Snapshot
from commensura.page_state.lessons.finding import lesson_named

INVITATION = "Drag a weight or change the scaler, and watch who moves."


def layout() -> html.Section:
    return html.Section(
        [
            html.Div(
                [
                    html.H2(
                        [html.Strong(id="moved-count"), html.Span(id="moved-of")],
                        **data(testid="moved"),
                    ),
                    html.P(
                        [
                            html.Strong(id="explained"),
                            html.Span("Finding the segments…", id="moved-detail"),
                        ]
                    ),
                ],
                className="count",
            ),
            button("Reset", "Go back to the baseline’s settings", id="reset", **data(edit="reset")),
            button(
                "Keep",
                "Put these segments on the Compare tab’s shelf",
                id="keep",
                **data(edit="keep"),
            ),
            button("Pin as baseline", "Count movers from here on", id="pin", **data(edit="pin")),
        ],
        className="headline",
    )


def describe(snapshot: Snapshot) -> Json:
    comparison, analysis = snapshot.comparison, snapshot.state.analysis
    moved, compared = comparison.moved, comparison.compared
    is_weighted = comparison.now.is_weighted
    share = percent(comparison.moved_share, 1) + (" weighted" if is_weighted else "")
    share = f" ({share})" if moved else ""
    noun = lesson_named(snapshot.state.lesson.name).noun if snapshot.state.lesson else "customer"
    changes = changes_between(snapshot.study.table, analysis.baseline, analysis.recipe)
    detail = [
        f"Changed: {listed(changes, 2)}",
        f"Agreement {comparison.adjusted_rand:.2f} (adjusted Rand index)",
    ]
    if one_sided := int(comparison.overlap[0, 1:].sum() + comparison.overlap[1:, 0].sum()):
        detail.insert(0, f"{one_sided:,} more not in both results")
    if not changes:
        detail = [INVITATION]
    if is_weighted:
        table = snapshot.study.table
        sign = f"Figures are weighted by {table[table.reading.case_weight].shown}"
        detail.insert(len(detail) if changes else 0, sign)
    return {
        "count": f"{moved:,}",
        "of": f" of {counted(compared, noun)}{share} changed segment",
        "detail": " · ".join(detail),
        "changed": bool(changes),
    }
