from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commensura.clustering.base.wording import listed, percent
from commensura.command_line.fit_options import fit_options, study_and_analysis
from commensura.command_line.output import (
    check_destination,
    print_json,
    print_line,
    print_notes,
    print_table,
    write_sheets,
)

if TYPE_CHECKING:
    from commensura.clustering.recipes.analysis import Analysis
    from commensura.clustering.recipes.ranges import Ranges
    from commensura.clustering.robustness.findings import Findings
    from commensura.clustering.tables.table import Table

DATA = {"real": "real", "shuffled": "shuffled", "blob": "one crowd"}


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), help="Every row, with how often it stays.")
@click.option(
    "--range", multiple=True, metavar="[COLUMN=]F", help="Weights go ÷F to ×F. Default 2."
)
@click.option("--also-scaler", multiple=True, metavar="NAME", help="Another you could defend.")
@click.option("--draws", type=int, help="Sets of weights to try there. Default: 100.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@fit_options
def robustness(file: Path, out: Path | None, as_json: bool, **options: Any) -> None:
    """Find how far the segments of FILE hold, and whether it has natural groups."""
    from commensura.command_line.progress import progress

    if out:
        check_destination(out, inputs=[file, options["recipe"]])
    with progress(f"Segmenting {file.name}") as report:
        from commensura.clustering.exporting.segmented import sheet_of
        from commensura.clustering.robustness.figures import robustness_figures
        from commensura.clustering.robustness.findings import Findings

        study, analysis = study_and_analysis(file, options)
        ranges, comparison = _ranges(analysis, study.table, options), study.compare(analysis)
        found = Findings(study, comparison.now, ranges, lambda job: job.result(report)).completed()
        if out:
            write_sheets(out, [sheet_of(study, analysis, bool(options["recipe"]), found.firmness)])
    print_json(robustness_figures(found)) if as_json else _print_report(found)


def _ranges(analysis: "Analysis", table: "Table", options: dict[str, Any]) -> "Ranges":
    from commensura.clustering.robustness.asked_ranges import asked_ranges
    from commensura.clustering.tables.reading.numbers import typed_number

    typed = (each.rpartition("=") for each in options["range"])
    factors = {column.strip(): typed_number(factor) for column, _, factor in typed}
    return asked_ranges(analysis, table, factors, options["also_scaler"], options["draws"])


def _print_report(found: "Findings") -> None:
    from commensura.clustering.robustness.noise import stability_text
    from commensura.clustering.robustness.verdict import holds_text

    for sentence in found.verdict:
        print_line(sentence)
    if found.remedies:
        print_table(
            ["To try next", "All hold to", "Columns"],
            (
                [each.action, holds_text(each.holds_to), listed(each.columns, 20)]
                for each in found.remedies
            ),
        )
    elif found.way_forward:
        print_line(found.way_forward)
    firmness, stability = found.firmness, found.noise.stability
    print_table(
        ["Segment", "Holds to", "Seldom move", "Overlap in range", "Across resamples"],
        (
            [
                str(n),
                holds_text(found.holding.factors[n]),
                percent(firmness.firm_share(n)) if n in firmness.tested else "–",
                f"{each:.2f}" if n in firmness.tested else "–",
                stability_text(stability.get(n)),
            ]
            for n, each in firmness.jaccard.items()
        ),
    )
    print_table(
        ["Changing the", "Typically moves"],
        ([cause, percent(share, 1)] for cause, share in found.typical_moves.items()),
    )
    print_table(
        ["Data", "Silhouette"],
        ([DATA[name], f"{each.silhouette:.2f}"] for name, each in found.controls.trials.items()),
    )
    print_notes(found.sampling)
