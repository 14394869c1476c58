"""The steps of using a saved model that every interface takes."""

from collections.abc import Iterator

from commensura.clustering.base.errors import InputError
from commensura.clustering.models.assigning import Assigned, assign
from commensura.clustering.models.later_files import tables_for
from commensura.clustering.models.model import Model
from commensura.clustering.models.tally import Tally
from commensura.clustering.tables.reading.expected import File
from commensura.clustering.tables.transactions.plan import Plan

OTHER_DIALECT_NAMES = {"postgresql": "postgres", "sparksql": "spark"}


def with_plan(model: Model, plan: Plan) -> Model:
    """So that it can assign raw transactions."""
    return model.but(plan=plan, identifier=model.identifier or plan.customer)


def with_models_kinds(model: Model, file: File) -> File:
    """Refuses a file that is to be read with another kind for one of the model's columns."""
    for name, each in model.columns.items():
        if file.reading.of(name).kind not in (None, each.kind):
            raise InputError(
                f"The model reads {name} as {each.kind}. To change that, fit it again."
            )
    return file


def assigned_parts(customers: File, tally: Tally) -> Iterator[Assigned]:
    """By the tally's model. Each part is added to the tally."""
    for table in tables_for(tally.model, customers):
        tally.add(part := assign(tally.model, table))
        yield part


def query_for(model: Model, table: str, dialect: str, column: str | None) -> str:
    """The dialect is named as a user would type it, and `column` is for the result."""
    # SQLGlot is slow to import, and assigning rows has no need of it.
    from commensura.clustering.models.sql import sql_for

    name = dialect.lower().replace(" ", "")
    model = model.but(segment_column=column or model.segment_column)
    return sql_for(model, table, OTHER_DIALECT_NAMES.get(name, name))
