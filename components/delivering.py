"""The Export menu's two dialogs: one for the report and the deck, and one for the typing tool."""

from dash import html
from dash.development.base_component import Component

from commensura.clustering.base.wording import counted, percent
from commensura.clustering.exporting.typing_rule import TypingRule
from commensura.clustering.exporting.typing_search import TypingRules, accuracy_sentence, typing_job
from commensura.clustering.recipes.analysis import LONGEST_TITLE, LONGEST_WORDS
from commensura.components.cards import Card, Children, hint, ready
from commensura.components.native import Input, Select, aria, button, data
from commensura.components.snapshot import Snapshot


def chosen_rule(snapshot: Snapshot, rules: TypingRules) -> TypingRule:
    """The number may have been chosen when more variables were in use."""
    questions = snapshot.extras.questions
    return rules.asking(questions and min(questions, len(rules.rules)))


def _typing_tool(snapshot: Snapshot) -> Children:
    rules = ready(typing_job(snapshot.study, snapshot.now))
    rule = chosen_rule(snapshot, rules)
    choices = {
        str(count): f"{counted(count, 'question')}: {percent(each.accuracy)} placed"
        + (" (suggested)" if count == rules.usual else "")
        for count, each in enumerate(rules.rules, 1)
    }
    how_many = Select("How many questions", choices, str(len(rule.questions)), id="questions")
    return [
        html.Label(["How many questions", how_many]),
        html.Ol([html.Li(each.column.shown) for each in rule.questions]),
        hint(accuracy_sentence(rule)),
    ]


CARD = Card(
    "typing-rule",
    "Typing tool",
    "A workbook that gives a new customer’s segment from a few answers.",
    _typing_tool,
    follows=("questions",),
    order=0,
)


def _dialog(
    name: str, title: str, about: str, *parts: Component, saves: dict[str, str]
) -> html.Dialog:
    buttons = (
        button(text, "", "button primary", **data(export=what)) for what, text in saves.items()
    )
    return html.Dialog(
        [
            html.H2(title, id=f"{name}-heading"),
            hint(about),
            *parts,
            html.Div([button("Close", ""), *buttons], className="ending"),
        ],
        id=name,
        className="delivering card",
        hidden=True,
        **aria(labelledby=f"{name}-heading"),
    )


def dialogs() -> list[html.Dialog]:
    title = Input("Title", id="report-title", maxLength=LONGEST_TITLE, **data(edit="title"))
    words = html.Textarea(
        id="report-words", rows="5", maxLength=LONGEST_WORDS, **data(edit="words")
    )
    return [
        _dialog(
            "opening",
            "Report or deck",
            "Both lead with the finding, and hold no customer’s row.",
            html.Label(["Title", title]),
            html.Label(["Your opening words, if any", words]),
            saves={"report": "Save the report", "deck": "Save the PowerPoint deck"},
        ),
        _dialog(
            "typing", CARD.title, CARD.hint, CARD.body(), saves={"typing-tool": "Save the workbook"}
        ),
    ]
