from pathlib import Path

import click

from commensura.clustering.base.sentences import sentence
from commensura.clustering.models.dialects import DIALECTS


@click.command()
@click.argument("model", type=click.Path(path_type=Path))
@click.option("--table", required=True, metavar="NAME", help="Such as sales.customers.")
@click.option("--dialect", required=True, metavar="NAME", help=f"{', '.join(DIALECTS)}.")
@click.option("--column", metavar="NAME", help="For the result. Default: segment.")
def sql(model: Path, table: str, dialect: str, column: str | None) -> None:
    """Print one SELECT that gives a database table's rows their segments."""
    from commensura.clustering.models.applying import query_for
    from commensura.clustering.models.model import parse_model
    from commensura.clustering.tables.reading.files import bytes_of

    saved = parse_model(bytes_of(model))
    click.echo(query_for(saved, table, dialect, column).encode(), nl=False)
    for remark in saved.sql_remarks:
        click.echo(sentence(remark), err=True)
