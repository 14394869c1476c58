import pandas as pd

from commensura.page_state.lessons.choices import Choices, among
from commensura.page_state.lessons.definition import Lesson, Step, axes, recipe_on
from commensura.page_state.lessons.facts import Facts

SIDES = ("AB", "CD", "AC", "BD")
TIE = "A tie"
RAW = recipe_on("x", "y", scaler="none", k=2)


def pairs(facts: Facts) -> Choices:
    answer = TIE if facts.now.partition.tied else facts.groups
    return among(answer, "A and B against C and D", "A and C against B and D", TIE)


LESSON = Lesson(
    "Hand’s four points",
    "Two clusters, the opposite two, then none. The points never change.",
    "David Hand’s example, 1981",
    lambda: pd.DataFrame({"Point": list("ABCD"), "x": [-1, 1, -1, 1], "y": [10, 10, -10, -10]}),
    axes("x", "y"),
    (
        Step(
            lambda f: f"Split these {f.rows} points into {f.k} groups. Who goes with whom?",
            lambda f: (
                f"{f.groups}. A is {f.distance('A', 'B'):g} from B and "
                f"{f.distance('A', 'C'):g} from C, so the groups seem to be simply there."
            ),
            RAW,
            choices=pairs,
        ),
        Step(
            lambda f: (
                f"Someone else records the same points in other units: x times "
                f"{f.weight('x')}, and y times {f.weight('y')}. Do they find the same groups?"
            ),
            lambda f: (
                f"The opposite ones: {f.groups}. Nothing about the points changed. "
                "Only the units did."
            ),
            RAW.with_variable("x", weight=10).with_variable("y", weight=0.1),
            choices=pairs,
        ),
        Step(
            lambda f: (
                f"Meet half-way: x times {f.weight('x')}, and y times {f.weight('y')}. "
                "Which pairs now?"
            ),
            lambda f: (
                f"Neither. The points form a square with sides of {f.distance('A', 'B'):g}, "
                "and the two splits tie exactly. Nudge a slider and you decide the winner."
            ),
            RAW.with_variable("x", weight=5).with_variable("y", weight=0.5),
            choices=pairs,
            baseline=RAW,
            links=SIDES,
        ),
        Step(
            lambda f: "The usual advice is to standardise. Which groups do z-scores find?",
            lambda f: (
                f"A tie again. Each variable gets {f.share('x')} of the distance, which "
                "erases both answers. Standardising is one more choice of units."
            ),
            RAW.but(scaler="zscore"),
            choices=pairs,
            baseline=RAW,
            links=SIDES,
        ),
    ),
    noun="point",
)
