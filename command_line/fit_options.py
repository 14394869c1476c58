"""The options that make a recipe, for every command that clusters."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import listed
from commensura.command_line.output import print_line
from commensura.command_line.reading import (
    Command,
    by_column,
    items_of,
    overruled,
    reading_options,
    worded,
)

if TYPE_CHECKING:
    from commensura.clustering.base.jobs import Progress
    from commensura.clustering.choosing.learned import Search
    from commensura.clustering.recipes.analysis import Analysis
    from commensura.clustering.results.choices import Choices
    from commensura.clustering.results.study import Study
    from commensura.clustering.tables.reading.options import Reading

_OPTIONS = (
    click.option("--recipe", type=click.Path(path_type=Path), help="A recipe saved from the page."),
    click.option("--derive", multiple=True, metavar="NAME=FORMULA", help="Make a new column."),
    click.option("--where", multiple=True, metavar="CONDITION", help="Use only these rows."),
    click.option("--drop-repeats", is_flag=True, help="Leave out rows that repeat another."),
    click.option("--case-weight", metavar="COLUMN", help="How many people each row stands for."),
    click.option("--missing", multiple=True, metavar="COLUMN=A,B", help="Codes for no answer."),
    click.option("--label", multiple=True, metavar="COLUMN=TEXT", help="What to call a column."),
    click.option("--unit", multiple=True, metavar="COLUMN=UNIT", help="Such as £ or years."),
    click.option("--use", multiple=True, metavar="COLUMN", help="Use only these columns."),
    click.option("--weight", multiple=True, metavar="COLUMN=W", help="Also switches it on."),
    click.option("--group", multiple=True, metavar="NAME=A,B,C", help="One weight for several."),
    click.option("--centre", multiple=True, metavar="GROUP", help="Less each row’s own mean."),
    click.option("--scale", multiple=True, metavar="NAME=A,-B,C", help="A mean; - reverses."),
    click.option("--find-scales", is_flag=True, help="Make the scales that inspect lists."),
    click.option("--log", multiple=True, metavar="COLUMN", help="Take its logarithm."),
    click.option("--outliers", multiple=True, metavar="COLUMN=HOW", help="keep, cap or exclude."),
    click.option("--same-unit", multiple=True, metavar="COLUMN,...", help="They share one scale."),
    click.option("--scaler", metavar="NAME", help="zscore, none, range, mad, iqr, max, sum, rank."),
    click.option(
        "--method",
        metavar="NAME",
        help="kmeans, kmedoids, ward, complete, average, single, bisecting, mixture, latent, som "
        "or tree.",
    ),
    click.option("--target", metavar="COLUMN", help="The outcome that a tree aims at."),
    click.option("--outcome", metavar="COLUMN", help="What the segments should tell apart."),
    click.option("--value", metavar="COLUMN", help="What adds up, such as spend."),
    click.option("--learn-weights", is_flag=True, help="Find the weights that suit --outcome."),
    click.option("-k", type=int, help="How many segments. Default: 4, or less for a tiny table."),
    click.option("--seed", type=int, help="Default: 0."),
)


def fit_options(command: Command) -> Command:
    command = reading_options(command)
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def study_and_analysis(file: Path, options: dict[str, Any]) -> tuple["Study", "Analysis"]:
    """For a command whose result has no place for what a search for weights found."""
    study, analysis, search = with_search(file, options)
    for note in search.notes if search else []:
        print_line(worded(note), err=True)
    return study, analysis


def with_search(
    file: Path, options: dict[str, Any], show: Callable[["Progress"], None] = lambda now: None
) -> tuple["Study", "Analysis", "Search | None"]:
    if not options["learn_weights"]:
        return *_as_given(file, options), None
    from commensura.clustering.choosing.learned import with_learned_weights

    if not (options["outcome"] or options["recipe"] or options["target"]):
        raise InputError("--learn-weights needs --outcome, the column to tell apart.")
    study, analysis = _as_given(file, options)
    return study, *with_learned_weights(study, analysis, bool(options["recipe"]), show)


def _as_given(file: Path, options: dict[str, Any]) -> tuple["Study", "Analysis"]:
    """Flags override a recipe. Its baseline stays, so segments are numbered as on the page."""
    from commensura.clustering.explaining.response_style import ResponseStyle, styled_analysis
    from commensura.clustering.recipes.recipe_file import parse_recipe
    from commensura.clustering.tables.reading.asked import check_orders
    from commensura.clustering.tables.reading.files import AUTOMATIC, bytes_of, read_file

    saved = parse_recipe(bytes_of(options["recipe"])) if options["recipe"] else None
    reading = _prepared(overruled(saved.reading if saved else AUTOMATIC, options), options)
    table = read_file(file, reading)
    check_orders(table, by_column("order", options["order"]) | by_column("kind", options["kind"]))
    choices = _choices(options)
    scales = {name: items_of(keys) for name, keys in _by_first("scale", options).items()}
    style = ResponseStyle(scales, options["find_scales"], options["centre"])
    study, analysis = styled_analysis(table, saved, choices, style)
    if idle := choices.idle_in(analysis.recipe):
        print_line(f"Not in use, so not treated: {listed(idle)}. Add --weight COLUMN=1.", err=True)
    if unused := _unused_columns(study, analysis, list(_by_first("derive", options))):
        print_line(f"Made, but not in use: {listed(unused)}. Add --weight COLUMN=1.", err=True)
    return study, analysis


def _by_first(option: str, options: dict[str, Any]) -> dict[str, str]:
    """Split at the first =, since a formula or a label can hold more."""
    for given in options[option]:
        if "=" not in given.lstrip("= "):
            raise InputError(f"--{option} takes NAME=VALUE, and was given “{given}”.")
    parts = (given.partition("=") for given in options[option])
    return {name.strip(): value.strip() for name, _, value in parts}


def _prepared(reading: "Reading", options: dict[str, Any]) -> "Reading":
    for name, formula in _by_first("derive", options).items():
        reading = reading.with_derived(name, formula)
    for condition in options["where"]:
        reading = reading.with_filter(condition)
    for column, codes in by_column("missing", options["missing"]).items():
        reading = reading.with_column(column, missing=items_of(codes))
    for setting in ("label", "unit"):
        for column, text in _by_first(setting, options).items():
            reading = reading.with_column(column, **{setting: text})
    if options["case_weight"] is not None:
        reading = reading.but(case_weight=options["case_weight"].strip())
    return reading.but(drop_repeats=reading.drop_repeats or options["drop_repeats"])


def _unused_columns(study: "Study", analysis: "Analysis", derived: list[str]) -> list[str]:
    used = {*analysis.recipe.weights, analysis.recipe.outcome, analysis.outcome, analysis.value}
    used |= {source for name in filter(None, used) for source in study.table.sources_of(name)}
    return [name for name in derived if name not in used]


def _choices(options: dict[str, Any]) -> "Choices":
    from commensura.clustering.results.choices import Choices

    roles, groups = by_column("role", options["role"]), by_column("group", options["group"])
    return Choices(
        switches={name: role == "cluster" for name, role in roles.items()},
        weights=by_column("weight", options["weight"]),
        groups={name: items_of(members) for name, members in groups.items()},
        outliers=by_column("outliers", options["outliers"]),
        same_unit=list(map(items_of, options["same_unit"])),
        **{
            name: options[name]
            for name in (
                "use",
                "log",
                "scaler",
                "method",
                "target",
                "k",
                "seed",
                "outcome",
                "value",
            )
        },
    )
