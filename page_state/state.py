"""The page's state, and one change that a user asks of it."""

from operator import not_
from typing import Any

from pydantic import Field

from commensura.clustering.base.frozen import Frozen
from commensura.clustering.choosing.examples import Judgement
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.source import Source
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.numbers import typed_number
from commensura.clustering.tables.reading.options import Reading
from commensura.page_state.views.opening import first_view
from commensura.page_state.views.view import View


class LessonPlace(Frozen):
    name: str
    step: int = Field(default=0, ge=0)
    revealed: bool = False
    turn: int | None = Field(default=None, ge=0)  # half-rounds of k-means; None is all


class EarlierWork(Frozen):
    """Work on other columns of the same file, such as another sheet's."""

    columns: tuple[str, ...]
    analysis: Analysis


class Examples(Frozen):
    """The user's judgements of which customers are alike."""

    reading: Reading  # of the table whose rows they name
    judgements: tuple[Judgement, ...] = ()
    # The sliders' weights before the judgements moved them, and after.
    start: tuple[tuple[str, float], ...] = ()
    agreed: tuple[tuple[str, float], ...] = ()
    skipped: int = Field(default=0, ge=0)  # questions, since the last answer


class PageState(Frozen):
    analysis: Analysis
    view: View
    lesson: LessonPlace | None = None
    earlier: tuple[EarlierWork, ...] = Field(default=(), exclude_if=not_)  # newest first
    examples: Examples | None = Field(default=None, exclude_if=not_)

    @property
    def recipe(self) -> Recipe:
        return self.analysis.recipe

    def study_of(self, source: Source) -> Study:
        return source.study(self.analysis.reading)

    def with_recipe(self, recipe: Recipe) -> "PageState":
        return self.but(analysis=self.analysis.but(recipe=recipe))

    def with_variable(self, column: str, **changes: Any) -> "PageState":
        return self.with_recipe(self.recipe.with_variable(column, **changes))

    def with_view(self, **changes: Any) -> "PageState":
        return self.but(view=self.view.but(**changes))


class Edit(Frozen):
    kind: str
    column: str = ""
    setting: str = ""  # which one, for the kinds of edit that cover several
    value: bool | float | str | tuple[str, ...] = ""

    @property
    def number(self) -> float:
        """As a control sends it. Text is read as a user types it."""
        return self.value if isinstance(self.value, float) else typed_number(str(self.value))

    @property
    def values(self) -> tuple[str, ...]:
        return self.value if isinstance(self.value, tuple) else ()


def first_state(source: Source, reading: Reading | None = None) -> PageState:
    reading = reading or source.first_reading
    recipe = source.study(reading).default_recipe()
    return state_of(source, Analysis(reading=reading, recipe=recipe, baseline=recipe))


def state_of(source: Source, analysis: Analysis) -> PageState:
    return PageState(
        analysis=analysis, view=first_view(source.study(analysis.reading).segment(analysis.recipe))
    )
