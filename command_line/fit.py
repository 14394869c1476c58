from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commensura.clustering.base.sentences import sentence
from commensura.clustering.base.wording import amount, counted, percent
from commensura.command_line.deliverables import Deliverables, deliverable_options, rows_file
from commensura.command_line.fit_options import fit_options, with_search
from commensura.command_line.output import (
    check_destination,
    print_json,
    print_line,
    print_notes,
    print_table,
    write_whole,
)
from commensura.command_line.reading import transactions_notes, worded

if TYPE_CHECKING:
    from commensura.clustering.base.jobs import Progress
    from commensura.clustering.choosing.learned import Search
    from commensura.clustering.explaining.likelihood import Likelihood
    from commensura.clustering.recipes.analysis import Analysis
    from commensura.clustering.results.segmentation import Segmentation
    from commensura.clustering.results.study import Study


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
@deliverable_options
@click.option("--bic", is_flag=True, help="For latent or mixture: give BIC at each k.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@fit_options
def fit(
    file: Path,
    out: Path | None,
    model: Path | None,
    plan: Path | None,
    bic: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Segment FILE, exactly as the dashboard would. Options that name a column can be repeated."""
    from commensura.command_line.progress import progress

    documents = Deliverables.taken_from(options)
    taken = [file, options["recipe"], plan]
    for option, path in (("--out", out), ("--model", model), *documents.paths.items()):
        if path:
            check_destination(path, taken, option)
            taken.append(path)
    with progress(f"Segmenting {file.name}") as show:
        study, analysis, search = with_search(file, options, show)
        now = study.compare(analysis).now
        wait_for = methodcaller("result", show)
        each_k = _likelihoods(study, now, show) if bic else {}
        files = documents.files(study, analysis, wait_for)
        if out:
            files[out] = rows_file(out, study, analysis, bool(options["recipe"]), wait_for)
        if model:
            from commensura.clustering.models.applying import with_plan
            from commensura.clustering.models.fitting import model_job
            from commensura.clustering.models.model import model_text
            from commensura.command_line.apply import plan_at

            fitted = model_job(study, analysis).result(show)
            if plan:
                fitted = with_plan(fitted, plan_at(plan))
            files[model] = [model_text(fitted).encode()]
            for remark in fitted.remarks:
                click.echo(sentence(remark), err=True)
        write_whole(files)
    _print_result(file, study, analysis, now, search, each_k, as_json)


def _likelihoods(
    study: "Study", now: "Segmentation", show: Callable[["Progress"], None]
) -> dict[int, "Likelihood"]:
    from commensura.clustering.explaining.likelihood import likelihoods_job

    return likelihoods_job(study, now).result(show)


def _print_result(
    file: Path,
    study: "Study",
    analysis: "Analysis",
    result: "Segmentation",
    search: "Search | None",
    each_k: dict[int, "Likelihood"],
    as_json: bool,
) -> None:
    from commensura.clustering.explaining.likelihood import likelihood_of
    from commensura.clustering.explaining.names import segment_names
    from commensura.clustering.explaining.result_notes import (
        held_out,
        purpose_figures,
        reading_notes,
        remarks_on,
        shares_with_groups,
    )
    from commensura.clustering.explaining.weighting import weighting_figures, weighting_sentence
    from commensura.clustering.methods import METHODS
    from commensura.clustering.results.aims import outcome_heading
    from commensura.clustering.scaling.scalers import SCALERS

    table, recipe, objective = result.space.table, result.recipe, result.partition.objective
    notes = [*transactions_notes(table, file), *map(worded, reading_notes(result))]
    notes += map(worded, remarks_on(study, analysis, result))
    notes += map(worded, search.notes if search else [])
    weighting = weighting_figures(result)
    if weighting:
        notes.insert(0, weighting_sentence(result))
        weighting["weighted_shares"] = list(result.weighted_shares.values())
    names, purpose = (
        segment_names(study, analysis, result),
        purpose_figures(study, analysis, result),
    )
    explained, likelihood = held_out(study, result), likelihood_of(result)
    shares = shares_with_groups(result)
    weights = {name: recipe.weight_of(name) for name in shares}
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
                "shares": shares,
                "notes": notes,
            }
            | ({"explained": asdict(explained)} if explained else {})
            | weighting
            | purpose
            | (asdict(likelihood) if likelihood else {})
            | ({"each_k": [{"k": k, **asdict(each_k[k])} for k in each_k]} if each_k else {})
            | (
                {"learning": {"used": bool(search.found.weights), **search.shares}}
                if search
                else {}
            )
        )
        return
    print_line(
        f"{counted(table.rows, 'row')} in {counted(len(result.sizes), 'segment')}, "
        f"by {METHODS[recipe.method].label} in {SCALERS[recipe.scaler].label}, "
        f"objective {amount(objective, 7)}"
    )
    columns = {
        "Segment": list(map(str, result.sizes)),
        "Size": [f"{size:,}" for size in result.sizes.values()],
        "Weighted share" if weighting else "Share": [
            percent(share, 1) for share in result.weighted_shares.values()
        ],
    }
    if value := purpose.get("value"):
        columns[f"Of {table[value['column']].shown}"] = [
            percent(share, 1) for share in value["shares"]
        ]
    if outcome := purpose.get("outcome"):
        column = table[outcome["column"]]
        written = partial(percent, decimals=1) if column.is_two_valued else column.text
        means = ["–" if mean is None else written(mean) for mean in outcome["means"]]
        columns[outcome_heading(column)] = means
    print_table([*columns, "Name"], zip(*columns.values(), names.values(), strict=True))
    print_table(
        ["Variable", "Weight", "Share of distance"],
        ([name, amount(weights[name]), percent(share, 1)] for name, share in shares.items()),
    )
    if likelihoods := each_k or ({recipe.k: likelihood} if likelihood else {}):
        print_table(
            ["k", "Log-likelihood", "BIC"],
            (
                [str(k), f"{each.log_likelihood:,.3f}", f"{each.bic:,.3f}"]
                for k, each in likelihoods.items()
            ),
        )
    print_notes(notes)
