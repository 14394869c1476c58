"""What a questionnaire is offered: its scales, and centring where segments merely agree more."""

from dash import html

from commensura.clustering.base.limits import LONGEST_NAME
from commensura.clustering.base.sentences import sentence
from commensura.clustering.base.wording import counted
from commensura.clustering.explaining.agreeing import agreeing_note
from commensura.clustering.explaining.keying import scales_on_offer
from commensura.components.cards import Card, Children
from commensura.components.native import aria, button, data
from commensura.components.snapshot import Json, Snapshot

CENTRE = "Centre the answers"
ABOUT_CENTRING = "Take each person’s own average off their answers"
ABOUT_SCALES = (
    "A scale is the mean of the questions that a person answered, and takes their place. "
    "A reversed question runs the other way, so it is flipped first. "
    "The answers suggested which those are: check them against the wording."
)
GOOD_ALPHA = 0.7


def offer() -> html.Div:
    return html.Div(
        [html.Span(id="scales-found"), button("", "See the scales first", id="review-scales")],
        id="scales-offer",
        className="offers scales-offer",
        hidden=True,
    )


def editor() -> html.Dialog:
    buttons = [
        button("No scales", "Keep the questions, and hide this offer", "link", id="decline-scales"),
        html.Span(className="spring"),
        button("Cancel", "Change nothing", id="cancel-scales"),
        button("Make scales", "", "button primary", id="make-scales"),
    ]
    return html.Dialog(
        [
            html.H2("Scales", id="scales-title"),
            html.P(ABOUT_SCALES, className="hint"),
            html.Div(id="scales", **data(longest=LONGEST_NAME)),
            html.P(id="scales-fault", role="alert"),
            html.Div(buttons, className="buttons"),
        ],
        id="scales-editor",
        className="group-editor scales-editor card",
        **aria(labelledby="scales-title"),
    )


def scales(snapshot: Snapshot) -> Json | None:
    """Those with a question in use."""
    if not snapshot.takes_offers:
        return None
    table, on = snapshot.study.table, snapshot.state.recipe.weights
    found = [each for each in scales_on_offer(snapshot.study) if on.keys() & each.scale.items]
    if not found:
        return None
    questions = sum(len(each.scale.items) for each in found)
    return {
        "words": f"{questions} questions form {counted(len(found), 'scale')}.",
        "label": "Make scales…" if len(found) > 1 else "Make it…",
        "scales": [
            {
                "name": each.scale.name,
                "remark": _reliability(each.alpha),
                "items": [
                    {
                        "name": name,
                        "label": table[name].shown,
                        "isReversed": name in each.scale.reversed,
                    }
                    for name in each.scale.items
                ],
            }
            for each in found
        ],
    }


def _reliability(alpha: float) -> str:
    how = "well" if round(alpha, 2) >= GOOD_ALPHA else "loosely"
    return f"As found, these go together {how} (alpha {alpha:.2f})"


def _draw_warning(snapshot: Snapshot) -> Children:
    if snapshot.state.lesson or not (note := agreeing_note(snapshot.now)):
        return []
    edit = data(edit="centre", column=note.values["centre"])
    cure = button(CENTRE, ABOUT_CENTRING, **edit)
    return [html.Div([html.P(sentence(note)), cure], className="concern")]


WARNING = Card("just-agreeing", "Response style", "", _draw_warning, order=1)
