"""The options of `fit` that make a report, a deck or a typing tool."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import percent
from commensura.command_line.output import chunks_for, print_line

if TYPE_CHECKING:
    from commensura.clustering.base.jobs import Waiter
    from commensura.clustering.exporting.typing_search import TypingRules
    from commensura.clustering.recipes.analysis import Analysis
    from commensura.clustering.results.study import Study

PATH = click.Path(path_type=Path)
OPTIONS = (
    click.option("--report", type=PATH, help="Write a printable HTML report."),
    click.option("--deck", type=PATH, help="Write a PowerPoint deck (.pptx)."),
    click.option("--title", help="For the report, the deck and the typing tool."),
    click.option("--words", help="Your own opening words, for the report and the deck."),
    click.option(
        "--typing-tool", type=PATH, help="Write an .xlsx that gives a segment from a few answers."
    ),
    click.option(
        "--questions",
        type=click.IntRange(min=1),
        help="How many the typing tool asks. By default, the fewest that place most customers.",
    ),
)


def deliverable_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(OPTIONS):
        command = option(command)
    return command


@dataclass(frozen=True)
class Deliverables:
    report: Path | None
    deck: Path | None
    title: str | None
    words: str | None
    typing_tool: Path | None
    questions: int | None

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> "Deliverables":
        asked = cls(*(options.pop(each.name) for each in fields(cls)))
        if asked.questions and not asked.typing_tool:
            raise InputError("--questions is for a typing tool. Add --typing-tool FILE.")
        for option, ending in (("--deck", ".pptx"), ("--typing-tool", ".xlsx")):
            if (path := asked.paths[option]) and path.suffix.lower() != ending:
                raise InputError(f"Give {option} a file name that ends in {ending}.")
        return asked

    @property
    def paths(self) -> dict[str, Path | None]:
        return {"--report": self.report, "--deck": self.deck, "--typing-tool": self.typing_tool}

    def files(
        self, study: "Study", analysis: "Analysis", wait_for: "Waiter"
    ) -> dict[Path, Iterable[bytes]]:
        """Each library is loaded only if its file is asked for."""
        from commensura.clustering.exporting.opening import with_opening

        analysis = with_opening(analysis, self.title, self.words)
        files: dict[Path, Iterable[bytes]] = {}
        if self.typing_tool:
            from commensura.clustering.exporting.typing_search import typing_job
            from commensura.clustering.exporting.typing_tool import typing_tool_xlsx

            rules = wait_for(typing_job(study, study.compare(analysis).now))
            rule = rules.asking(self.questions)
            files[self.typing_tool] = [typing_tool_xlsx(study, analysis, rule)]
            _print_accuracy(rules, self.questions)
        if self.report:
            from commensura.clustering.exporting.report import report_html

            files[self.report] = [report_html(study, analysis, wait_for).encode()]
        if self.deck:
            from commensura.clustering.exporting.deck import deck_pptx

            files[self.deck] = [deck_pptx(study, analysis, wait_for)]
        return files


def rows_file(
    path: Path, study: "Study", analysis: "Analysis", in_full: bool, wait_for: "Waiter"
) -> Iterable[bytes]:
    """A workbook also has the segments, the profile and the choices."""
    from commensura.clustering.exporting.segmented import sheet_of

    if path.suffix.lower() != ".xlsx":
        return chunks_for(path, [sheet_of(study, analysis, in_full)])
    from commensura.clustering.exporting.workbook import segments_xlsx

    return segments_xlsx(study, analysis, wait_for, in_full)


def _print_accuracy(rules: "TypingRules", questions: int | None) -> None:
    from commensura.clustering.exporting.typing_search import accuracy_sentence

    rule = rules.asking(questions)
    asked = ", ".join(each.column.shown for each in rule.questions)
    others = ", ".join(f"{len(each.questions)}: {percent(each.accuracy)}" for each in rules.rules)
    print_line(f"The typing tool asks for {asked}. {accuracy_sentence(rule)}", err=True)
    print_line(f"Accuracy by --questions: {others}", err=True)
