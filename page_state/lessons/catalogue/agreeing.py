import numpy as np
import pandas as pd

from commensura.clustering.base.wording import percent
from commensura.clustering.explaining.agreeing import agreement_share
from commensura.clustering.recipes.operations import centred, grouped
from commensura.page_state.lessons import figures
from commensura.page_state.lessons.choices import found, how_many
from commensura.page_state.lessons.definition import Lesson, Step, recipe_on
from commensura.page_state.lessons.facts import Facts
from commensura.page_state.views.view import View

WORDS = ("Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree")
TYPES = ("Bargain hunter", "Food lover", "In a hurry")
# Each topic is what one type cares about.
STATEMENTS = {
    "Thrift": (
        "I shop around",
        "I love offers",
        "I splash out",
        "I buy cheap",
        "I ignore cost",
        "I budget",
    ),
    "Foodie": (
        "I try recipes",
        "I buy local",
        "Food is fuel",
        "I buy fresh",
        "I hate to cook",
        "I bake",
    ),
    "Hurry": (
        "I hate queues",
        "I order in",
        "I browse",
        "I eat on the go",
        "I have time",
        "I shop nearby",
    ),
}
KEYS = np.array([1, 1, -1, 1, -1, 1])  # of each topic's statements: −1 is worded the other way
QUESTIONS = tuple(f"{topic}: {each}" for topic, own in STATEMENTS.items() for each in own)


def answers_of(types: np.ndarray, rng: np.random.Generator) -> pd.DataFrame:
    """An answer is what the person's type thinks, plus their habit of agreeing, plus noise."""
    cares = np.where(types[:, None] == np.arange(len(TYPES)), 0.7, -0.35)
    opinions = np.kron(cares, KEYS)
    habit = rng.uniform(-1.5, 1.5, (len(types), 1))
    felt = 2 + opinions + habit + rng.normal(0, 0.5, opinions.shape)
    return pd.DataFrame(np.array(WORDS)[felt.round().clip(0, 4).astype(int)], columns=QUESTIONS)


def respondents() -> pd.DataFrame:
    types = np.arange(450) % len(TYPES)
    return answers_of(types, np.random.default_rng(3)).assign(Type=np.array(TYPES)[types])


def habit(facts: Facts) -> str:
    return percent(agreement_share(facts.now, QUESTIONS))


AS_GIVEN = grouped(recipe_on(*QUESTIONS, k=3), "Answers", QUESTIONS)

LESSON = Lesson(
    "Do they differ, or do they just agree more?",
    "Some people say yes to everything, and a survey’s segments can be only that.",
    "Synthetic respondents",
    respondents,
    View(x=QUESTIONS[0], y=QUESTIONS[6], mode="overview", chosen=True),
    (
        Step(
            lambda f: (
                f"{f.rows} shoppers of {f.k} types rated {len(QUESTIONS)} statements, all on one "
                f"scale. Will {f.k} segments find the types?"
            ),
            lambda f: (
                "No. One segment agrees with everything, even opposites, and one with nothing. "
                f"A person’s average answer is {habit(f)} of what sets the segments apart."
            ),
            AS_GIVEN,
            choices=lambda f: found(f.agreement("Type")),
            figure=figures.against("Type"),
        ),
        Step(
            lambda f: "Scale each question by its range, and not by z-scores. How many move?",
            lambda f: (
                f"{f.moved}. A scaler works down each column. The habit of agreeing runs along "
                f"each row, so it is still {habit(f)} of the difference."
            ),
            AS_GIVEN.but(scaler="range"),
            choices=lambda f: how_many(f.comparison.moved, f.study.table.rows),
            figure=figures.against("Type"),
        ),
        Step(
            lambda f: "Take each person’s own average off their answers. Do the types appear?",
            lambda f: (
                f"Yes: {f.moved} move, and the match with the types goes from "
                f"{f.before.agreement('Type'):.2f} to {f.agreement('Type'):.2f}. The price: one "
                "who truly loves everything now looks like one who loves nothing."
            ),
            centred(AS_GIVEN, "Answers"),
            baseline=AS_GIVEN,
            choices=lambda f: found(f.agreement("Type")),
            figure=figures.against("Type"),
            rings=False,
        ),
    ),
    noun="respondent",
)
