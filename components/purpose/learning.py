"""Weights from the outcome: what the search found, beside its rivals."""

import json

from dash import html

from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.base.sentences import sentence
from commensura.clustering.base.wording import listed, percent, shortened
from commensura.clustering.choosing.learned import Search, search_job
from commensura.clustering.recipes.operations import levelled
from commensura.clustering.results.aims import outcome_of
from commensura.components.cards import Card, Children, hint, meter, ready
from commensura.components.native import button, data
from commensura.components.snapshot import Snapshot

# A slider is named as a leader from this share of the distance.
LEADS_FROM = 0.1


def draw(snapshot: Snapshot) -> Children:
    study, analysis, start = snapshot.study, snapshot.state.analysis, snapshot.extras.learnFrom
    if not start:
        return []
    if levelled(start).essentials() != levelled(analysis.recipe).essentials():
        again = button("Search again", "", **data(search="true"))
        return [html.Div([html.H2("The settings have changed since the search."), again])]
    search = Search(study, start, outcome_of(analysis), ready(search_job(study, analysis, start)))
    return [
        html.Div(_answer(snapshot, search), className="found", role="status"),
        _rivals(search),
        *(_warning(snapshot, note) for note in search.warnings),
    ]


def _answer(snapshot: Snapshot, search: Search) -> Children:
    table, found = snapshot.study.table, search.found
    outcome = table[search.outcome].shown
    measured = "Each customer was scored by a search that never saw them."
    if not found.weights:
        return [html.H2(_worded(snapshot, search.verdict)), hint(measured)]
    result = snapshot.study.segment(search.recipe)
    shares = result.by_slider(result.shares)
    ranked = sorted(shares, key=shares.__getitem__, reverse=True)
    leaders = [name for name in ranked if shares[name] >= LEADS_FROM] or ranked[:1]
    names = listed([table[name].shown if name in table else name for name in leaders])
    title = html.H2(
        f"The learned weights explain {percent(found.learned, 1)} of {outcome}, "
        f"up from {percent(max(0, found.present), 1)}"
    )
    if snapshot.state.recipe == search.recipe:
        return [title, hint(f"They lean on {names}. Drag on from here, or Undo.", measured)]
    start = search.start.model_dump_json()
    take = button("Use them", "Move the sliders there", **data(edit="learn", value=start))
    return [title, hint(f"They lean on {names}.", measured), take]


def _rivals(search: Search) -> html.Dl:
    labels = {
        "learned": "Learned weights" if search.found.weights else "The search’s best",
        "present": "Your weights",
        "equal": "Equal weights",
        "tree": f"A tree of {search.start.k - len(search.start.aside)} leaves",
    }
    if search.start == levelled(search.start):
        del labels["present"]
    shares = {label: max(0.0, search.shares[name]) for name, label in labels.items()}
    # Or a few tenths of a percent, found by chance, would fill the bar.
    longest = max(*shares.values(), 0.05)
    lines = [
        html.Div([html.Dt(label), html.Dd([meter(share / longest), percent(share, 1)])])
        for label, share in shares.items()
    ]
    return html.Dl(lines, className="rivals")


def _warning(snapshot: Snapshot, note: Note) -> html.Div:
    """Each cure also searches again."""

    def cure(label: str, about: str = "", **edit: object) -> html.Button:
        return button(label, about, **data(search="true", column=note.column, **edit))

    name, cures = shortened(snapshot.study.table[note.column].shown, 30), []
    if note.code is Code.GIVES_AWAY:
        cures.append(cure(f"Switch {name} off", edit="weight", value="0"))
    if logs := note.values.get("logs"):
        label = f"Take the log of {name if len(logs) == 1 else f'{len(logs)} skewed variables'}"
        cures.append(cure(label, listed(logs, 20), edit="logs", values=json.dumps(logs)))
    if note.values.get("can_cap"):
        about = "Pull it in to its 1st and 99th percentiles"
        cures.append(cure(f"Cap {name}", about, edit="outliers", value="cap"))
    return html.Div(
        [html.P(_worded(snapshot, note)), html.Div(cures, className="cures")],
        className="note",
        **data(warning="true"),
    )


def _worded(snapshot: Snapshot, note: Note) -> str:
    return sentence(note, lambda name: snapshot.study.table[name].shown)


CARD = Card("learning", "Weights from the outcome", "", draw, follows=("learnFrom",), order=0)
