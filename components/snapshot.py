"""What the page asks about, and the one result that all panels read to answer it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from dash import Input
from dash.exceptions import PreventUpdate
from pydantic import Field

from commensura.clustering.base.frozen import Frozen
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.comparison import Comparison
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.source import Source
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.table import Table
from commensura.page_state.lessons.definition import Step
from commensura.page_state.lessons.facts import Facts
from commensura.page_state.lessons.playing import facts_of, shown_step, step_at
from commensura.page_state.state import PageState
from commensura.page_state.views.pictures import Picture, pictures_of, stretched
from commensura.server.store import SURVEY, GoneError, current_store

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
    profileShows: Literal["means", "index", "totals"] = "means"
    dialect: str = "duckdb"
    sqlTable: str = "customers"
    questions: int | None = None  # how many the typing tool asks, where the user chose
    plan: Json = Field(default_factory=dict)  # what was chosen in the form for transactions
    learnFrom: Recipe | None = None  # where the search for weights started
    suggestFrom: Recipe | None = None  # while suggestions for it are on their way
    shelfSeen: int = -1  # how many of the shelf's results the page has drawn


@dataclass(frozen=True)
class Snapshot:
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
        return current_store().shipped(self.key) is not None

    @property
    def takes_offers(self) -> bool:
        """The first sample and the lessons are left as they were designed."""
        return self.key == SURVEY or not self.is_shipped

    @cached_property
    def facts(self) -> Facts:
        return facts_of(self.study, self.state)

    @cached_property
    def comparison(self) -> Comparison:
        """A lesson can show k-means part of the way."""
        if self.state.lesson:
            return self.facts.comparison
        return self.study.compare(self.state.analysis)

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

    def snapshot(self) -> Snapshot:
        return Snapshot(self.table, current_store().get(self.table), self.state, extras=self.extras)


def opened_table(opened: Json) -> Table:
    try:
        return current_store().get(opened["table"]).study(Reading.checked(opened["reading"])).table
    except GoneError:
        raise PreventUpdate from None
