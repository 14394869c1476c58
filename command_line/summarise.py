from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commensura.clustering.base.errors import InputError
from commensura.command_line.output import (
    check_destination,
    chunks_for,
    print_json,
    print_line,
    print_notes,
    write_whole,
)
from commensura.command_line.reading import (
    by_column,
    file_at,
    flag_of,
    pasteable,
    reading_options,
    worded,
)

if TYPE_CHECKING:
    from commensura.clustering.tables.transactions.questions import OpenQuestion

PLANNED = (
    "customer date order_id amount amount_of quantity currency refunds sums means shares per "
    "period as_of"
).split()
FATES = {"keep": "keep", "leave_out": "leave out", "subtract": "subtract"}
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
@click.option("--currency", metavar="COLUMN", help="The amount’s. Guessed; “” if it is in one.")
@click.option("--rate", multiple=True, metavar="CURRENCY=RATE", help="What one unit is worth.")
@click.option("--refunds", metavar="COLUMN", help="An amount that comes off the value.")
@click.option(
    "--keep", multiple=True, metavar="COLUMN[=STATUS]", help="Count these lines as sales."
)
@click.option("--leave-out", multiple=True, metavar="COLUMN=STATUS", help="These were no sales.")
@click.option("--subtract", multiple=True, metavar="COLUMN=STATUS", help="These are returns.")
@click.option("--sum", "sums", multiple=True, metavar="COLUMN", help="Add its total.")
@click.option("--mean", "means", multiple=True, metavar="COLUMN", help="Add its mean.")
@click.option("--shares", multiple=True, metavar="COLUMN", help="Add each level’s share of value.")
@click.option(
    "--per", default="", metavar="COLUMN", help="Add each total divided by this head count."
)
@click.option("--period", metavar="DAYS", help="For the trend. Default: half of the span.")
@click.option("--as-of", default="", metavar="DATE", help="Default: the file’s last.")
@click.option(
    "--out", type=click.Path(path_type=Path), required=True, help="A .csv, .tsv or .xlsx."
)
@click.option(
    "--plan",
    "plan_path",
    type=click.Path(path_type=Path),
    help="Save how the table was made, for fit --plan.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@reading_options
def summarise(file: Path, out: Path, plan_path: Path | None, as_json: bool, **options: Any) -> None:
    """Turn a FILE of transactions into one row for each customer."""
    from commensura.command_line.progress import progress

    check_destination(out, inputs=[file])
    if plan_path:
        check_destination(plan_path, inputs=[file, out], option="--plan")
    with progress(f"Reading {file.name}") as report:
        from commensura.clustering.base.jobs import Job
        from commensura.clustering.recipes.stored import stored_text
        from commensura.clustering.tables.transactions.as_given import summarise_as_given
        from commensura.clustering.tables.transactions.questions import UnansweredError

        source, given = file_at(file, options), _given(options)
        try:
            made, hints = Job(summarise_as_given(source, given)).result(report)
        except UnansweredError as error:
            raise InputError(" ".join(map(_with_its_options, error.questions))) from None
        plan_file = {plan_path: [stored_text("plan", made.plan).encode()]} if plan_path else {}
        write_whole({out: chunks_for(out, [made.sheet]), **plan_file})
    notes = list(map(worded, (*made.notes, *hints)))
    wanted = [each.name for each in made.sheet.columns if each.name not in made.roles]
    command = [
        "commensura",
        "fit",
        str(out),
        *(part for name in wanted for part in ("--use", name)),
        *(("--plan", str(plan_path)) if plan_path else ()),
    ]
    notes.append(f"To segment it as the page would: {pasteable(*command)}")
    if as_json:
        columns = [each.name for each in made.sheet.columns]
        print_json(
            {"rows": made.sheet.rows, "columns": columns, "lines": made.counts, "notes": notes}
        )
    else:
        print_line(notes[0])
        print_notes(notes[1:])


def _given(options: dict[str, Any]) -> dict[str, Any]:
    """The fields of the plan that the options settle."""
    given = {
        name.removesuffix("_id"): options[name] for name in PLANNED if options[name] is not None
    }
    fates = []
    for option, fate in FATES.items():
        for each in options[option]:
            column, _, status = each.partition("=")
            if not (status or fate == "keep"):
                raise InputError(f"{flag_of(option)} takes COLUMN=STATUS, and was given “{each}”.")
            fates.append((column.strip(), status.strip(), fate))
    return given | {"fates": fates, "rates": by_column("rate", options["rate"])}


def _with_its_options(question: "OpenQuestion") -> str:
    column, level = question.column, next(iter(question.levels), "")
    keep, rate = pasteable("--keep", f"{column}={level}"), pasteable("--rate", f"{level}=RATE")
    cures = {
        "customer": "",
        "order": 'Name that with --order-id, or count different times with --order-id "".',
        "amount": "Name it with --amount, and add --quantity if it is a unit’s price. "
        'With --amount "" each line is worth 1.',
        "quantity": 'Name it with --quantity, or give --quantity "" if there is none.',
        "refunds": f"If so, give {pasteable('--refunds', column)}. "
        'If it is already off, give --refunds "".',
        "rates": f"Give a rate for each of the others, as {rate}. "
        'Or name a converted column with --amount, and add --currency "".',
        "fates": f"For each, give {keep} if so, --leave-out if not, or --subtract if they are "
        f"returns. {pasteable('--keep', column)} counts them all.",
    }
    return f"{question.text} {cures[question.setting]}".strip()
