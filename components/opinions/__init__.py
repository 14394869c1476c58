"""The room sets the weights: the presenter's screen, and the form on each participant's."""

from dash import html

from commensura.components.cards import Children
from commensura.components.native import Input, aria, button, data
from commensura.components.opinions.leading import register
from commensura.server.room import Room

__all__ = ["dialogs", "opener", "register"]

WAYS = {
    "rate": ("A rate", "What one unit of this is worth in that"),
    "sliders": ("A few sliders", "How much each should count"),
    "likeness": ("Likeness", "Which customer is more like this one?"),
}


def opener(room: Room | None) -> list[html.Button]:
    hint = "Everyone gives their own weights, and the screen shows what follows"
    return [button("", hint, "button ask-room", id="ask-room", hidden=True)] if room else []


def dialogs(room: Room | None) -> list[html.Dialog]:
    return [_screen(), _ballot()] if room else []


def _screen() -> html.Dialog:
    def act(text: str, hint: str, name: str, phases: str, kind: str = "button") -> html.Button:
        return button(text, hint, kind, id=f"opinions-{name}", **data(phases=phases))

    actions = [
        act("Close", "The question stays up. Esc", "close", "choosing waiting working found"),
        act("End the question", "Take it off every phone", "end", "waiting working found"),
        html.P(id="opinions-refusal", role="alert", className="spring"),
        act("Ask the room", "Put this on every phone", "ask", "choosing", "button primary"),
        act("Reveal", "Right arrow or Page Down", "reveal", "waiting", "button primary"),
        act("Try the median", "Open the room’s median weights on Explore", "median", "found"),
        act(
            "Use as the range for Robustness",
            "Take the median weights, each with a range that holds four answers in five",
            "ranges",
            "found",
            "button primary",
        ),
    ]
    waiting = [
        html.H2(id="opinions-question"),
        html.P(id="opinions-unit"),
        html.Div(id="opinions-seats", **aria(hidden="true")),
        html.P(id="opinions-count", role="status"),
    ]
    found = [
        html.H2(id="opinions-headline"),
        html.P(id="opinions-detail"),
        html.Div(id="opinions-spreads"),
        html.Section([html.H3(id="opinions-camps-title"), html.Div(id="opinions-camps")]),
        html.Section([html.H3(id="opinions-agreed-title"), html.Div(id="opinions-agreed")]),
    ]
    return html.Dialog(
        [
            html.Div(_choosing(), className="choosing", **data(phases="choosing")),
            html.Div(waiting, className="waiting-for", **data(phases="waiting working")),
            html.Div(found, className="found", **data(phases="found")),
            html.Div(actions, className="opinion-actions"),
        ],
        id="opinions",
        className="opinions",
        **aria(label="The room sets the weights"),
    )


def _choosing() -> Children:
    ways = [
        html.Button(
            [html.Strong(title), html.Span(about)],
            type="button",
            className="asking",
            **data(way=way),
        )
        for way, (title, about) in WAYS.items()
    ]
    rate = [
        html.Label(["What is one unit of", html.Select(id="opinions-priced")]),
        html.Label(["worth in", html.Select(id="opinions-reference")]),
    ]
    return [
        html.H2("Let the room set the weights"),
        html.Div(ways, className="askings", role="group", **aria(label="How to ask")),
        html.Div(rate, id="opinions-rate"),
        html.Div(id="opinions-sliders", role="group", **aria(label="Sliders to ask about")),
        html.P(id="opinions-privacy"),
    ]


def _ballot() -> html.Dialog:
    rate = [
        html.Label(
            [
                html.Span(id="opinion-before"),
                Input("Your rate", id="opinion-typed", inputMode="decimal", maxLength=40),
                html.Span(id="opinion-after"),
            ]
        ),
        Input("Your rate, by slider", id="opinion-stop", type="range", className="opinion-slider"),
    ]
    return html.Dialog(
        [
            html.H2(id="opinion-question", tabIndex=-1),
            html.Fieldset(
                [
                    html.Div(rate, id="opinion-rate"),
                    html.P("Left counts less, and right counts more.", id="opinion-ends"),
                    html.Div(id="opinion-parts"),
                ],
                id="opinion-fields",
            ),
            html.Div(
                [
                    html.P(id="opinion-status", role="status"),
                    button("Close", "", id="opinion-close"),
                    button("", "", "button primary", id="opinion-send"),
                ],
                className="opinion-foot",
            ),
        ],
        id="opinion",
        className="opinion-form card",
        **aria(labelledby="opinion-question"),
    )
