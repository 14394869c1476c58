"""The card above the plots during a lesson, and the small table beside them."""

from dash import html

from commensura.components.native import aria, button, data, thumbnail_json
from commensura.components.snapshot import Json, Snapshot
from commensura.page_state.lessons.figures import Figure
from commensura.page_state.lessons.finding import lesson_named, neighbours_of
from commensura.page_state.lessons.playing import choices_of, state_at, words_of


def layout() -> html.Section:
    def go(way: str) -> Json:
        return data(edit="lesson", value=way)

    head = [
        html.Div(
            [html.H2(id="lesson-title"), html.Span(id="lesson-progress", className="hint")],
            className="lesson-name",
        ),
        button("Restore this step’s settings", "", "link", id="lesson-again", **go("again")),
        html.Span(className="spring"),
        button("Play", "Watch k-means from its start", id="lesson-play"),
        button("Step", "One half-round of k-means", id="lesson-turn", **go("turn")),
        button("", "Everyone gives a rate, on their own phone", id="lesson-rates", hidden=True),
        button("Present", "Large type for a projector (P). Esc leaves.", id="present"),
        button("Back", "Left arrow or Page Up", id="lesson-back"),
        button("", "Right arrow or Page Down", "button primary", id="lesson-next"),
    ]
    words = [
        html.P(id="lesson-ask", **aria(live="polite")),
        html.Div(
            [
                html.Div(id="lesson-choices", role="group", **aria(labelledby="lesson-ask")),
                html.Div(id="lesson-votes", className="hint"),
            ],
            className="choices",
        ),
        html.P(id="lesson-tell", **aria(live="polite")),
    ]
    return html.Section(
        [
            html.Div(head, className="lesson-head"),
            html.Div(words, className="words"),
        ],
        id="lesson",
        className="lesson card",
        tabIndex=-1,
        **aria(labelledby="lesson-title"),
    )


def figure_layout() -> html.Div:
    return html.Div(
        [html.H2(id="figure-title"), html.Table(id="figure-table"), html.Div(id="figure-pictures")],
        id="figure",
        hidden=True,
    )


def _figure(figure: Figure) -> Json:
    return vars(figure) | {
        "pictures": [thumbnail_json(*each) for each in (figure.pictures or {}).items()]
    }


def describe(snapshot: Snapshot) -> Json | None:
    if not (place := snapshot.state.lesson):
        return None
    own, step, facts = (
        state_at(place.name, place.step, place.revealed),
        snapshot.step,
        snapshot.facts,
    )
    lesson, (ask, tell) = lesson_named(place.name), words_of(place.name, place.step)
    choices = choices_of(place.name, place.step)
    earlier, later = neighbours_of(place.name)
    if not place.revealed or place.step + 1 < len(lesson.steps):
        onward = {"label": "Next" if place.revealed else "Reveal"}
    else:
        onward = (
            {"label": "Next lesson", "lesson": later}
            if later
            else {"label": "Try your own file", "file": "1"}
        )
    turn = facts.turn
    progress = f"{place.step + 1} of {len(lesson.steps)}"
    if facts.rounds:
        progress += f" · Round {turn // 2 + 1}: {'move the centres' if turn % 2 else 'assign'}"
    return {
        "name": place.name,
        "title": lesson.title,
        "progress": progress,
        "step": place.step,
        "revealed": place.revealed,
        "priced": lesson.priced,
        "ask": ask,
        "choices": choices.options,
        "right": choices.right if place.revealed else None,
        "tell": tell if place.revealed else "",
        "onward": onward,
        "isFirst": not (place.step or place.revealed),
        "earlier": earlier,
        "strayed": snapshot.state.analysis != own.analysis,
        "turns": bool(facts.rounds),
        "finished": facts.is_last_turn,
        "figure": _figure(step.figure(facts)) if step and step.figure and place.revealed else None,
    }
