"""The offer of groups above the sliders, and the form that makes or changes one."""

from dash import html

from commensura.clustering.base.limits import LONGEST_NAME
from commensura.clustering.base.wording import listed
from commensura.clustering.explaining.grouping import suggestions_for
from commensura.components.native import Input, aria, button
from commensura.components.snapshot import Json, Snapshot

ABOUT = "They share one slider. At ×1 they count together as much as one variable does."


def offer() -> html.Div:
    head = [
        html.Span("Suggested groups", title=ABOUT),
        button("Add all", "Make every one of these groups", "link", id="take-offers"),
        button("Hide", "Hide this offer", "link", id="decline-offers"),
    ]
    return html.Div(
        [html.P(head), html.Div(id="offered")], id="offers", className="offers", hidden=True
    )


def editor() -> html.Dialog:
    name = Input(
        "Name of the group",
        id="group-name",
        maxLength=LONGEST_NAME,
        placeholder="Leave empty to name it after its variables",
    )
    buttons = [
        button("Ungroup", "Give each its own slider again", id="dissolve-group"),
        html.Span(className="spring"),
        button("Cancel", "Change nothing", id="cancel-group"),
        button("Save", "Save the group", "button primary", id="save-group"),
    ]
    return html.Dialog(
        [
            html.H2(id="group-title"),
            html.P(ABOUT, className="hint"),
            html.Label(["Name", name], className="group-name"),
            html.Div(id="group-members", role="group", **aria(label="Variables in the group")),
            html.P(id="group-fault", role="alert"),
            html.Div(buttons, className="buttons"),
        ],
        id="group-editor",
        className="group-editor card",
        **aria(labelledby="group-title"),
    )


def offers(snapshot: Snapshot) -> list[Json]:
    if not snapshot.takes_offers:
        return []
    table = snapshot.study.table
    return [
        {
            "name": each.name,
            "label": f"{each.name} ({len(each.members)})",
            "hint": f"{listed([table[name].shown for name in each.members], 12)}: {each.reason}",
        }
        for each in suggestions_for(snapshot.study, snapshot.state.recipe)
    ]
