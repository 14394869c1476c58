"""What the page asks about, and the one result that all panels read to answer it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dash import Input
from dash.exceptions import PreventUpdate
from pydantic import Field

from clustering.comparison import Comparison
from clustering.editing.state import PageState
from clustering.frozen import Frozen
from clustering.lessons.definition import Step
from clustering.lessons.facts import Facts
from clustering.lessons.playing import facts_of, shown_step, step_at
from clustering.reading.options import Reading
from clustering.segmentation import Segmentation
from clustering.source import Source
from clustering.study import Study
from clustering.table import Table
from clustering.views.pictures import Picture, pictures_of, stretched
from server.shelf import GoneError, current_shelf

Json = dict[str, Any]

# Set by the browser to the table's key and reading, for the callbacks that lay out its columns.
TABLE_OPENED = Input("table-opened", "data")


class Extras(Frozen):
    """What some cards depend on beside the state. It is neither undone nor saved."""

    picked: int | None = None  # the row of the customer who is singled out
    # The keys of attachments.
    model: str = ""
    later: str = ""
    earlier: str = ""
    # The sheets of those two files, where the user chose one.
    laterSheet: str = ""
    earlierSheet: str = ""
    dialect: str = "duckdb"
    sqlTable: str = "customers"
    plan: Json = Field(default_factory=dict)  # what was chosen in the form for transactions


@dataclass(frozen=True)
class Scene:
    key: str
    source: Source
    state: PageState
    earlier: PageState | None = None  # before this edit
    held: frozenset[str] = field(default_factory=frozenset)  # keys of arrays the browser has
    extras: Extras = field(default_factory=Extras)

    @cached_property
    def study(self) -> Study:
        return self.state.study_of(self.source)

    @property
    def is_shipped(self) -> bool:
        return current_shelf().shipped(self.key) is not None

    @cached_property
    def facts(self) -> Facts:
        return facts_of(self.study, self.state)

    @property
    def comparison(self) -> Comparison:
        return self.facts.comparison

    @property
    def now(self) -> Segmentation:
        return self.comparison.now

    @property
    def step(self) -> Step | None:
        """The lesson step whose picture is up."""
        return shown_step(self.state.lesson) if self.state.lesson else None

    @cached_property
    def pictures(self) -> list[Picture]:
        pictures = pictures_of(self.comparison, self.state.view, self.study.drawn)
        place = self.state.lesson
        # The first question is asked over the same chart that its answer uses.
        if place and (self.step or step_at(place)).stretched and self.state.view.mode == "two":
            return [stretched(picture, self.study.drawn) for picture in pictures]
        return pictures


class Question(Frozen):
    table: str
    state: PageState
    extras: Extras = Extras()

    def scene(self) -> Scene:
        return Scene(self.table, current_shelf().get(self.table), self.state, extras=self.extras)


def opened_table(opened: Json) -> Table:
    try:
        return current_shelf().get(opened["table"]).study(Reading.checked(opened["reading"])).table
    except GoneError:
        raise PreventUpdate from None
