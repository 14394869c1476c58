from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from clustering.errors import InputError
from clustering.wording import amount, counted, percent
from command_line.output import print_json, print_line, print_notes, print_table

if TYPE_CHECKING:
    from clustering.recipe import Recipe
    from clustering.segmentation import Segmentation
    from clustering.study import Study


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--use", multiple=True, metavar="COLUMN", help="Use only these. Repeatable.")
@click.option(
    "--weight", multiple=True, metavar="COLUMN=W", help="Also switches it on. Repeatable."
)
@click.option("--log", multiple=True, metavar="COLUMN", help="Take its logarithm. Repeatable.")
@click.option("--scaler", metavar="NAME", help="zscore, none, range, mad, iqr, max, sum or rank.")
@click.option("--method", metavar="NAME", help="kmeans.")
@click.option("-k", type=int, help="The number of segments. Default: 4, or less for a tiny table.")
@click.option("--seed", type=int, help="Default: 0.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def fit(file: Path, as_json: bool, **choices: Any) -> None:
    """Segment FILE, exactly as the dashboard would."""
    from command_line.progress import progress

    with progress(f"Segmenting {file.name}"):
        from clustering.reading.files import read_file
        from clustering.study import Study

        study = Study(read_file(file))
        result = study.segment(_recipe(study, **choices))
    _report(result, as_json)


def _recipe(
    study: "Study",
    use: tuple[str, ...],
    weight: tuple[str, ...],
    log: tuple[str, ...],
    **plain: Any,
) -> "Recipe":
    weights = dict(map(_column_and_weight, weight))
    for name in (*use, *weights, *log):
        study.table[name]
    names = use or [column.name for column in study.table.columns if column.role == "cluster"]
    wanted = [name for name in dict.fromkeys([*names, *weights]) if weights.get(name) != 0]
    if names and not wanted:
        raise InputError("Every weight is 0. At least one variable must stay on.")
    recipe = study.default_recipe(wanted)
    for name in weights.keys() & wanted:
        recipe = recipe.with_variable(name, weight=weights[name])
    for name in log:
        recipe = recipe.with_variable(name, log=True)
    return recipe.but(**{name: value for name, value in plain.items() if value is not None})


def _column_and_weight(option: str) -> tuple[str, float]:
    from clustering.reading.numbers import typed_number

    column, _, weight = option.rpartition("=")
    if not column:
        raise InputError(f"--weight takes COLUMN=W, such as Income=2, and was given “{option}”.")
    return column, typed_number(weight)


def _report(result: "Segmentation", as_json: bool) -> None:
    from clustering.advice import advise

    table, recipe, objective = result.space.table, result.recipe, result.partition.objective
    notes = [note.text for note in table.notes if note.doubtful]
    notes += [advice.text for advice in advise(result)]
    weights = {name: recipe.variable(name).weight for name in result.shares}
    if as_json:
        print_json(
            {
                "rows": table.rows,
                "sizes": list(result.sizes.values()),
                "segments": list(result.sizes),
                "unassigned": result.unassigned,
                "objective": objective,
                "tied": result.partition.tied,
                "weights": weights,
                "shares": result.shares,
                "notes": notes,
            }
        )
        return
    print_line(
        f"{counted(table.rows, 'row')} in {counted(len(result.sizes), 'segment')}, "
        f"scaler {recipe.scaler}, objective {amount(objective, 7)}"
    )
    print_table(
        ["Segment", "Size", "Share"],
        ([str(n), f"{size:,}", percent(size / table.rows, 1)] for n, size in result.sizes.items()),
    )
    print_table(
        ["Variable", "Weight", "Share of distance"],
        ([name, amount(weights[name]), percent(share, 1)] for name, share in result.shares.items()),
    )
    print_notes(notes)
