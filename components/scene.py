"""What the page asks about, and the one result that all panels read to answer it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dash import Input
from dash.exceptions import PreventUpdate

from clustering.comparison import Comparison
from clustering.edits import PageState
from clustering.frozen import Frozen
from clustering.study import Study
from clustering.table import Table
from clustering.views.pictures import Picture, pictures_of
from server.shelf import GoneError, current_shelf

Json = dict[str, Any]

# Set by the browser to the table's key, for the callbacks that lay out its columns.
TABLE_OPENED = Input("table-key", "data")


@dataclass(frozen=True)
class Scene:
    study: Study
    state: PageState
    earlier: PageState | None = None  # before this edit
    held: frozenset[str] = field(default_factory=frozenset)  # keys of arrays the browser has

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


def opened_table(key: str | None) -> Table:
    try:
        return current_shelf().get(key or "").table
    except GoneError:
        raise PreventUpdate from None
