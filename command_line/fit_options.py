"""The options that make a recipe, for every command that clusters."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import listed, quoted
from commensura.command_line.output import print_line
from commensura.command_line.reading import Command, by_column, items_of, overruled, reading_options

if TYPE_CHECKING:
    from commensura.clustering.recipes.recipe import Analysis, Recipe
    from commensura.clustering.results.study import Study

_OPTIONS = (
    click.option("--recipe", type=click.Path(path_type=Path), help="A recipe saved from the page."),
    click.option("--use", multiple=True, metavar="COLUMN", help="Use only these columns."),
    click.option("--weight", multiple=True, metavar="COLUMN=W", help="Also switches it on."),
    click.option("--log", multiple=True, metavar="COLUMN", help="Take its logarithm."),
    click.option("--outliers", multiple=True, metavar="COLUMN=HOW", help="keep, cap or exclude."),
    click.option("--same-unit", multiple=True, metavar="COLUMN,...", help="They share one scale."),
    click.option("--scaler", metavar="NAME", help="zscore, none, range, mad, iqr, max, sum, rank."),
    click.option(
        "--method",
        metavar="NAME",
        help="kmeans, kmedoids, ward, complete, average, single, bisecting, mixture, som, tree.",
    ),
    click.option("--target", metavar="COLUMN", help="The outcome that a tree aims at."),
    click.option("-k", type=int, help="How many segments. Default: 4, or less for a tiny table."),
    click.option("--seed", type=int, help="Default: 0."),
)


def fit_options(command: Command) -> Command:
    command = reading_options(command)
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def study_and_analysis(file: Path, options: dict[str, Any]) -> tuple["Study", "Analysis"]:
    """Flags override a recipe. Its baseline stays, so segments are numbered as on the page."""
    from commensura.clustering.recipes.recipe import Analysis
    from commensura.clustering.recipes.recipe_file import parse_recipe
    from commensura.clustering.results.study import Study
    from commensura.clustering.tables.reading.files import AUTOMATIC, bytes_of, read_file
    from commensura.clustering.tables.reading.levels import unlisted

    saved = parse_recipe(bytes_of(options["recipe"])) if options["recipe"] else None
    reading = overruled(saved.reading if saved else AUTOMATIC, options)
    study = Study(read_file(file, reading))
    for name in by_column("order", options["order"]):
        if absent := unlisted(study.table[name].levels, reading.of(name).order):
            missing = listed(list(map(quoted, absent)))
            raise InputError(f"The order of {name} leaves out {missing}. List every level.")
    recipe = _recipe(study, saved.recipe if saved else None, options)
    analysis = saved or Analysis(recipe=recipe, baseline=recipe)
    return study, analysis.but(reading=reading, recipe=recipe)


def _recipe(study: "Study", saved: "Recipe | None", options: dict[str, Any]) -> "Recipe":
    from commensura.clustering.tables.reading.numbers import typed_number

    weights = {name: typed_number(w) for name, w in by_column("weight", options["weight"]).items()}
    changes: list[tuple[str, dict[str, Any]]] = [
        *((name, {"weight": weight}) for name, weight in weights.items() if weight),
        *((name, {"log": True}) for name in options["log"]),
        *(
            (name, {"outliers": how})
            for name, how in by_column("outliers", options["outliers"]).items()
        ),
        *((name, {"unit": group}) for group in options["same_unit"] for name in items_of(group)),
    ]
    study.table.require([*options["use"], *weights, *(name for name, _ in changes)])
    shared = [name for name, change in changes if "unit" in change]
    if len(set(shared)) < len(shared):
        raise InputError("A column can have one unit only. Put the groups in one --same-unit.")
    wanted = _columns_in_use(study, saved, weights, options)
    recipe = saved or study.default_recipe(wanted)
    for name in wanted:
        recipe = recipe.with_variable(name, on=True)
    for name in {variable.column for variable in recipe.in_use} - set(wanted):
        recipe = recipe.with_variable(name, on=False)
    for name, change in changes:
        recipe = recipe.with_variable(name, **change)
    if idle := sorted({name for name, _ in changes} - set(wanted)):
        print_line(f"Not in use, so not treated: {listed(idle)}. Add --weight COLUMN=1.", err=True)
    if target := options["target"]:
        if options["method"] not in (None, "tree"):
            raise InputError("Only a tree aims at an outcome. Drop --target, or use --method tree.")
        recipe = recipe.directed_at(study.table[target].name)
    plain = {name: options[name] for name in ("scaler", "method", "k", "seed")}
    return recipe.but(**{name: value for name, value in plain.items() if value is not None})


def _columns_in_use(
    study: "Study", saved: "Recipe | None", weights: dict[str, float], options: dict[str, Any]
) -> list[str]:
    usual = [each.column for each in saved.in_use] if saved else study.default_columns
    switched = {
        name: role == "cluster" for name, role in by_column("role", options["role"]).items()
    }
    if options["use"]:
        usual, switched = options["use"], {}
    on = dict.fromkeys(usual, True) | switched | {name: bool(w) for name, w in weights.items()}
    if usual and not any(on.values()):
        raise InputError("That leaves no variable. At least one must stay on.")
    return [name for name in on if on[name]]
