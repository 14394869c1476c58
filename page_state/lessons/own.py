"""A teacher's own lesson, as its file holds it. docs/own-lessons.md describes the format."""

from operator import not_
from typing import Annotated, Self

from pydantic import Field, model_validator

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.base.limits import LONGEST_NAME
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.stored import stored_fields, stored_text
from commensura.clustering.results.source import Source
from commensura.page_state.lessons.choices import Choices
from commensura.page_state.lessons.definition import Lesson, Step
from commensura.page_state.views.view import View

MOST_STEPS, MOST_CHOICES = 30, 6
LONGEST_QUESTION, LONGEST_CHOICE, LONGEST_ANSWER = 240, 60, 600
UNTITLED = "My lesson"


class OwnStep(Frozen):
    """The question is asked over the baseline, and Reveal shows the recipe beside it."""

    ask: str = Field(default="", max_length=LONGEST_QUESTION)
    choices: tuple[Annotated[str, Field(min_length=1, max_length=LONGEST_CHOICE)], ...] = Field(
        default=(), max_length=MOST_CHOICES
    )
    right: int | None = Field(default=None, ge=0)  # its place among the choices
    tell: str = Field(default="", max_length=LONGEST_ANSWER)
    analysis: Analysis
    view: View

    @model_validator(mode="after")
    def _has_its_right_choice(self) -> Self:
        if self.right is not None and self.right >= len(self.choices):
            raise InputError("A step’s right answer must be one of its choices.")
        return self


class OwnLesson(Frozen):
    title: str = Field(default="", max_length=LONGEST_NAME)
    table: str = Field(max_length=300)  # its name
    digest: str = Field(max_length=64)
    shipped: str = Field(default="", max_length=LONGEST_NAME, exclude_if=not_)  # that table's key
    steps: tuple[OwnStep, ...] = Field(default=(), max_length=MOST_STEPS)
    rows: str = Field(default="", exclude_if=not_)  # the table's file, in Base64

    def check_finished(self) -> None:
        if not self.steps:
            raise InputError("This lesson has no step yet. Set up a picture, and add it.")
        for number, step in enumerate(self.steps, 1):
            if not step.ask.strip():
                raise InputError(f"Step {number} needs a question.")
            if len(step.choices) == 1:
                raise InputError(f"Step {number} has one choice. Give it two or more, or none.")

    def on(self, source: Source, is_private: bool) -> Lesson:
        """Refuses a table that cannot give one of the pictures."""
        self.check_finished()
        for step in self.steps:
            source.study(step.analysis.reading).compare(step.analysis)
        steps = tuple(
            Step(
                step.ask,
                step.tell,
                step.analysis.recipe,
                Choices(step.choices, step.right),
                view=step.view,
                analysis=step.analysis,
            )
            for step in self.steps
        )
        title, view = self.title or UNTITLED, self.steps[0].view
        return Lesson(title, "", source.name, source, view, steps, is_private=is_private)


def lesson_text(lesson: OwnLesson) -> str:
    return stored_text("lesson", lesson)


def parse_lesson(text: str | bytes) -> OwnLesson:
    return OwnLesson.checked(stored_fields("lesson", text))
