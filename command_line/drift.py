from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commensura.command_line.apply import print_tally, tally_json
from commensura.command_line.output import (
    check_destination,
    print_json,
    print_notes,
    print_table,
    write_sheets,
)
from commensura.command_line.reading import file_at, reading_options

if TYPE_CHECKING:
    from commensura.clustering.models.drift import Drift
    from commensura.clustering.models.model import Model
    from commensura.clustering.tables.reading.expected import File

SHIFTS_SHOWN = 8


@click.command()
@click.argument("model", type=click.Path(path_type=Path))
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--earlier", type=click.Path(path_type=Path), help="The old file, to follow customers by ID."
)
@click.option("--earlier-sheet", metavar="NAME", help="Its sheet, if it is a workbook.")
@click.option("--id", metavar="COLUMN", help="To follow them by. Default: the model’s ID column.")
@click.option(
    "--out", type=click.Path(path_type=Path), help="Every row, with its old and fresh segments."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@reading_options
def drift(
    model: Path, file: Path, earlier: Path | None, out: Path | None, as_json: bool, **options: Any
) -> None:
    """Compare a later FILE with the one that MODEL was fitted on."""
    from commensura.command_line.progress import progress

    if out:
        check_destination(out, inputs=[model, file, earlier])
    with progress(f"Assigning {file.name}") as report:
        from commensura.clustering.base.jobs import Job
        from commensura.clustering.models import drift as drifting
        from commensura.clustering.models.applying import with_models_kinds
        from commensura.clustering.models.drift_figures import drift_figures
        from commensura.clustering.models.model import parse_model
        from commensura.clustering.tables.reading.files import bytes_of

        saved = parse_model(bytes_of(model))
        if options["id"]:
            saved = saved.but(identifier=options["id"])
        before = _earlier_file(saved, earlier, options) if earlier else None
        later = with_models_kinds(saved, file_at(file, options))
        found = Job(drifting.drift(saved, later, before, may_be_same=True)).result(report)
        if out:
            write_sheets(out, [found.sheet()])
    print_json(tally_json(found.tally) | drift_figures(found)) if as_json else _print(found)


def _earlier_file(model: "Model", path: Path, options: dict[str, Any]) -> "File":
    from commensura.clustering.models.later_files import as_earlier
    from commensura.clustering.tables.reading.files import opened

    file = file_at(path, options | {"sheet": None})
    # A wrong path is an error, where a file with no IDs is only a finding.
    with opened(path):
        return as_earlier(model, file, options["earlier_sheet"], options["sheet"])


def _print(found: "Drift") -> None:
    print_tally(found.tally)
    print_table(
        ["Segment", "Largest shifts", "Then", "Now", "In old sds"],
        (
            [
                str(s.segment),
                s.title,
                *s.texts,
                f"{s.z:+.2f}",
            ]
            for s in found.shifts[:SHIFTS_SHOWN]
        ),
    )
    print_notes([str(found.movers), str(found.fresh)])
