import pandas as pd

from commensura.clustering.base.wording import amount
from commensura.clustering.scaling.scalers import SCALERS
from commensura.page_state.lessons import figures
from commensura.page_state.lessons.choices import among, opinion, yes_or_no
from commensura.page_state.lessons.definition import Lesson, Step, axes, recipe_on
from commensura.page_state.lessons.facts import Facts

CHILDREN, INCOME = "Children", "Income (£)"
FROM_A = ("AB", "AC", "AD")
STANDARD = recipe_on(CHILDREN, INCOME, k=2)


def price(facts: Facts) -> str:
    return f"£{amount(facts.rate(CHILDREN, INCOME))}"


def tipping_price(facts: Facts) -> str:
    """B differs from A only in income, and C only in children."""
    (a, b, *_), (a_children, _, c_children, _) = facts.values(INCOME), facts.values(CHILDREN)
    return f"£{amount((b - a) / (a_children - c_children))}"


LESSON = Lesson(
    "What is a child worth?",
    "Every distance puts a price on a child. Which one did yours pick?",
    "Four invented customers",
    lambda: pd.DataFrame(
        {"Customer": list("ABCD"), CHILDREN: [1, 1, 0, 3], INCOME: [15_000, 40_000, 15_000, 20_000]}
    ),
    axes(CHILDREN, INCOME),
    (
        Step(
            lambda f: (
                "B has A’s family and far more income. C has A’s income and no child. "
                "Who is more like A?"
            ),
            lambda f: (
                f"z-scores say {f.nearest_to_first}. To say so they had to price a child, "
                f"and they chose {price(f)}."
            ),
            STANDARD,
            choices=opinion("B, with the same family", "C, with the same income"),
            links=FROM_A,
            marks_nearest=True,
        ),
        Step(
            lambda f: (
                f"You sell prams, and to you a child is worth {price(f)}. Who is nearest to A now?"
            ),
            lambda f: (
                f"{f.nearest_to_first}. The answer flips at {tipping_price(f)} a child. "
                "Drag the Children slider, or type a price, and watch it happen."
            ),
            STANDARD.with_variable(CHILDREN, weight=4),
            choices=lambda f: among(f.nearest_to_first, *f.names[1:]),
            links=FROM_A,
            marks_nearest=True,
        ),
        Step(
            lambda f: "Perhaps another scaler knows the true price. Do they agree?",
            lambda f: (
                f"No. Full span says {price(f)}, and raw units say "
                f"{price(f.under(STANDARD.but(scaler='none')))}. Each picks a rate from these "
                f"{f.rows} rows, and none asks what you sell."
            ),
            STANDARD.but(scaler="range"),
            choices=lambda f: yes_or_no(
                len({price(f.under(STANDARD.but(scaler=name))) for name in SCALERS}) == 1
            ),
            baseline=STANDARD,
            links=FROM_A,
            marks_nearest=True,
            figure=figures.by_scaler(
                "What each scaler picks",
                {"A child": price, "Nearest": lambda f: f.nearest_to_first},
            ),
        ),
    ),
    priced=CHILDREN,
)
