from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commensura.clustering.base.wording import counted, percent
from commensura.command_line.output import (
    check_destination,
    print_json,
    print_line,
    print_notes,
    print_table,
    write_sheets,
)
from commensura.command_line.reading import file_at, reading_options, worded

if TYPE_CHECKING:
    from commensura.clustering.models.tally import Tally
    from commensura.clustering.tables.sheet import Sheet
    from commensura.clustering.tables.transactions.plan import Plan


@click.command()
@click.argument("model", type=click.Path(path_type=Path))
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--out", type=click.Path(path_type=Path), required=True, help="Every row, with its segment."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@reading_options
def apply(model: Path, file: Path, out: Path, as_json: bool, **options: Any) -> None:
    """Give each row of FILE a segment from a saved MODEL. The file can be larger than memory."""
    from commensura.command_line.progress import progress

    check_destination(out, inputs=[model, file])
    with progress(f"Assigning {file.name}") as report:
        from commensura.clustering.base.jobs import Job, Progress
        from commensura.clustering.models.applying import assigned_parts, with_models_kinds
        from commensura.clustering.models.model import parse_model
        from commensura.clustering.models.tally import Tally
        from commensura.clustering.models.transactions import as_customers
        from commensura.clustering.tables.reading.files import bytes_of

        saved = parse_model(bytes_of(model))
        later = with_models_kinds(saved, file_at(file, options))
        customers = Job(as_customers(saved, later)).result(report)
        tally = Tally(saved, customers.origin)

        def sheets() -> Iterator["Sheet"]:
            for part in assigned_parts(customers, tally):
                report(Progress(f"Assigned {tally.rows:,} rows"))
                yield part.sheet(saved)

        write_sheets(out, sheets())
    print_json(tally_json(tally)) if as_json else print_tally(tally)


def plan_at(path: Path) -> "Plan":
    """One that summarise saved."""
    from commensura.clustering.recipes.stored import stored_fields
    from commensura.clustering.tables.reading.files import bytes_of
    from commensura.clustering.tables.transactions.plan import Plan

    return Plan.checked(stored_fields("plan", bytes_of(path)))


def _notes(tally: "Tally") -> list[str]:
    return list(map(worded, tally.notes))


def tally_json(tally: "Tally") -> dict[str, object]:
    return {
        "rows": tally.rows,
        "segments": list(tally.model.names),
        "sizes": [tally.sizes[number] for number in tally.model.names],
        "unassigned": tally.rows - tally.sizes.total(),
        "flagged": dict(tally.flagged),
        "agreement": tally.model.agreement,
        "notes": _notes(tally),
    }


def print_tally(tally: "Tally") -> None:
    print_line(f"{counted(tally.rows, 'row')}, in the segments of {tally.model.table}")
    print_table(
        ["Segment", "Size", "Share then", "Share now", "Name"],
        (
            [str(n), f"{tally.sizes[n]:,}", percent(then, 1), percent(now, 1), tally.model.names[n]]
            for n, (then, now) in tally.shares().items()
        ),
    )
    print_notes(_notes(tally))
