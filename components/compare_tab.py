"""The Compare tab: a shelf of candidates, led by the one or two to look at first."""

from typing import Any

from dash import html

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import LONGEST_NAME
from commensura.clustering.base.wording import counted, percent
from commensura.clustering.choosing.appraising import RESAMPLES
from commensura.clustering.choosing.candidates import HOLDS_WELL, Entry, Survey, sampling_notes
from commensura.clustering.choosing.suggesting import SMALLEST
from commensura.clustering.explaining.weighting import weighting_sentence
from commensura.clustering.robustness.survival import DOUBTFUL, STABLE
from commensura.clustering.robustness.verdict import holds_text
from commensura.components.cards import Card, Children, UnfinishedError, hint
from commensura.components.native import Input, Scatter, aria, button, data
from commensura.components.snapshot import Snapshot

# Each figure's heading, and what it means. The outcome's comes after these.
FIGURES = {
    "Smallest segment": "Its share of the customers. Under 5% is usually too few to act on.",
    "Holds to": "Every segment survives with each weight up to this many times larger or smaller.",
    "Stability": (
        f"How much of the least stable segment comes back in {RESAMPLES} resamples of the rows "
        f"(bootstrap). From {STABLE} it is stable, and under {DOUBTFUL} not to be trusted."
    ),
    "Rules find": "The share of customers whom a few short rules put in the right segment.",
}
EXPLAINS = "The share of its variance that the segments account for, on held-out rows."
NAME_AN_OUTCOME = "To aim at an outcome such as churn, first open “What are the segments for?”"


def draw(snapshot: Snapshot) -> Children:
    """Whenever there is more to show than the page has. `data-results` makes it ask again."""
    extras = snapshot.extras
    try:
        survey = Survey(snapshot.study, snapshot.state.analysis, extras.suggestFrom)
    except InputError:
        if not extras.suggestFrom:
            raise
        # The edit that follows says why.
        return [html.Span(**data(found="true"))]
    if survey.next_job and survey.results == extras.shelfSeen:
        raise UnfinishedError(survey.next_job)
    signs = []
    if extras.suggestFrom and not survey.is_suggesting:
        signs.append(html.Span(**data(found="true"), **aria(busy="true")))
    elif survey.next_job:
        signs.append(html.Span(**data(results=survey.results), **aria(busy="true")))
    if not survey.entries:
        return [*signs, _empty(snapshot, survey.is_suggesting)]
    return [*signs, *_lead(snapshot, survey), _table(snapshot, survey), _foot(snapshot)]


def _empty(snapshot: Snapshot, is_suggesting: bool) -> html.Div:
    words: Children = [
        html.H3("Nothing on the shelf yet"),
        html.P(
            [
                html.Strong("Suggest"),
                " tries dozens of other ways to segment these customers, and shows up to twelve "
                "that really differ. ",
                html.Strong("Keep"),
                " puts the present segments here, to set beside them.",
            ]
        ),
    ]
    if not snapshot.state.analysis.outcome:
        words.append(hint(NAME_AN_OUTCOME))
    if is_suggesting:
        words = [html.H3("Looking for segmentations worth keeping…")]
    return html.Div(words, className="empty-shelf")


def _lead(snapshot: Snapshot, survey: Survey) -> Children:
    if survey.next_job:
        tested = sum(bool(each.tests or each.refusal) for each in survey.entries)
        words = f"Testing them: {tested} of {len(survey.entries)} done"
        words = f"{len(survey.entries)} found so far" if survey.is_suggesting else words
    elif survey.reasons:
        words = (
            "Start with the first two" if len(survey.reasons) > 1 else "Start with the first one"
        )
    elif len(survey.entries) > 1:
        words = "None stands out"
    else:
        words = "Keep another, or press Suggest, to have something to compare"
    parts: Children = [html.H3(words)]
    if (comparison := snapshot.comparison).moved:
        differ = f"Baseline and Now differ for {counted(comparison.moved, 'customer')}. See who"
        parts.append(html.A(differ, href="./", className="link"))
    return [html.Div(parts, className="shelf-lead")]


def _meanings(snapshot: Snapshot) -> dict[str, str]:
    outcome = snapshot.state.analysis.outcome
    if not outcome:
        return FIGURES
    return FIGURES | {f"Explains {snapshot.study.table[outcome].shown}": EXPLAINS}


def _table(snapshot: Snapshot, survey: Survey) -> html.Table:
    meanings = _meanings(snapshot)
    headings = [
        html.Th("Candidate", scope="col"),
        *(html.Th(name, scope="col", title=f"{name}. {text}") for name, text in meanings.items()),
        html.Th("Use as", scope="col"),
    ]
    rows = [_row(snapshot, survey, each, len(meanings)) for each in survey.ranked]
    return html.Table([html.Thead(html.Tr(headings)), html.Tbody(rows)], className="candidates")


def _row(snapshot: Snapshot, survey: Survey, entry: Entry, figures: int) -> html.Tr:
    name, look = entry.candidate.name, entry.look
    reason = survey.reasons.get(name, "")
    # Suggestions are not on the shelf until all have been found.
    is_shelved = not (entry.candidate.suggested and snapshot.extras.suggestFrom)
    box = Input(
        f"Name of {name}",
        inputMode="text",
        defaultValue=name,
        key=name,
        maxLength=LONGEST_NAME,
        readOnly=not is_shelved,
        title="Type a name of your own. A suggestion that you name is kept.",
        **data(edit="name-candidate", setting=name),
    )
    words = [
        # The name wraps, and the box lies over it unseen until it has the keyboard.
        html.Div([html.Strong(name, **aria(hidden="true")), box], className="named"),
        html.P(reason, className="reason") if reason else None,
        html.P(_sentence(entry), className="hint"),
    ]
    picture = Scatter(f"Picture of {name}", look.picture) if look else html.Div()
    cells = [html.Td()] * figures if entry.refusal else _figures(entry)[:figures]
    return html.Tr(
        [
            html.Th(html.Div([picture, html.Div(words)], className="candidate"), scope="row"),
            *cells,
            html.Td(_controls(snapshot, entry) if is_shelved else None),
        ],
        **data(testid="candidate", leads=str(bool(reason)).lower()),
    )


def _sentence(entry: Entry) -> str:
    if not (entry.look and entry.recipe):
        return entry.refusal
    sentence = entry.look.splits_by
    if entry.recipe.weights.keys() != entry.candidate.recipe.weights.keys():
        sentence += " The outcome is left out."
    return sentence if entry.candidate.suggested else f"Kept. {sentence}"


def _figures(entry: Entry) -> list[html.Td]:
    look, tests, holds_to = entry.look, entry.tests, entry.holds_to
    cells = [_cell("…")] * 5
    if look:
        cells[0] = _cell(percent(look.smallest), is_poor=look.smallest < SMALLEST)
    if tests:
        cells[1:4] = _cell("–"), _cell("–"), _cell(percent(tests.rules))
        if holds_to:
            cells[1] = _cell(holds_text(holds_to), holds_to >= HOLDS_WELL, holds_to == 1)
        if tests.stability is not None:
            cells[2] = _cell(f"{tests.stability:.2f}", is_poor=tests.stability < DOUBTFUL)
    if entry.explained is not None:
        cells[4] = _cell(percent(max(0, entry.explained), 1))
    return cells


def _cell(text: str, is_good: bool = False, is_poor: bool = False) -> html.Td:
    if is_poor:
        return html.Td(html.Span(text, className="poor", title="Too low to rely on"))
    return html.Td(html.Strong(text) if is_good else text)


def _controls(snapshot: Snapshot, entry: Entry) -> html.Div:
    name, analysis = entry.candidate.name, snapshot.state.analysis
    own = entry.recipe and entry.recipe.essentials()
    uses: list[Any] = [
        button(
            use.title(),
            f"Use these segments as {use.title()}",
            **data(edit="adopt", setting=name, value=use),
            **aria(pressed=str(own == recipe.essentials()).lower(), label=f"{use.title()}: {name}"),
        )
        for use, recipe in (("baseline", analysis.baseline), ("now", analysis.recipe))
    ]
    remove = button(
        "×",
        "Take it off the shelf",
        "button quiet",
        **data(edit="remove-candidate", setting=name),
        **aria(label=f"Remove {name}"),
    )
    return html.Div([html.Div(uses if own else [], className="uses"), remove], className="use-as")


def _foot(snapshot: Snapshot) -> html.Div:
    meanings = [hint(f"{name}: {text}") for name, text in _meanings(snapshot).items()]
    about = [*meanings, hint(weighting_sentence(snapshot.now), *sampling_notes(snapshot.study))]
    parts: list[Any] = [
        html.Details([html.Summary("What the figures mean", className="link"), *about])
    ]
    if any(each.suggested for each in snapshot.state.analysis.shelf):
        parts.append(
            button(
                "Clear the suggestions", "Your own stay", "link", **data(edit="drop-suggestions")
            )
        )
    return html.Div(parts, className="shelf-foot")


CARD = Card(
    "shelf",
    "Which segmentation is worth keeping?",
    "",
    draw,
    follows=("shelf", "suggestFrom", "shelfSeen"),
)


def layout() -> html.Main:
    keep = button("Keep", "Put the present segments on the shelf", **data(edit="keep"))
    suggest = button(
        "Suggest", "Look for segmentations that really differ", "button primary", id="suggest"
    )
    return html.Main(
        CARD.layout(keep, suggest),
        id="compare",
        className="tab-page",
        hidden=True,
        **aria(label="Compare"),
    )
