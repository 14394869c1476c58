from pathlib import Path
from typing import Any

import click

from commensura.clustering.base.wording import amount, counted
from commensura.command_line.output import print_json, print_line, print_notes, print_table
from commensura.command_line.reading import overruled, reading_options, transactions_notes, worded


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@reading_options
def inspect(file: Path, as_json: bool, **options: Any) -> None:
    """Show how FILE is read: each column's kind and role, and what was assumed."""
    from commensura.clustering.tables.reading.files import AUTOMATIC, read_file

    table = read_file(file, overruled(AUTOMATIC, options))
    notes = [*transactions_notes(table, file), *map(worded, table.notes)]
    means = {
        column.name: float(column.present.mean())
        for column in table.columns
        if column.kind == "numeric" and len(column.present)
    }
    if as_json:
        columns = [
            {"name": each.name, "kind": each.kind, "role": each.role, "missing": each.missing}
            | ({"mean": means[each.name]} if each.name in means else {})
            | ({"levels": each.levels} if each.levels else {})
            for each in table.columns
        ]
        print_json({"rows": table.rows, "notes": notes, "columns": columns})
        return
    print_line(f"{counted(table.rows, 'row')}, {counted(len(table.columns), 'column')}")
    print_table(
        ["Column", "Kind", "Missing", "Mean", "Role"],
        (
            [
                each.name,
                each.kind,
                f"{each.missing:,}",
                amount(means[each.name], 5) if each.name in means else "",
                each.role if each.role == "cluster" else f"{each.role} ({each.reason})",
            ]
            for each in table.columns
        ),
    )
    print_notes(notes)
