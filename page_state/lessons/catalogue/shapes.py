import numpy as np
import pandas as pd

from commensura.page_state.lessons import figures
from commensura.page_state.lessons.choices import Choices, found, how_many
from commensura.page_state.lessons.definition import Lesson, Step, axes, recipe_on
from commensura.page_state.lessons.facts import Facts

INCOME, SPEND, HABIT = "Income (£)", "Spend (£)", "Habit"
ROUND = recipe_on(INCOME, SPEND, k=3)
MIXTURE = ROUND.but(method="mixture")


def households() -> pd.DataFrame:
    along, across = np.random.default_rng(11).normal(size=(2, 450))
    kind = np.arange(len(along)) % 3
    offset = 0.16 * across + (kind - 1)
    return pd.DataFrame(
        {
            INCOME: (60_000 + 9000 * (1.15 * along - 0.7 * offset)).round(-2),
            SPEND: (30_000 + 4500 * (1.15 * along + 0.7 * offset)).round(-1),
            HABIT: np.array(["Saver", "Steady", "Spender"])[kind],
        }
    )


def finds_the_streaks(facts: Facts) -> Choices:
    return found(facts.agreement(HABIT))


LESSON = Lesson(
    "Clusters are not always round",
    "k-means sees only balls. A mixture learns each segment’s shape.",
    "Synthetic households",
    households,
    axes(INCOME, SPEND),
    (
        Step(
            lambda f: (
                f"Anyone can see {f.k} streaks: savers, the steady and spenders. Will k-means?"
            ),
            lambda f: (
                f"No: agreement with the habits is {f.agreement(HABIT):.2f}. Each household goes "
                "to the nearest centre, so k-means cuts long streaks into round pieces."
            ),
            ROUND,
            choices=finds_the_streaks,
            figure=figures.against(HABIT),
        ),
        Step(
            lambda f: f"Can a weight rescue it? Try spend at ×{f.weight(SPEND)}.",
            lambda f: (
                f"It cannot: agreement is {f.agreement(HABIT):.2f}. A weight stretches one axis, "
                "and these streaks lie on the slant."
            ),
            ROUND.with_variable(SPEND, weight=3),
            choices=finds_the_streaks,
            figure=figures.against(HABIT),
        ),
        Step(
            lambda f: "A Gaussian mixture fits an ellipse to each segment. Will that do?",
            lambda f: (
                f"Yes: agreement is {f.agreement(HABIT):.2f}. It learns scales of its own for "
                "each segment, at the price of assuming that they are ellipses."
            ),
            MIXTURE,
            choices=finds_the_streaks,
            baseline=MIXTURE,
            figure=figures.against(HABIT),
        ),
        Step(
            lambda f: f"Now put spend at ×{f.weight(SPEND)} again. How many households move?",
            lambda f: (
                f"Exactly {f.moved} move. The ellipses stretch with the axis, so a mixture "
                "ignores weights. "
                "Drag one and see. It also leaves you no way to say what matters."
            ),
            MIXTURE.with_variable(SPEND, weight=3),
            choices=lambda f: how_many(f.comparison.moved, f.study.table.rows),
            figure=figures.against(HABIT),
        ),
    ),
    noun="household",
)
