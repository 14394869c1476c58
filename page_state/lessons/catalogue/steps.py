from math import isclose

import numpy as np
import pandas as pd

from commensura.clustering.base.wording import amount
from commensura.page_state.lessons import figures
from commensura.page_state.lessons.choices import among, yes_or_no
from commensura.page_state.lessons.definition import Lesson, Step, axes, recipe_on

RAW = recipe_on("x", "y", scaler="none", k=4)
# The first rows are placed by hand, to serve as starts.
STARTS = [(1, 4), (4, 1), (1.5, 6.5), (3.5, 4), (0.5, 2), (3, 1.5), (8, 2), (5, 8)]
# These two define k-means, so no result is needed to mark them right.
NEAREST, AVERAGE = "To the nearest centre", "To the average of its points"
GOOD, BAD = (0, 1, 2, 3), (4, 5, 6, 7)


def points() -> pd.DataFrame:
    centres = np.tile([(2, 2), (9, 2), (2.5, 8.5), (7.5, 8.5)], (60, 1))
    scattered = np.random.default_rng(7).normal(centres, 0.95)
    return pd.DataFrame(np.vstack([STARTS, scattered]).round(2), columns=["x", "y"])


LESSON = Lesson(
    "k-means step by step",
    "Assign, move the centres, repeat. Then a bad start, and the elbow.",
    "Synthetic points",
    points,
    axes("x", "y"),
    (
        Step(
            lambda f: (
                f"k-means cannot see the clumps. It begins by dropping {f.k} centres on any "
                "points. How should it hand out the rest?"
            ),
            lambda f: (
                f"Each point joins its nearest centre, as in Now. The squared "
                f"distances add up to {f.objective}. Baseline is the best there is."
            ),
            RAW,
            choices=among(NEAREST, "In equal shares", NEAREST, "At random"),
            figure=figures.totals,
            start=GOOD,
            turns=0,
        ),
        Step(
            lambda f: "The centres are badly placed. Where should each one go?",
            lambda f: (
                f"To the average of its own points. The total falls to {f.objective}, and "
                "some points are now nearer to another centre."
            ),
            RAW,
            choices=among(AVERAGE, "To its farthest point", "To the nearest clump", AVERAGE),
            figure=figures.totals,
            start=GOOD,
            turns=1,
        ),
        Step(
            lambda f: "So assign again, move again, and keep going. Will it ever stop?",
            lambda f: (
                f"Always, because the total can only fall. Here it takes {f.rounds} rounds "
                f"to reach {f.objective}. Press Play to watch, or Step."
            ),
            RAW,
            choices=lambda f: yes_or_no(
                f.is_last_turn, "Yes, it stops", "No, it can circle for ever"
            ),
            figure=figures.totals,
            start=GOOD,
        ),
        Step(
            lambda f: "Start again, with two centres in the same clump. Does it recover?",
            lambda f: (
                f"No. It sticks at {f.objective}, against the best of {f.before.objective}. "
                "That is why Commensura tries many starts for every position of a slider."
            ),
            RAW,
            choices=lambda f: yes_or_no(
                isclose(f.now.partition.objective, f.before.now.partition.objective)
            ),
            figure=figures.totals,
            start=BAD,
        ),
        Step(
            lambda f: "More centres always lower the total. So how many segments are there?",
            lambda f: (
                f"Look for the elbow, where the gains collapse: k = {figures.elbow_at(f)}. "
                f"One more only cuts a clump in two, for a total of "
                f"{amount(figures.objectives(f)[f.k])}."
            ),
            RAW.but(k=5),
            choices=lambda f: among(str(figures.elbow_at(f)), *map(str, range(f.k - 2, f.k + 2))),
            figure=figures.elbow,
        ),
    ),
    noun="point",
)
