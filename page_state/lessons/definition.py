"""What a lesson is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.recipe import Recipe, Variable
from commensura.clustering.results.source import Source
from commensura.page_state.lessons.choices import NO_CHOICES, Choices
from commensura.page_state.lessons.facts import Facts
from commensura.page_state.lessons.figures import Figure
from commensura.page_state.views.view import View

# Plain text, or a function of the step's own result, so that no number need be typed by hand.
Words = str | Callable[[Facts], str]


@dataclass(frozen=True)
class Step:
    """A question over the last step's picture, then a recipe that answers it."""

    ask: Words
    tell: Words
    recipe: Recipe
    choices: Choices | Callable[[Facts], Choices] = NO_CHOICES
    baseline: Recipe | None = None  # the last step's recipe, unless given
    view: View | None = None  # the lesson's, unless given
    figure: Callable[[Facts], Figure] | None = None
    links: tuple[str, ...] = ()  # distances to draw, such as "AB"
    rings: bool = True  # around movers. So many can move that they hide the new shapes.
    marks_nearest: bool = False
    stretched: bool = False  # each axis fills the plot, as most charting tools draw them
    # To watch k-means work: the rows that its centres start on, and the half-rounds to show.
    start: tuple[int, ...] = ()
    turns: int | None = None  # None: until it stops
    # For a step that stands alone: it is asked over this baseline, and not the last step's picture.
    analysis: Analysis | None = None


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    summary: str
    data_name: str  # says where the data is from, or that it is synthetic
    data: Callable[[], pd.DataFrame] | Source
    view: View
    steps: tuple[Step, ...]
    noun: str = "customer"  # what one row is
    is_private: bool = False  # its table is a file that the teacher has not chosen to share
    priced: str = ""  # the variable whose rate a room can be asked for

    @cached_property
    def source(self) -> Source:
        if isinstance(self.data, Source):
            return self.data
        return Source(self.data().to_csv(index=False).encode(), self.data_name)


def recipe_on(*columns: str, scaler: str = "zscore", k: int) -> Recipe:
    return Recipe(
        variables=tuple(Variable(column=name, on=True) for name in columns), scaler=scaler, k=k
    )


def axes(x: str, y: str) -> View:
    return View(x=x, y=y, chosen=True)
