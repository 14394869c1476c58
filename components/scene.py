"""What the page asks about, and the one result that all panels read to answer it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dash import Input
from dash.exceptions import PreventUpdate

from clustering.comparison import Comparison
from clustering.editing.state import PageState
from clustering.frozen import Frozen
from clustering.reading.options import Reading
from clustering.source import Source
from clustering.study import Study
from clustering.table import Table
from clustering.views.pictures import Picture, pictures_of
from server.shelf import GoneError, current_shelf

Json = dict[str, Any]

# Set by the browser to the table's key and reading, for the callbacks that lay out its columns.
TABLE_OPENED = Input("table-opened", "data")


@dataclass(frozen=True)
class Scene:
    source: Source
    state: PageState
    earlier: PageState | None = None  # before this edit
    held: frozenset[str] = field(default_factory=frozenset)  # keys of arrays the browser has

    @cached_property
    def study(self) -> Study:
        return self.state.study_of(self.source)

    @property
    def is_sample(self) -> bool:
        return self.source is current_shelf().sample

    @cached_property
    def comparison(self) -> Comparison:
        return self.study.compare(self.state.work)

    @cached_property
    def pictures(self) -> list[Picture]:
        return pictures_of(self.comparison, self.state.view, self.study.drawn)


class Question(Frozen):
    table: str
    state: PageState

    def scene(self) -> Scene:
        return Scene(current_shelf().get(self.table), self.state)


def opened_table(opened: Json) -> Table:
    try:
        return current_shelf().get(opened["table"]).study(Reading.checked(opened["reading"])).table
    except GoneError:
        raise PreventUpdate from None
