import numpy as np
import pandas as pd

from commensura.clustering.base.wording import amount, percent
from commensura.clustering.explaining.quality import SIZE_RULE
from commensura.page_state.lessons import figures
from commensura.page_state.lessons.choices import Choices, one_of, opinion, yes_or_no
from commensura.page_state.lessons.definition import Lesson, Step, axes, recipe_on
from commensura.page_state.lessons.facts import Facts

HERE, ANYWHERE, AGE, INCOME = "Balance here (£)", "At all banks (£)", "Age", "Income (£)"
STANDARD = recipe_on(HERE, ANYWHERE, k=4)
CAPPED = STANDARD.with_variable(HERE, outliers="cap").with_variable(ANYWHERE, outliers="cap")


def customers() -> pd.DataFrame:
    rng = np.random.default_rng(8)
    kind = rng.choice(4, 2000, p=[0.24, 0.24, 0.28, 0.24])
    savings = np.array([9, 42, 95, 100])[kind] * 1000 * rng.lognormal(0, 0.17, len(kind))
    savings[:6] = rng.uniform(1.5e6, 3e6, 6)
    kept_here = rng.normal(np.array([0.75, 0.8, 0.8, 0.14])[kind], 0.07).clip(0.01, 1)
    return pd.DataFrame(
        {
            HERE: (savings * kept_here).round(),
            ANYWHERE: savings.round(),
            AGE: rng.normal(np.array([28, 42, 66, 47])[kind], 6).round().clip(18),
            INCOME: (
                np.array([24, 44, 33, 88])[kind] * 1000 * rng.lognormal(0, 0.2, len(kind))
            ).round(-2),
        }
    )


def banks_elsewhere(facts: Facts) -> int:
    here, anywhere = figures.means(facts, HERE), figures.means(facts, ANYWHERE)
    return min(here, key=lambda number: here[number] / anywhere[number])


def shares(facts: Facts) -> list[float]:
    return sorted(share for share, _ in figures.size_verdicts(facts).values())


def passes_the_size_rule(facts: Facts) -> Choices:
    return yes_or_no(all(SIZE_RULE[0] <= share <= SIZE_RULE[1] for share in shares(facts)))


def differ(facts: Facts, column: str) -> bool:
    """Whether the segments' averages span more than a standard deviation."""
    averages = figures.means(facts, column).values()
    return bool(max(averages) - min(averages) > facts.values(column).std())


LESSON = Lesson(
    "A bank’s customers",
    "The whole routine: plot, cap, cluster, check the sizes, profile.",
    "Synthetic bank customers",
    customers,
    axes(ANYWHERE, HERE),
    (
        Step(
            lambda f: (
                f"A bank knows what {f.rows} customers keep with it, and at all banks. A "
                f"few are millionaires. Will {f.k} segments be useful?"
            ),
            lambda f: (
                f"No. The smallest has {f.smallest} in it, and the largest holds "
                f"{percent(shares(f)[-1])} of everyone. The millionaires have used up the segments."
            ),
            STANDARD,
            choices=passes_the_size_rule,
        ),
        Step(
            lambda f: "Cap both balances. Who would the bank most like to find?",
            lambda f: (
                f"Segment {banks_elsewhere(f)}. They have "
                f"£{amount(figures.means(f, ANYWHERE)[banks_elsewhere(f)])} on average, and "
                "keep only "
                f"£{amount(figures.means(f, HERE)[banks_elsewhere(f)])} of it here."
            ),
            CAPPED,
            choices=opinion("The richest", "The most loyal", "Savers who bank elsewhere"),
            figure=figures.profile(ANYWHERE, HERE),
        ),
        Step(
            lambda f: (
                f"A rule of thumb wants each segment between {percent(SIZE_RULE[0])} "
                f"and {percent(SIZE_RULE[1])} of the customers. Do these pass?"
            ),
            lambda f: (
                f"Yes: they run from {percent(shares(f)[0])} to {percent(shares(f)[-1])}. "
                "Each is big enough to pay for a campaign, and small enough to have a character."
            ),
            CAPPED,
            choices=passes_the_size_rule,
            figure=figures.sizes,
        ),
        Step(
            lambda f: "Age and income were never in the distance. Do the segments differ in them?",
            lambda f: (
                f"They do. Segment {banks_elsewhere(f)} averages "
                f"{figures.means(f, AGE)[banks_elsewhere(f)]:.0f} years and "
                f"£{amount(figures.means(f, INCOME)[banks_elsewhere(f)])} a year. Cluster on "
                "behaviour, then profile to learn who they are."
            ),
            CAPPED,
            choices=lambda f: one_of(
                {
                    "In neither": not (differ(f, AGE) or differ(f, INCOME)),
                    "In one": differ(f, AGE) != differ(f, INCOME),
                    "In both": differ(f, AGE) and differ(f, INCOME),
                }
            ),
            view=axes(AGE, INCOME),
            figure=figures.profile(AGE, INCOME),
        ),
    ),
)
