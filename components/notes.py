"""Warnings and remarks on the result, each with its cure where there is one."""

from dash import html

from commensura.clustering.base.notes import Note
from commensura.clustering.base.wording import listed
from commensura.clustering.explaining.advice import Advice, advise
from commensura.clustering.results.comparison import recoloured
from commensura.clustering.tables.reading.omissions import (
    demoted_columns,
    skipped_rows,
    transactions_warning,
)
from commensura.components.native import aria
from commensura.components.snapshot import Json, Snapshot

MOST_DOUBTS = 2
MOST_NAMES = 2


def layout() -> html.Section:
    return html.Section(id="notes", className="notes", **aria(label="Notes", live="polite"))


def describe(snapshot: Snapshot) -> Json:
    doubts = [note for note in snapshot.study.table.notes if note.doubtful]
    result = [*map(_advice, advise(snapshot.comparison.now)), *map(_doubt, doubts[:MOST_DOUBTS])]
    if customers := snapshot.study.repeated_customers:
        text = transactions_warning(snapshot.study.table, customers)
        cure = {"label": "Make one row per customer…", "hint": "", "opens": "signatures"}
        result = [
            {"text": text, "warning": True, "cures": [cure]},
            *map(_doubt, doubts[:MOST_DOUBTS]),
        ]
    result += [_advice(Advice(note.text)) for note in snapshot.source.origin if not note.doubtful]
    result += map(_advice, _omissions(snapshot))
    result.sort(key=lambda note: not note["warning"])
    if more := doubts[MOST_DOUBTS:]:
        result.append(_advice(Advice(f"The Data tab has {len(more)} more to check.")))
    return {"result": result, "step": list(map(_advice, _recolouring(snapshot)))}


def _omissions(snapshot: Snapshot) -> list[Advice]:
    """One quiet line. The Data tab has the ways to overrule it."""
    if snapshot.state.lesson:
        return []
    table, recipe = snapshot.study.table, snapshot.state.analysis.recipe
    in_use = [recipe.outcome, *(variable.column for variable in recipe.in_use)]
    notes = [*skipped_rows(table), demoted_columns(table, in_use, MOST_NAMES)]
    text = " ".join(note.text for note in notes if note)
    return [Advice(text)] if text else []


def _advice(advice: Advice) -> Json:
    cures = []
    if columns := advice.log_would_help:
        what = columns[0] if len(columns) == 1 else f"{len(columns)} skewed variables"
        cures.append(
            _cure(f"Take the log of {what}", listed(columns, 20), kind="logs", value=columns)
        )
    if column := advice.cap_would_help:
        hint = f"Pull {column} in to its 1st and 99th percentiles"
        cures.append(_cure("Cap it", hint, kind="outliers", column=column, value="cap"))
    return {"text": advice.text, "warning": advice.warning, "cures": cures}


def _doubt(note: Note) -> Json:
    cures = []
    if choice := note.choice:
        edit = {"column": choice.column, "setting": choice.setting, "value": choice.value}
        cures.append(_cure(choice.label, "", kind="read", **edit))
    return {"text": note.text, "warning": True, "cures": cures}


def _cure(label: str, hint: str, **edit: object) -> Json:
    return {"label": label, "hint": hint, "edit": edit}


def _recolouring(snapshot: Snapshot) -> list[Advice]:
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
        Advice(
            "Along the way, the best match with the baseline flipped, and recoloured customers "
            f"who had stayed together: most of segment {renumbered}."
        )
    ]
