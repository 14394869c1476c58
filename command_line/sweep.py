from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from commensura.clustering.base.wording import amount, percent
from commensura.clustering.recipes.slider import weight_at
from commensura.command_line.fit_options import fit_options, study_and_analysis
from commensura.command_line.output import print_json, print_line, print_table

ROWS_EVERY = 10
BAR_WIDTH = 40


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--vary", required=True, metavar="COLUMN", help="The weight to move.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@fit_options
def sweep(file: Path, vary: str, as_json: bool, **options: Any) -> None:
    """Move one weight from ÷10 to ×10, and find where the segments tip."""
    from commensura.command_line.progress import progress

    with progress(f"Segmenting {file.name}") as report:
        from commensura.clustering.base.jobs import Job
        from commensura.clustering.robustness.sweep import CLIFF, strip_job, tipping_points

        study, analysis = study_and_analysis(file, options)
        rows = len(study.segment(analysis.recipe).partition.labels)
        strip = strip_job(study, analysis, study.table[vary].name, in_full=True).result(report)
        points = Job(tipping_points(study, analysis.recipe, vary, strip.cliffs)).result(report)
    if as_json:
        positions = [{"weight": weight_at(at), "moved": each} for at, each in strip.moved.items()]
        tips = list(map(asdict, points))
        print_json({"rows": study.table.rows, "tipping_points": tips, "positions": positions})
        return
    print_line(f"Customers who move from the baseline as the weight of {vary} changes")
    print_table(
        ["Weight", "Moved", ""],
        (
            [amount(weight_at(at)), f"{moved:,}", "#" * round(BAR_WIDTH * moved / rows)]
            for at, moved in strip.moved.items()
            if at % ROWS_EVERY == 0
        ),
    )
    if points:
        print_table(
            ["Tips at", "Moved by that step", "Share"],
            ([amount(p.weight, 4), f"{p.moved:,}", percent(p.moved / rows, 1)] for p in points),
        )
    elif study.space(analysis.recipe).problem.method.ignores_weights:
        print_line("")
        print_line("This method ignores weights, so a sweep is no test of it.")
    else:
        print_line("")
        print_line(f"No tipping point: no one step moves {percent(CLIFF)} of the customers.")
