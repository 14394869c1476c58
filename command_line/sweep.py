from pathlib import Path
from typing import Any

import click

from commensura.clustering.base.wording import amount, percent
from commensura.command_line.fit_options import fit_options, study_and_analysis
from commensura.command_line.output import print_json, print_line, print_notes, print_table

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
        from commensura.clustering.explaining.weighting import weighting_sentence
        from commensura.clustering.robustness.figures import sweep_figures
        from commensura.clustering.robustness.sweep import CLIFF

        study, analysis = study_and_analysis(file, options)
        now = study.segment(analysis.recipe)
        figures = sweep_figures(study, analysis, vary, report)
    if as_json:
        print_json(figures)
        return

    def share(at: dict[str, float]) -> float:
        return at.get("weighted_share", at["moved"] / len(now.partition.labels))

    label = vary if analysis.recipe.group(vary) else study.table[vary].shown
    print_line(f"Customers who move from the baseline as the weight of {label} changes")
    print_table(
        ["Weight", "Moved", ""],
        (
            [amount(at["weight"]), f"{at['moved']:,}", "#" * round(BAR_WIDTH * share(at))]
            for at in figures["positions"][::ROWS_EVERY]
        ),
    )
    if points := figures["tipping_points"]:
        print_table(
            ["Tips at", "Moved by that step", "Share"],
            ([amount(p["weight"], 4), f"{p['moved']:,}", percent(share(p), 1)] for p in points),
        )
    elif study.space(analysis.recipe).problem.method.ignores_weights:
        print_line("")
        print_line("This method ignores weights, so a sweep is no test of it.")
    else:
        print_line("")
        print_line(f"No tipping point: no one step moves {percent(CLIFF)} of the customers.")
    if now.is_weighted:
        print_notes([weighting_sentence(now)])
