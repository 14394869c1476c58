"""Turns a place in a lesson into the page's state, its result and its words."""

from dataclasses import replace
from functools import lru_cache

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.comparison import Comparison, compare
from commensura.clustering.results.source import Source
from commensura.clustering.results.study import Study
from commensura.page_state.lessons.choices import Choices
from commensura.page_state.lessons.definition import Lesson, Step
from commensura.page_state.lessons.facts import Facts
from commensura.page_state.lessons.finding import NO_SUCH_LESSON, lesson_named
from commensura.page_state.state import Edit, LessonPlace, PageState

TABLE_PREFIX = "lesson-"
# Steps are remembered by their lesson's name, so a name must never come to mean another lesson.
KEPT_STEPS = 256


def step_at(place: LessonPlace) -> Step:
    steps = lesson_named(place.name).steps
    if place.step >= len(steps):
        raise InputError(NO_SUCH_LESSON)
    return steps[place.step]


def shown_step(place: LessonPlace) -> Step | None:
    """The step whose picture is up. A question is asked over the one before."""
    if place.revealed:
        return step_at(place)
    return step_at(place.but(step=place.step - 1)) if place.step else None


@lru_cache(2 * KEPT_STEPS)
def state_at(name: str, step: int, revealed: bool) -> PageState:
    place = LessonPlace(name=name, step=step, revealed=revealed)
    this, lesson = step_at(place), lesson_named(name)
    if this.analysis:
        return _standing_alone(lesson, this.analysis, place)
    if step == 0 or (this.view and this.baseline == this.recipe):
        # Nothing is coloured until the room has guessed.
        recipe = this.recipe if revealed else this.recipe.but(k=1)
        analysis = Analysis(recipe=recipe, baseline=recipe)
    else:
        last = state_at(name, step - 1, True)
        if not revealed:
            return last.but(lesson=place.but(turn=lesson.steps[step - 1].turns))
        analysis = last.analysis.but(recipe=this.recipe)
        if this.baseline != last.analysis.baseline:
            numbers = last.study_of(lesson.source).compare(last.analysis).now.numbers
            is_fresh = this.baseline == this.recipe
            analysis = analysis.but(
                baseline=this.baseline or last.recipe, numbers=() if is_fresh else numbers
            )
    return PageState(
        analysis=analysis, view=this.view or lesson.view, lesson=place.but(turn=this.turns)
    )


def _standing_alone(lesson: Lesson, analysis: Analysis, place: LessonPlace) -> PageState:
    if not place.revealed:
        before = analysis.baseline
        if before == analysis.recipe:
            before, analysis = before.but(k=1 + len(before.aside)), analysis.but(numbers=())
        analysis = analysis.but(recipe=before, baseline=before)
    result = lesson.source.study(analysis.reading).segment(analysis.recipe)
    view = (step_at(place).view or lesson.view).following(result, dragging=False)
    return PageState(analysis=analysis, view=view, lesson=place)


def facts_of(study: Study, state: PageState) -> Facts:
    """The usual result, or k-means part of the way where the step is about that."""
    comparison, place = study.compare(state.analysis), state.lesson
    step = shown_step(place) if place else None
    if not (
        place
        and step
        and len(step.start) == state.recipe.k
        and state.recipe.method == "kmeans"
        and not state.recipe.aside
    ):
        return Facts(study, comparison)
    from commensura.clustering.methods.kmeans.lloyd import turns_from

    now = comparison.now
    turns = turns_from(now.space.coordinates, now.weights, step.start)
    # Numbered by where the run ends, so that no colour changes on the way.
    ending = compare(comparison.baseline, replace(now, partition=turns[-1])).now
    turn = len(turns) - 1 if place.turn is None else min(place.turn, len(turns) - 1)
    shown = Comparison.of(comparison.baseline, replace(ending, partition=turns[turn]))
    return Facts(study, shown, len(turns) // 2, turn)


def _own_facts(name: str, step: int) -> Facts:
    state = state_at(name, step, True)
    return facts_of(state.study_of(lesson_named(name).source), state)


@lru_cache(KEPT_STEPS)
def words_of(name: str, step: int) -> tuple[str, str]:
    """The question and the answer, for the step's own recipe."""
    facts, this = _own_facts(name, step), lesson_named(name).steps[step]
    ask, tell = (each if isinstance(each, str) else each(facts) for each in (this.ask, this.tell))
    return ask, tell


@lru_cache(KEPT_STEPS)
def choices_of(name: str, step: int) -> Choices:
    choices = step_at(LessonPlace(name=name, step=step)).choices
    return choices if isinstance(choices, Choices) else choices(_own_facts(name, step))


def go(source: Source, state: PageState, edit: Edit) -> PageState:
    """`next`, `back`, `end`, `again` for this step's own settings, or one `turn` of k-means."""
    if not (place := state.lesson):
        return state
    if edit.value == "turn":
        facts = facts_of(state.study_of(source), state)
        return state.but(lesson=place.but(turn=0 if facts.is_last_turn else facts.turn + 1))
    step_at(place)
    beat = 2 * place.step + place.revealed + {"next": 1, "back": -1}.get(str(edit.value), 0)
    last = 2 * len(lesson_named(place.name).steps) - 1
    beat = last if edit.value == "end" else min(max(beat, 0), last)
    return state_at(place.name, beat // 2, bool(beat % 2))
