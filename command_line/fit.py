from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.sentences import sentence
from commensura.clustering.base.wording import amount, counted, percent
from commensura.command_line.fit_options import fit_options, study_and_analysis
from commensura.command_line.output import (
    check_destination,
    chunks_for,
    print_json,
    print_line,
    print_notes,
    print_table,
    write_whole,
)
from commensura.command_line.reading import transactions_notes, worded

if TYPE_CHECKING:
    from commensura.clustering.results.segmentation import Segmentation
    from commensura.clustering.results.study import Study

MOST_NAMES = 20


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--out", type=click.Path(path_type=Path), help="Write every row to a .csv, .tsv or .xlsx."
)
@click.option("--model", type=click.Path(path_type=Path), help="Save the model, for apply and sql.")
@click.option(
    "--plan",
    type=click.Path(path_type=Path),
    help="From summarise, so that the model can assign raw transactions.",
)
@click.option("--report", type=click.Path(path_type=Path), help="Write a printable HTML report.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@fit_options
def fit(
    file: Path,
    out: Path | None,
    model: Path | None,
    plan: Path | None,
    report: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Segment FILE, exactly as the dashboard would. Options that name a column can be repeated."""
    from commensura.command_line.progress import progress

    taken = [file, options["recipe"], plan]
    for option, path in (("--out", out), ("--model", model), ("--report", report)):
        if path:
            check_destination(path, taken, option)
            taken.append(path)
    with progress(f"Segmenting {file.name}") as show:
        from commensura.clustering.explaining.names import segment_names
        from commensura.clustering.exporting.segmented import sheet_of

        study, analysis = study_and_analysis(file, options)
        now = study.compare(analysis).now
        files: dict[Path, Iterable[bytes]] = {}
        if out:
            files[out] = chunks_for(
                out, [sheet_of(study, analysis, in_full=bool(options["recipe"]))]
            )
        if model:
            from commensura.clustering.models.fitting import model_job
            from commensura.clustering.models.model import model_text
            from commensura.command_line.apply import with_plan

            fitted = model_job(study, analysis).result(show)
            if plan:
                fitted = with_plan(fitted, plan)
            files[model] = [model_text(fitted).encode()]
            for remark in fitted.remarks:
                click.echo(sentence(remark), err=True)
        if report:
            from commensura.clustering.exporting.report import report_html

            files[report] = [
                report_html(
                    study, analysis, analysis.reference, lambda job: job.result(show)
                ).encode()
            ]
        write_whole(files)
    _print_result(file, study, now, segment_names(study, analysis, now), as_json)


def _print_result(
    file: Path, study: "Study", result: "Segmentation", names: dict[int, str], as_json: bool
) -> None:
    from commensura.clustering.explaining.advice import advise
    from commensura.clustering.methods import METHODS
    from commensura.clustering.scaling.scalers import SCALERS

    table, recipe, objective = result.space.table, result.recipe, result.partition.objective
    notes = [*transactions_notes(table, file), *_reading_notes(result)]
    notes += map(worded, advise(result))
    explained = _explained(study, result)
    if explained:
        notes.append(
            f"On held-out rows these segments explain {percent(max(0, explained['directed']))} of "
            f"{recipe.target}, and k-means segments {percent(max(0, explained['undirected']))}."
        )
    weights = {name: recipe.variable(name).weight for name in result.shares}
    if as_json:
        print_json(
            {
                "rows": table.rows,
                "sizes": list(result.sizes.values()),
                "segments": list(result.sizes),
                "names": list(names.values()),
                "unassigned": result.unassigned,
                "objective": objective,
                "tied": result.partition.tied,
                "weights": weights,
                "shares": result.shares,
                "notes": notes,
            }
            | ({"explained": explained} if explained else {})
        )
        return
    print_line(
        f"{counted(table.rows, 'row')} in {counted(len(result.sizes), 'segment')}, "
        f"by {METHODS[recipe.method].label} in {SCALERS[recipe.scaler].label}, "
        f"objective {amount(objective, 7)}"
    )
    print_table(
        ["Segment", "Size", "Share", "Name"],
        (
            [str(n), f"{size:,}", percent(size / (table.rows - result.unassigned), 1), names[n]]
            for n, size in result.sizes.items()
        ),
    )
    print_table(
        ["Variable", "Weight", "Share of distance"],
        ([name, amount(weights[name]), percent(share, 1)] for name, share in result.shares.items()),
    )
    print_notes(notes)


def _reading_notes(result: "Segmentation") -> list[str]:
    from commensura.clustering.tables.reading.omissions import demoted_columns, skipped_rows

    table, recipe = result.space.table, result.recipe
    skipped = skipped_rows(table)
    notes = [note for note in table.notes if note.doubtful or note.choice or note in skipped]
    in_use = [recipe.outcome, *(variable.column for variable in recipe.in_use)]
    return [worded(note) for note in (*notes, demoted_columns(table, in_use, MOST_NAMES)) if note]


def _explained(study: "Study", result: "Segmentation") -> dict[str, float]:
    from commensura.clustering.explaining.outcome import explained_job

    try:
        return asdict(explained_job(study, result).result()) if result.recipe.is_directed else {}
    except InputError:
        # Too few rows to hold any out. The segments still stand.
        return {}
