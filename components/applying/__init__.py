"""The cards of the Apply tab, and what they share with the downloads."""

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Progress, Steps, Waiter
from commensura.clustering.models.drift import Drift, drift
from commensura.clustering.models.fitting import model_job
from commensura.clustering.models.later_files import as_earlier
from commensura.clustering.models.model import Model, parse_model
from commensura.clustering.models.transactions import holds_lines
from commensura.clustering.results.source import Attachment, Source
from commensura.clustering.tables.reading.options import Reading
from commensura.components.snapshot import Snapshot
from commensura.server.store import current_store

MODEL_GONE = "The server no longer has the saved model. Load it again, or use the present segments."


def _parsed(attachment: Attachment) -> Steps[Model]:
    yield Progress("Reading the model")
    return parse_model(attachment.data)


def _held(key: str, if_gone: str) -> Attachment:
    try:
        return current_store().attachment(key)
    except InputError:
        raise InputError(if_gone) from None


def present_model(snapshot: Snapshot, wait_for: Waiter) -> Model:
    model = wait_for(model_job(snapshot.study, snapshot.state.analysis))
    return model.but(plan=snapshot.source.plan) if snapshot.source.plan else model


def model_in(snapshot: Snapshot, wait_for: Waiter) -> Model:
    """The one that the user loaded, or else the present segments'."""
    if not snapshot.extras.model:
        return present_model(snapshot, wait_for)
    attachment = _held(snapshot.extras.model, MODEL_GONE)
    return wait_for(attachment.jobs.get(_parsed, attachment))


def later_in(snapshot: Snapshot) -> Attachment:
    if not snapshot.extras.later:
        raise InputError("Choose a file to assign first.")
    return _held(
        snapshot.extras.later, "The server no longer has the file to assign. Choose it again."
    )


def given_earlier(snapshot: Snapshot) -> Attachment | None:
    """None too if the server has lost it, so that the page asks for it again."""
    try:
        return current_store().attachment(snapshot.extras.earlier)
    except InputError:
        return None


def _earlier(snapshot: Snapshot, model: Model) -> tuple[Source | Attachment | None, Reading]:
    """The file that the user gave as that, or else the open one if the model can assign it."""
    if snapshot.extras.earlier:
        return given_earlier(snapshot), Reading(sheet=snapshot.extras.earlierSheet or None)
    names = {column.name for column in snapshot.study.table.as_read.columns}
    is_usable = model.columns.keys() <= names or holds_lines(model, names)
    reading = snapshot.state.analysis.reading.but(sheet=snapshot.study.table.form.chosen_sheet)
    return snapshot.source if is_usable else None, reading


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


def drift_in(snapshot: Snapshot, wait_for: Waiter) -> Drift:
    """The job is kept with the later file, so that it goes when that does."""
    model, later = model_in(snapshot, wait_for), later_in(snapshot)
    sheet = snapshot.extras.laterSheet or None
    return wait_for(later.jobs.get(_drift, model, later, sheet, *_earlier(snapshot, model)))


def sql_in(snapshot: Snapshot, wait_for: Waiter) -> str:
    from commensura.clustering.models.sql import sql_for

    return sql_for(model_in(snapshot, wait_for), snapshot.extras.sqlTable, snapshot.extras.dialect)
