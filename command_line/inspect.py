from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commensura.clustering.base.sentences import sentence
from commensura.clustering.base.wording import amount, counted
from commensura.command_line.cures import group_option, options_for, scale_option
from commensura.command_line.output import print_json, print_line, print_notes, print_table
from commensura.command_line.reading import (
    overruled,
    pasteable,
    reading_options,
    transactions_notes,
    worded,
)

if TYPE_CHECKING:
    from commensura.clustering.explaining.checking.concern import Concern


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@reading_options
def inspect(file: Path, as_json: bool, **options: Any) -> None:
    """Show how FILE is read: each column's kind and role, what was assumed, and what to check."""
    from commensura.clustering.explaining.checking import concerns_on_opening
    from commensura.clustering.explaining.grouping import suggested_groups
    from commensura.clustering.explaining.keying import suggested_scales
    from commensura.clustering.results.study import Study
    from commensura.clustering.tables.reading.files import AUTOMATIC, read_file

    table = read_file(file, overruled(AUTOMATIC, options))
    notes = [*transactions_notes(table, file), *map(worded, table.notes)]
    concerns, groups = concerns_on_opening(Study(table)), suggested_groups(table)
    scales = suggested_scales(table)
    means = {
        column.name: float(column.present.mean())
        for column in table.columns
        if column.kind == "numeric" and len(column.present)
    }
    if as_json:
        columns = [
            {"name": each.name, "kind": each.kind, "role": each.role, "missing": each.missing}
            | ({"label": each.label} if each.label else {})
            | ({"question": each.question} if each.question else {})
            | ({"mean": means[each.name]} if each.name in means else {})
            | ({"levels": each.levels} if each.levels else {})
            for each in table.columns
        ]
        advice = {
            "check": list(map(_as_json, concerns)),
            "suggested_groups": list(map(asdict, groups)),
            "suggested_scales": [asdict(each.scale) | {"alpha": each.alpha} for each in scales],
        }
        print_json({"rows": table.rows, "notes": notes, "columns": columns, **advice})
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
    if labelled := [each for each in table.columns if each.label or each.question]:
        print_table(
            ["Column", "Shown as", "Question, if longer"],
            (
                [each.name, each.shown, "" if each.question == each.shown else each.question]
                for each in labelled
            ),
        )
    print_notes(notes)
    _print_concerns(concerns)
    if groups:
        print_line("")
    for each in groups:
        option = pasteable(*group_option(each.name, each.members))
        print_line(f"Could be grouped ({each.reason}): {option}")
    if scales:
        print_line("")
        print_line("Scales, where a minus reverses a question. fit --find-scales makes them all.")
    for found in scales:
        option = pasteable(*scale_option(found.scale.name, found.scale.keys))
        print_line(f"Alpha {found.alpha:.2f}: {option}")


def _print_concerns(concerns: list["Concern"]) -> None:
    if concerns:
        print_line("")
        print_line("To check, worst first. Each cure is an option of fit.")
    for place, concern in enumerate(concerns, 1):
        print_line(f"{place}. {sentence(concern.note)}")
        for cure in concern.cures:
            print_line(f"   {cure.label()}: {pasteable(*options_for(cure))}")


def _as_json(concern: "Concern") -> dict[str, Any]:
    return {
        "kind": concern.kind,
        "columns": concern.columns,
        "text": sentence(concern.note),
        "bearing": concern.bearing,
        "cures": [{"label": cure.label(), "options": options_for(cure)} for cure in concern.cures],
    }
