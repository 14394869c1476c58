import os
import shlex
import subprocess
from pathlib import Path
from typing import Any

import click

from command_line.output import check_destination, print_json, print_line, print_notes, write_sheets
from command_line.reading import file_at, reading_options, worded

GUESSED = ("date", "order_id", "amount", "quantity")
UNGUESSED = ("amount_of", "sums", "means", "shares", "per", "period", "as_of")
GUESS = "Guessed from the names; “” for none."


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--customer", required=True, metavar="COLUMN", help="Or a store, or a town.")
@click.option("--date", metavar="COLUMN", help=f"For recency and trend. {GUESS}")
@click.option("--order-id", metavar="COLUMN", help=f"For frequency. {GUESS}")
@click.option("--amount", metavar="COLUMN", help=f"A line’s value, or a unit’s price. {GUESS}")
@click.option(
    "--amount-of", type=click.Choice(["line", "order"]), help="Order: its total is on each line."
)
@click.option("--quantity", metavar="COLUMN", help="Multiplies the amount. Guessed along with it.")
@click.option("--sum", "sums", multiple=True, metavar="COLUMN", help="Add its total.")
@click.option("--mean", "means", multiple=True, metavar="COLUMN", help="Add its mean.")
@click.option("--shares", multiple=True, metavar="COLUMN", help="Add each level’s share of value.")
@click.option(
    "--per", default="", metavar="COLUMN", help="Add each total divided by this head count."
)
@click.option(
    "--period", type=float, metavar="DAYS", help="For the trend. Default: half of the span."
)
@click.option("--as-of", default="", metavar="DATE", help="Default: the file’s last.")
@click.option(
    "--out", type=click.Path(path_type=Path), required=True, help="A .csv, .tsv or .xlsx."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@reading_options
def summarise(file: Path, customer: str, out: Path, as_json: bool, **options: Any) -> None:
    """Turn a FILE of transactions into one row for each customer."""
    from command_line.progress import progress

    check_destination(out, inputs=[file])
    with progress(f"Reading {file.name}") as report:
        from clustering.jobs import Job
        from clustering.signatures import summary
        from clustering.signatures.guessing import guess_plan, rivals, with_signs

        source = file_at(file, options)
        opening = source.first_part()
        given = {
            name.removesuffix("_id"): options[name] for name in GUESSED if options[name] is not None
        }
        extras = {name: options[name] for name in UNGUESSED}
        plan = guess_plan(opening, opening[customer].name, options["amount"]).but(**given, **extras)
        opening.require(plan.kinds)
        plan, hints = with_signs(plan, opening), rivals(opening, plan, given)
        del opening
        made = Job(summary.summarise(source, plan)).result(report)
        write_sheets(out, [made.sheet])
    notes = [*made.remarks, *hints, *map(worded, made.doubts)]
    wanted = [each.name for each in made.sheet.columns if each.name not in made.roles]
    command = [
        "commensura",
        "fit",
        str(out),
        *(part for name in wanted for part in ("--use", name)),
    ]
    as_typed = subprocess.list2cmdline if os.name == "nt" else shlex.join
    notes.append(f"To segment it as the page would: {as_typed(command)}")
    if as_json:
        columns = [each.name for each in made.sheet.columns]
        print_json(
            {"rows": made.sheet.rows, "columns": columns, "lines": made.counts, "notes": notes}
        )
    else:
        print_line(notes[0])
        print_notes(notes[1:])
