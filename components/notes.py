"""Warnings and remarks on the result, each with its cure where there is one."""

from dash import html

from clustering.advice import Advice, advise
from clustering.comparison import recoloured
from clustering.wording import listed
from components.native import aria
from components.scene import Json, Scene

MOST_DOUBTS = 3


def layout() -> html.Section:
    return html.Section(id="notes", className="notes", **aria(label="Notes", live="polite"))


def describe(scene: Scene) -> Json:
    doubts = [Advice(note.text) for note in scene.study.table.notes if note.doubtful]
    return {
        "result": list(map(_note, [*advise(scene.comparison.now), *doubts[:MOST_DOUBTS]])),
        "step": list(map(_note, _recolouring(scene))),
    }


def _note(advice: Advice) -> Json:
    return {"text": advice.text, "warning": advice.warning, "cures": _cures(advice)}


def _cures(advice: Advice) -> list[Json]:
    columns = advice.log_would_help
    if not columns:
        return []
    what = columns[0] if len(columns) == 1 else f"{len(columns)} skewed variables"
    edit = {"kind": "logs", "value": columns}
    return [{"label": f"Take the log of {what}", "hint": listed(columns, 20), "edit": edit}]


def _recolouring(scene: Scene) -> list[Advice]:
    if not scene.earlier or scene.earlier.work.baseline != scene.state.work.baseline:
        return []
    drawn = scene.study.drawn
    earlier = scene.study.compare(scene.earlier.work).now
    changes = recoloured(earlier.segments[drawn], scene.comparison.now.segments[drawn])
    if not changes:
        return []
    renumbered = listed([f"{old} is now {new}" for old, new in changes])
    return [
        Advice(
            "The best match with the baseline changed, so customers who stayed together "
            f"changed colour: segment {renumbered}."
        )
    ]
