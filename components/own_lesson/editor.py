"""The dialog in which a teacher writes a lesson, and the bar that stays while it is closed."""

from dash import html

from commensura.clustering.base.limits import LONGEST_NAME
from commensura.components.native import Input, aria, button, data
from commensura.page_state.lessons.own import LONGEST_ANSWER, LONGEST_QUESTION, UNTITLED


def invitation() -> html.Button:
    """Beside the Learn tab's lessons."""
    return html.Button(
        [
            html.Span("+", className="number"),
            html.Strong("Make your own lesson"),
            html.Span("Set up pictures, give each a question, and save them as one file."),
            html.Span("Drop a saved lesson anywhere to open it.", className="hint"),
        ],
        id="make-lesson",
        type="button",
        className="lesson-link card",
    )


def bar() -> html.Section:
    return html.Section(
        [
            html.Span(id="writer-count"),
            button("Add this picture", "As the next step", "button primary", **data(writer="add")),
            button("Edit", "The lesson’s steps", **data(writer="check")),
            button(
                "×", "Your draft is kept", "button quiet", id="writer-hide", **aria(label="Hide")
            ),
        ],
        id="writer-bar",
        className="writer-bar card",
        hidden=True,
        **aria(label="Your lesson"),
    )


def _step() -> html.Li:
    """The script makes a copy for each step."""

    def action(text: str, hint: str, what: str) -> html.Button:
        return button(text, hint, "button quiet", **data(writer=what), **aria(label=hint))

    head = [
        html.Strong(),
        html.Span(className="hint spring"),
        action("Show", "Show this picture", "show"),
        action("Replace", "Replace the picture with the one on Explore", "replace"),
        action("↑", "Move up", "up"),
        action("↓", "Move down", "down"),
        action("×", "Remove this step", "remove"),
    ]
    ask = Input("Question", name="ask", maxLength=LONGEST_QUESTION)
    tell = html.Textarea(name="tell", rows="3", maxLength=LONGEST_ANSWER)
    return html.Li(
        [
            html.Div(head, className="step-head"),
            html.Label(["Question", ask], className="wide"),
            html.Label(["Choices, one on each line", html.Textarea(name="choices", rows="3")]),
            html.Label(["Answer, shown at Reveal", tell]),
            html.Label(["The right choice", html.Select(name="right")]),
        ]
    )


def dialog() -> html.Dialog:
    title = Input("Title", id="writer-title", maxLength=LONGEST_NAME, placeholder=UNTITLED)
    holds = Input("Put the table in the lesson", id="writer-table", type="checkbox")
    return html.Dialog(
        [
            html.H2("Your lesson", id="writer-heading"),
            html.P(
                "Each step asks its question over the baseline, and Reveal shows who moves. "
                "Press Pin on Explore to set the baseline.",
                className="hint",
            ),
            html.Label(["Title", title]),
            html.Ol(id="writer-steps"),
            html.Ol(_step(), id="writer-pattern", hidden=True),
            html.Div(
                [
                    html.Label([holds, html.Span(id="writer-table-words")], id="writer-holds"),
                    html.P(id="writer-problem", role="alert"),
                    button("Start a new lesson", "", "link", id="writer-clear"),
                    html.Span(className="spring"),
                    button("Set up the next picture", "", id="writer-close"),
                    button("Play", "", **data(writer="play")),
                    button("Save the lesson", "", "button primary", **data(writer="save")),
                ],
                className="writer-ending",
            ),
        ],
        id="writer",
        className="writer delivering card",
        **aria(labelledby="writer-heading"),
    )
