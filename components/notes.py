"""Warnings and remarks on the result, each with its cure where there is one."""

from collections.abc import Iterator
from dataclasses import asdict

from dash import html

from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.base.sentences import Naming, offer, sentence
from commensura.clustering.base.wording import counted, listed
from commensura.clustering.explaining.advice import advise
from commensura.clustering.results.comparison import recoloured
from commensura.clustering.tables.labels import naming_in
from commensura.clustering.tables.reading.names import names_an_id
from commensura.clustering.tables.reading.omissions import (
    demoted_columns,
    skipped_rows,
    transactions_warning,
)
from commensura.components import data_check, questionnaire, sample_effect
from commensura.components.native import aria
from commensura.components.snapshot import Json, Snapshot

MOST_DOUBTS = 2
MOST_NAMES = 2
OF_THE_PLAN = (Code.STATUS_LEFT_OUT, Code.COUNTED_ONCE, Code.MAY_BE_ORDER_TOTAL)


def layout() -> html.Div:
    notes = html.Section(id="notes", className="notes", **aria(label="Notes", live="polite"))
    return html.Div(
        [data_check.LINE.body(), sample_effect.LINE.body(), notes], className="below-picture"
    )


def describe(snapshot: Snapshot) -> Json:
    table = snapshot.study.table
    doubts = [note for note in table.notes if note.doubtful]
    if customers := snapshot.study.repeated_customers:
        first = [transactions_warning(table, customers)]
    else:
        first = advise(snapshot.comparison.now)
    origin = [note for note in snapshot.source.origin if not note.doubtful]
    name = naming_in(table)
    notes = [_shown(note, name) for note in (*first, *doubts[:MOST_DOUBTS], *origin)]
    result = [note for note in notes if note["warning"] or note["cures"]]
    result.sort(key=lambda note: not note["warning"])
    # Whatever asks nothing of the user shares one quiet paragraph.
    remarks = [note["text"] for note in notes if note not in result]
    remarks += (sentence(note, name) for note in _omissions(snapshot))
    if more := doubts[MOST_DOUBTS:]:
        remarks.append(f"The Data tab has {counted(len(more), 'more doubt')} about the reading.")
    if remarks:
        result.append(_line(" ".join(remarks)))
    return {"result": result, "step": _recolouring(snapshot)}


def text_of(note: Note, name: Naming = str) -> str:
    """A plan's choice is about the lines, which are no longer open, so no button can make it."""
    if note.code in OF_THE_PLAN:
        return f"{sentence(note, name)} To change that, undo and use the form."
    return sentence(note, name)


def _omissions(snapshot: Snapshot) -> list[Note]:
    """The Data tab has the ways to overrule it."""
    if snapshot.state.lesson:
        return []
    table, recipe = snapshot.study.table, snapshot.state.analysis.recipe
    in_use = [recipe.outcome, *(variable.column for variable in recipe.in_use)]
    # Nobody misses a column that is called ID, and the list of weights has it under "Left out".
    ids = [each.name for each in table.columns if each.role == "id" and names_an_id(each.name)]
    notes = [*skipped_rows(table), demoted_columns(table, [*in_use, *ids], MOST_NAMES)]
    return list(filter(None, notes))


def _line(text: str) -> Json:
    return {"text": text, "warning": False, "cures": []}


def _shown(note: Note, name: Naming) -> Json:
    text = text_of(note, name)
    return {
        "text": f"{text} Give it on the Data tab." if note.code is Code.ORDER_UNKNOWN else text,
        "warning": note.doubtful,
        "cures": list(_cures(note, name)),
    }


def _cures(note: Note, name: Naming) -> Iterator[Json]:
    if note.code is Code.LOOKS_LIKE_TRANSACTIONS:
        yield {"label": "Make one row per customer…", "hint": "", "opens": "transactions"}
    if columns := note.values.get("logs"):
        shown = list(map(name, columns))
        what = shown[0] if len(columns) == 1 else f"{len(columns)} skewed variables"
        yield _cure(f"Take the log of {what}", listed(shown, 20), kind="logs", value=columns)
    if note.values.get("can_cap"):
        hint = f"Pull {name(note.column)} in to its 1st and 99th percentiles"
        yield _cure("Cap it", hint, kind="outliers", column=note.column, value="cap")
    if group := note.values.get("centre"):
        words = questionnaire.CENTRE, questionnaire.ABOUT_CENTRING
        yield _cure(*words, kind="centre", column=group, value=True)
    if note.choice and note.choice.setting == "method":
        yield _cure(offer(note, name), "", kind="method", value=note.choice.value)
    elif note.choice:
        yield _cure(offer(note, name), "", kind="read", **asdict(note.choice))


def _cure(label: str, hint: str, **edit: object) -> Json:
    return {"label": label, "hint": hint, "edit": edit}


def _recolouring(snapshot: Snapshot) -> list[Json]:
    analysis = snapshot.state.analysis
    if (
        not snapshot.earlier
        or snapshot.state.lesson != snapshot.earlier.lesson
        or snapshot.earlier.analysis.but(recipe=analysis.recipe) != analysis
    ):
        return []
    drawn = snapshot.study.drawn
    earlier = snapshot.study.compare(snapshot.earlier.analysis).now
    changes = recoloured(earlier.segments_at(drawn), snapshot.now.segments_at(drawn))
    if not changes:
        return []
    renumbered = listed([f"{old} became {new}" for old, new in changes])
    return [
        _line(
            "Along the way, the best match with the baseline flipped, and recoloured customers "
            f"who had stayed together: most of segment {renumbered}."
        )
    ]
