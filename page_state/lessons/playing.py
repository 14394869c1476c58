"""Turns a place in a lesson into the page's state, its result and its words."""

from dataclasses import replace
from functools import cache

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.comparison import Comparison, compare
from commensura.clustering.results.source import Source
from commensura.clustering.results.study import Study
from commensura.page_state.lessons.catalogue import LESSONS
from commensura.page_state.lessons.definition import Step
from commensura.page_state.lessons.facts import Facts
from commensura.page_state.state import Edit, LessonPlace, PageState

TABLE_PREFIX = "lesson-"


def step_at(place: LessonPlace) -> Step:
    if place.name not in LESSONS or place.step >= len(LESSONS[place.name].steps):
        raise InputError("There is no such lesson. The Learn tab lists them.")
    return LESSONS[place.name].steps[place.step]


def shown_step(place: LessonPlace) -> Step | None:
    """The step whose picture is up. A question is asked over the one before."""
    if place.revealed:
        return step_at(place)
    return step_at(place.but(step=place.step - 1)) if place.step else None


@cache
def state_at(name: str, step: int, revealed: bool) -> PageState:
    place = LessonPlace(name=name, step=step, revealed=revealed)
    this, lesson = step_at(place), LESSONS[name]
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


@cache
def words_of(name: str, step: int) -> tuple[str, str]:
    """The question and the answer, for the step's own recipe."""
    state, lesson = state_at(name, step, True), LESSONS[name]
    facts = facts_of(state.study_of(lesson.source), state)
    return lesson.steps[step].ask(facts), lesson.steps[step].tell(facts)


def go(source: Source, state: PageState, edit: Edit) -> PageState:
    """`next`, `back`, `again` for this step's own settings, or one `turn` of k-means."""
    if not (place := state.lesson):
        return state
    if edit.value == "turn":
        facts = facts_of(state.study_of(source), state)
        return state.but(lesson=place.but(turn=0 if facts.is_last_turn else facts.turn + 1))
    step_at(place)
    beat = 2 * place.step + place.revealed + {"next": 1, "back": -1}.get(str(edit.value), 0)
    beat = min(max(beat, 0), 2 * len(LESSONS[place.name].steps) - 1)
    return state_at(place.name, beat // 2, bool(beat % 2))
