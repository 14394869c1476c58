import pandas as pd

from commensura.page_state.lessons import figures
from commensura.page_state.lessons.choices import among, yes_or_no
from commensura.page_state.lessons.definition import Lesson, Step, axes, recipe_on

CAVIAR, BREAD = "Caviar (kg)", "Bread (kg)"
NEIGHBOURS = ("AB", "BC", "CD")
RAW = recipe_on(CAVIAR, BREAD, scaler="none", k=2)

LESSON = Lesson(
    "Caviar and bread",
    "Why a right answer looks wrong on an ordinary chart.",
    "Four invented shoppers",
    lambda: pd.DataFrame(
        {"Shopper": list("ABCD"), CAVIAR: [0, 0.1, 1, 1.1], BREAD: [10, 9, 7.5, 4.5]}
    ),
    axes(CAVIAR, BREAD),
    (
        Step(
            lambda f: (
                f"Here are {f.rows} shoppers, drawn as most charting tools would draw them. "
                f"Which {f.k} groups will k-means find?"
            ),
            lambda f: f"{f.groups}. That looks wrong: on this chart C sits closer to D than to B.",
            RAW,
            choices=lambda f: among(
                f.groups, "A and B against C and D", "A, B and C against D", "A against B, C and D"
            ),
            stretched=True,
        ),
        Step(
            lambda f: "Draw a kilo the same length on both axes. Is C really closer to D?",
            lambda f: (
                f"No. C is {f.distance('B', 'C'):.1f} from B and {f.distance('C', 'D'):.1f} "
                f"from D. The chart stretched caviar {f.span(BREAD) / f.span(CAVIAR):.0f} times. "
                "k-means never saw that picture."
            ),
            RAW,
            choices=lambda f: yes_or_no(
                f.distance("C", "D") < f.distance("B", "C"), "Yes, to D", "No, to B"
            ),
            links=NEIGHBOURS,
            figure=figures.distances,
        ),
        Step(
            lambda f: (
                "But is a kilo of caviar really like a kilo of bread? Scale each by its "
                "range. Who moves?"
            ),
            lambda f: (
                f"{f.movers} does, which makes {f.groups}. A kilo of caviar now counts as "
                f"{f.rate(CAVIAR, BREAD):.0f} kilos of bread. Your eye had assumed "
                "that rate all along."
            ),
            RAW.but(scaler="range"),
            choices=lambda f: among(f.movers or "Nobody", "Nobody", "B", "C", "D"),
            links=NEIGHBOURS,
            figure=figures.distances,
        ),
    ),
    noun="shopper",
)
