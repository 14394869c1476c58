"""The Learn tab: the list of lessons."""

from dash import html

from commensura.components.native import aria, data
from commensura.components.own_lesson import editor
from commensura.page_state.lessons.catalogue import LESSONS


def layout() -> html.Main:
    cards = [
        html.A(
            [
                html.Span(str(number), className="number"),
                html.H3(lesson.title),
                html.P(lesson.summary),
                html.P(f"{len(lesson.steps)} questions · {lesson.data_name}", className="hint"),
            ],
            href=f"learn?lesson={name}",
            className="lesson-link card",
            **data(testid="lesson-link"),
        )
        for number, (name, lesson) in enumerate(LESSONS.items(), 1)
    ]
    return html.Main(
        [
            html.H2("Are clusters discovered, or chosen?"),
            html.P(
                "Each lesson asks you to predict, then shows you. The sliders stay live throughout."
            ),
            html.Div([*cards, editor.invitation()], className="lesson-links"),
        ],
        id="learn",
        className="tab-page learn",
        hidden=True,
        **aria(label="Learn"),
    )
