from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commensura.clustering.base.wording import percent
from commensura.command_line.fit_options import fit_options, study_and_analysis
from commensura.command_line.output import (
    check_destination,
    print_json,
    print_line,
    print_notes,
    print_table,
    write_whole,
)

if TYPE_CHECKING:
    from commensura.clustering.choosing.candidates import Entry, Survey


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--no-suggestions", is_flag=True, help="Only the shelf in the recipe file.")
@click.option(
    "--save-shelf", type=click.Path(path_type=Path), help="A recipe file with the candidates."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@fit_options
def compare(
    file: Path, no_suggestions: bool, save_shelf: Path | None, as_json: bool, **options: Any
) -> None:
    """Suggest segmentations of FILE that really differ, beside any that a recipe has kept."""
    from commensura.command_line.progress import progress

    if save_shelf:
        check_destination(save_shelf, [file, options["recipe"]], "--save-shelf")
    with progress(f"Segmenting {file.name}") as report:
        from commensura.clustering.choosing.candidates import (
            candidate_figures,
            notes_on,
            surveyed,
        )
        from commensura.clustering.recipes.recipe_file import recipe_text

        study, analysis = study_and_analysis(file, options)
        survey = surveyed(study, analysis, not no_suggestions, as_json, report)
    if save_shelf:
        write_whole({save_shelf: [recipe_text(survey.analysis).encode()]})
    if as_json:
        print_json(candidate_figures(study, survey))
    else:
        _print_shelf(survey)
        print_notes(notes_on(study, survey))


def _print_shelf(survey: "Survey") -> None:
    for name, reason in survey.reasons.items():
        print_line(f"Look at “{name}”. {reason}")
    headings = ["Candidate", "Smallest", "Holds to", "Stability", "Rules find"]
    if survey.analysis.outcome:
        headings.append("Explains")
    print_table([*headings, ""], filter(None, map(_row, survey.ranked)))


def _row(entry: "Entry") -> list[str]:
    from commensura.clustering.robustness.verdict import holds_text

    look, tests = entry.look, entry.tests
    if not (look and tests):
        return []
    return [
        entry.candidate.name,
        percent(look.smallest),
        holds_text(entry.holds_to),
        "–" if tests.stability is None else f"{tests.stability:.2f}",
        percent(tests.rules),
        *([] if entry.explained is None else [percent(max(0, entry.explained), 1)]),
        look.splits_by,
    ]
