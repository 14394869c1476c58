"""The cards of the Apply tab, and what they share with the downloads."""

from clustering.applying.drift import Drift, drift
from clustering.applying.fitting import model_job
from clustering.applying.later_files import as_earlier
from clustering.applying.model import Model, parse_model
from clustering.applying.transactions import holds_lines
from clustering.errors import InputError
from clustering.jobs import Progress, Steps, Waiter
from clustering.reading.options import Reading
from clustering.source import Attachment, Source
from components.scene import Scene
from server.shelf import current_shelf

MODEL_GONE = "The server no longer has the saved model. Load it again, or use the present segments."


def _parsed(attachment: Attachment) -> Steps[Model]:
    yield Progress("Reading the model")
    return parse_model(attachment.data)


def _held(key: str, if_gone: str) -> Attachment:
    try:
        return current_shelf().attachment(key)
    except InputError:
        raise InputError(if_gone) from None


def present_model(scene: Scene, wait_for: Waiter) -> Model:
    model = wait_for(model_job(scene.study, scene.state.work))
    return model.but(plan=scene.source.plan) if scene.source.plan else model


def model_in(scene: Scene, wait_for: Waiter) -> Model:
    """The one that the user loaded, or else the present segments'."""
    if not scene.extras.model:
        return present_model(scene, wait_for)
    attachment = _held(scene.extras.model, MODEL_GONE)
    return wait_for(attachment.jobs.get(_parsed, attachment))


def later_in(scene: Scene) -> Attachment:
    if not scene.extras.later:
        raise InputError("Choose a file to assign first.")
    return _held(
        scene.extras.later, "The server no longer has the file to assign. Choose it again."
    )


def given_earlier(scene: Scene) -> Attachment | None:
    """None too if the server has lost it, so that the page asks for it again."""
    try:
        return current_shelf().attachment(scene.extras.earlier)
    except InputError:
        return None


def _earlier(scene: Scene, model: Model) -> tuple[Source | Attachment | None, Reading]:
    """The file that the user gave as that, or else the open one if the model can assign it."""
    if scene.extras.earlier:
        return given_earlier(scene), Reading(sheet=scene.extras.earlierSheet or None)
    names = {column.name for column in scene.study.table.columns}
    is_usable = model.inputs.keys() <= names or holds_lines(model, names)
    reading = scene.state.work.reading.but(sheet=scene.study.table.form.chosen_sheet)
    return scene.source if is_usable else None, reading


def _drift(
    model: Model,
    later: Attachment,
    sheet: str | None,
    earlier: Source | Attachment | None,
    reading: Reading,
) -> Steps[Drift]:
    before = earlier.file(reading) if earlier else None
    if isinstance(earlier, Attachment):
        before = as_earlier(model, earlier.file(), reading.sheet, None)
    return drift(model, later.file(Reading(sheet=sheet)), before)


def drift_in(scene: Scene, wait_for: Waiter) -> Drift:
    """The job is kept with the later file, so that it goes when that does."""
    model, later = model_in(scene, wait_for), later_in(scene)
    sheet = scene.extras.laterSheet or None
    return wait_for(later.jobs.get(_drift, model, later, sheet, *_earlier(scene, model)))


def sql_in(scene: Scene, wait_for: Waiter) -> str:
    from clustering.applying.sql import sql_for

    return sql_for(model_in(scene, wait_for), scene.extras.sqlTable, scene.extras.dialect)
