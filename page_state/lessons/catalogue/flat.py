import numpy as np
import pandas as pd

from commensura.clustering.base.wording import amount
from commensura.page_state.lessons import figures
from commensura.page_state.lessons.choices import FOUND_FROM, how_many, yes_or_no
from commensura.page_state.lessons.definition import Lesson, Step, axes, recipe_on
from commensura.page_state.lessons.facts import Facts

INCOME, HOME = "Income (£)", "Home"
STANDARD = recipe_on(INCOME, HOME, k=2)


def households() -> pd.DataFrame:
    rng = np.random.default_rng(5)
    income = np.tile([28_000, 28_000, 64_000, 64_000], 30) + rng.normal(0, 6000, 120)
    return pd.DataFrame({INCOME: income.round(-2), HOME: ["Flat", "House"] * 60})


def cost(facts: Facts) -> str:
    return f"£{amount(facts.rate(HOME, INCOME))}"


LESSON = Lesson(
    "How far is a flat from a house?",
    "The cost of a mismatch makes a category everything, or nothing.",
    "Synthetic households",
    households,
    axes(INCOME, HOME),
    (
        Step(
            lambda f: (
                f"These {f.rows} households differ in income and in home. Will {f.k} "
                "segments split them left from right, or top from bottom?"
            ),
            lambda f: (
                f"By income. A flat and a house have no natural distance, so one was made "
                f"up: {cost(f)} of income. At that price the home counts for nothing."
            ),
            STANDARD,
            choices=lambda f: yes_or_no(
                f.agreement(HOME) < FOUND_FROM, "Left from right", "Top from bottom"
            ),
            figure=figures.against(HOME),
        ),
        Step(
            lambda f: f"Raise the cost of a mismatch by half, to {cost(f)}. How many move?",
            lambda f: (
                f"Exactly {f.moved} households move, though home has "
                f"{f.share(HOME)} of the distance."
            ),
            STANDARD.with_variable(HOME, weight=1.5),
            choices=lambda f: how_many(f.comparison.moved, f.study.table.rows),
            figure=figures.against(HOME),
        ),
        Step(
            lambda f: f"Raise it again, to {cost(f)}. How many move this time?",
            lambda f: (
                f"A cliff. {f.moved} households move, the segments are simply flats and "
                "houses, and income is ignored. Drag the Home slider to find the edge."
            ),
            STANDARD.with_variable(HOME, weight=2.25),
            choices=lambda f: how_many(f.comparison.moved, f.study.table.rows),
            figure=figures.against(HOME),
        ),
    ),
    noun="household",
)
