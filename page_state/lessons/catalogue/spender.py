import numpy as np
import pandas as pd

from commensura.clustering.base.wording import amount
from commensura.page_state.lessons import figures
from commensura.page_state.lessons.choices import Choices, found
from commensura.page_state.lessons.definition import Lesson, Step, axes, recipe_on
from commensura.page_state.lessons.facts import Facts

SPEND, VISITS = "Spend (£)", "Visits a year"
STANDARD = recipe_on(SPEND, VISITS, k=3)
BY_SCALER = figures.by_scaler(
    "Under each scaler",
    {"Smallest": lambda f: str(f.smallest), "Agreement": lambda f: f"{f.agreement('Type'):.2f}"},
)


def shoppers() -> pd.DataFrame:
    rng, kind = np.random.default_rng(6), np.arange(300) % 3
    spend = np.array([300, 1900, 900])[kind] * rng.lognormal(0, 0.15, len(kind))
    spend[1] = 90_000
    return pd.DataFrame(
        {
            SPEND: spend.round(),
            VISITS: (np.array([14, 14, 42])[kind] + rng.normal(0, 4, len(kind))).round().clip(1),
            "Type": np.array(["Thrifty", "Lavish", "Regular"])[kind],
        }
    )


def finds_the_types(facts: Facts) -> Choices:
    return found(facts.agreement("Type"))


LESSON = Lesson(
    "One big spender",
    "A single customer can hide a whole segment.",
    "Synthetic shoppers",
    shoppers,
    axes(SPEND, VISITS),
    (
        Step(
            lambda f: (
                f"There are {f.k} types among these {f.rows} shoppers. One shopper, off the "
                f"plot, spent £{amount(f.values(SPEND).max())}. Will z-scores find the types?"
            ),
            lambda f: (
                f"No. One segment has {f.smallest} member. That shopper inflates the "
                "standard deviation so much that thrifty and lavish look alike."
            ),
            STANDARD,
            choices=finds_the_types,
            figure=figures.against("Type"),
        ),
        Step(
            lambda f: "A robust scaler ignores outliers when it sets the scale. Does that cure it?",
            lambda f: (
                f"No: the smallest segment still has {f.smallest} member. Every linear "
                "scaler divides by something, which leaves the outlier as far out as before. Only "
                "ranks (Order only) escape."
            ),
            STANDARD.but(scaler="iqr"),
            choices=finds_the_types,
            figure=BY_SCALER,
        ),
        Step(
            lambda f: "Go back to z-scores, and cap spend at its top and bottom percentile. Now?",
            lambda f: (
                f"The types appear: agreement is {f.agreement('Type'):.2f}, up from "
                f"{f.before.agreement('Type'):.2f}. The big spender is simply one of the lavish."
            ),
            STANDARD.with_variable(SPEND, outliers="cap"),
            choices=finds_the_types,
            baseline=STANDARD,
            figure=figures.against("Type"),
        ),
        Step(
            lambda f: "Or leave every value in, and take the log of spend. Will that do?",
            lambda f: (
                f"Yes: agreement is {f.agreement('Type'):.2f}. A log makes doubling the same "
                "step everywhere. Cure the shape first, and scale second."
            ),
            STANDARD.with_variable(SPEND, log=True),
            choices=finds_the_types,
            baseline=STANDARD,
            figure=figures.against("Type"),
        ),
    ),
    noun="shopper",
)
