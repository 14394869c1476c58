"""The cards of the Apply tab, and what they share with the downloads."""

from clustering.applying.drift import Drift, drift
from clustering.applying.fitting import model_job
from clustering.applying.model import Model, parse_model
from clustering.errors import InputError
from clustering.jobs import Progress, Steps, Waiter
from clustering.reading.options import Reading
from clustering.source import Attachment, Source
from components.scene import Scene
from server.shelf import current_shelf


def _parsed(attachment: Attachment) -> Steps[Model]:
    yield Progress("Reading the model")
    return parse_model(attachment.data)


def model_in(scene: Scene, wait_for: Waiter) -> Model:
    """The one that the user loaded, or else the present segments'."""
    if not scene.extras.model:
        return wait_for(model_job(scene.study, scene.state.work))
    attachment = current_shelf().attachment(scene.extras.model)
    return wait_for(attachment.jobs.get(_parsed, attachment))


def _drift(
    model: Model, later: Attachment, earlier: Source | None, reading: Reading
) -> Steps[Drift]:
    return drift(model, later.file(), earlier.file(reading) if earlier else None)


def drift_in(scene: Scene, wait_for: Waiter) -> Drift:
    """The job is kept with the later file, so that it goes when that does."""
    if not scene.extras.later:
        raise InputError("Choose a file to assign first.")
    model, later = model_in(scene, wait_for), current_shelf().attachment(scene.extras.later)
    is_earlier = all(name in scene.study.table for name in model.inputs)
    earlier = scene.source if is_earlier else None
    return wait_for(later.jobs.get(_drift, model, later, earlier, scene.state.work.reading))


def sql_in(scene: Scene, wait_for: Waiter) -> str:
    from clustering.applying.sql import sql_for

    return sql_for(model_in(scene, wait_for), scene.extras.sqlTable, scene.extras.dialect)
