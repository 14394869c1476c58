import numpy as np
import pandas as pd

from commensura.clustering.base.wording import percent
from commensura.page_state.lessons import figures
from commensura.page_state.lessons.choices import found, one_of, yes_or_no
from commensura.page_state.lessons.definition import Lesson, Step, axes, recipe_on
from commensura.page_state.lessons.facts import Facts

AGE, BILL, LEFT = "Age", "Monthly bill (£)", "Left"
UNDIRECTED = recipe_on(AGE, BILL, k=3)
DIRECTED = UNDIRECTED.directed_at(LEFT)


def subscribers() -> pd.DataFrame:
    rng, kind = np.random.default_rng(12), np.arange(900) % 3
    age = rng.normal(np.array([30, 46, 66])[kind], 4.5).round(1)
    bill = rng.normal(np.array([38, 78, 40])[kind], 8).round(2)
    # A rival's offer for the under-thirties, and another for the largest bills.
    is_tempted = (age < 29) | (bill > 82)
    left = rng.random(len(kind)) < np.where(is_tempted, 0.8, 0.05)
    return pd.DataFrame({AGE: age, BILL: bill, LEFT: left.astype(int)})


def rates(facts: Facts) -> str:
    shares = figures.means(facts, LEFT).values()
    return f"from {percent(min(shares))} to {percent(max(shares))}"


def spread(facts: Facts) -> float:
    shares = figures.means(facts, LEFT).values()
    return max(shares) - min(shares)


LESSON = Lesson(
    "Ask a question instead",
    "If you know what the segments are for, let that outcome draw them.",
    "Synthetic subscribers",
    subscribers,
    axes(AGE, BILL),
    (
        Step(
            lambda f: (
                f"A phone company wants to know who will leave. Its subscribers fall into {f.k} "
                "clear groups. Do the groups tell it?"
            ),
            lambda f: (
                f"Only roughly. The share who left runs {rates(f)}. The groups are real, but "
                "nobody told k-means what they were for."
            ),
            UNDIRECTED,
            choices=lambda f: one_of(
                {
                    "Not at all": spread(f) < 0.1,
                    "Roughly": 0.1 <= spread(f) < 0.6,
                    "Sharply": spread(f) >= 0.6,
                }
            ),
            figure=figures.rate_of(LEFT),
        ),
        Step(
            lambda f: (
                f"Let a decision tree draw {f.k} segments, aiming at who left. The same groups?"
            ),
            lambda f: (
                f"No: it cuts straight through them, and the share who left now runs {rates(f)}. "
                "No exchange rate was needed, so the sliders move nobody."
            ),
            DIRECTED,
            choices=lambda f: found(
                f.comparison.adjusted_rand, "The same groups", "Different groups"
            ),
            rings=False,
            figure=figures.rate_of(LEFT),
        ),
        Step(
            lambda f: "The tree saw the answers. Does it still win on subscribers it has not seen?",
            lambda f: (
                f"Yes. It explains {percent(f.explained.directed)} of the variation, against "
                f"{percent(f.explained.undirected)}. But its segments answer that one question, "
                "and may be useless for the next."
            ),
            DIRECTED,
            choices=lambda f: yes_or_no(f.explained.directed > f.explained.undirected),
            baseline=UNDIRECTED,
            rings=False,
            figure=figures.held_out,
        ),
    ),
    noun="subscriber",
)
