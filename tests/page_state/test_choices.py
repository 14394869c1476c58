"""The choices under each lesson's question."""

from dataclasses import replace

import pytest

from commensura.page_state.lessons.catalogue import LESSONS, child
from commensura.page_state.lessons.choices import Choices, one_of
from commensura.page_state.lessons.playing import choices_of, facts_of, state_at

# What each step's answer says in words. None is a matter of opinion.
RIGHT = {
    "hand": ["A and B against C and D", "A and C against B and D", "A tie", "A tie"],
    "caviar": ["A, B and C against D", "No, to B", "C"],
    "child": [None, "B", "No"],
    "galaxy": ["Yes", "A line", "A ball", "No"],
    "flat": ["Left from right", "None", "A quarter or more"],
    "spender": ["No", "No", "Yes", "Yes"],
    "steps": ["To the nearest centre", "To the average of its points", "Yes, it stops", "No", "4"],
    "bank": ["No", None, "Yes", "In both"],
    "shapes": ["No", "No", "Yes", "None"],
    "question": ["Roughly", "Different groups", "Yes"],
    "nothing": ["No", "Not necessarily", "Far above one crowd"],
    "wine": ["No", "Make it better", None],
}


def all_choices(name):
    return [choices_of(name, step) for step in range(len(LESSONS[name].steps))]


@pytest.mark.parametrize("name", LESSONS)
def test_every_question_has_a_few_short_choices(name):
    for choices in all_choices(name):
        assert 2 <= len(set(choices.options)) == len(choices.options) <= 4
        assert max(map(len, choices.options)) <= 32


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_choice_is_what_the_answer_says(name):
    marked = [
        None if each.right is None else each.options[each.right] for each in all_choices(name)
    ]
    assert marked == RIGHT[name]


def test_the_right_choice_follows_the_result():
    state = state_at("child", 1, True)
    cheap = facts_of(state.study_of(child.LESSON.source), state.with_recipe(child.STANDARD))
    assert child.LESSON.steps[1].choices(cheap) == replace(choices_of("child", 1), right=1)


def test_exactly_one_claim_must_be_true():
    assert one_of({"a": False, "b": True}) == Choices(("a", "b"), 1)
    with pytest.raises(ValueError, match="too many"):
        one_of({"a": True, "b": True})
