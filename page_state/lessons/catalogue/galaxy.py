import numpy as np
import pandas as pd

from commensura.clustering.base.wording import amount
from commensura.page_state.lessons import figures
from commensura.page_state.lessons.choices import Choices, found, one_of
from commensura.page_state.lessons.definition import Lesson, Step, axes, recipe_on
from commensura.page_state.lessons.facts import Facts

EAST, NORTH, UP = "East (ly)", "North (ly)", "Up (ly)"
CLUMPS = 7
RAW = recipe_on(EAST, NORTH, UP, scaler="none", k=CLUMPS)


def stars() -> pd.DataFrame:
    rng, clump = np.random.default_rng(4), np.arange(630) % CLUMPS
    angle, radius = clump * np.pi / 3, np.where(clump == 0, 0, 340)
    return pd.DataFrame(
        {
            EAST: (radius * np.cos(angle) + rng.normal(0, 52, len(clump))).round(),
            NORTH: (radius * np.sin(angle) + rng.normal(0, 52, len(clump))).round(),
            UP: rng.normal(0, 1.77, len(clump)).round(2),
            "Clump": np.array(list("ABCDEFG"))[clump],
        }
    )


def shape_from_the_side(facts: Facts) -> Choices:
    thickness = facts.span(UP) * facts.rate(UP, EAST) / facts.span(EAST)
    return one_of(
        {"A line": thickness < 0.1, "A lens": 0.1 <= thickness < 0.5, "A ball": thickness >= 0.5}
    )


LESSON = Lesson(
    "The flat galaxy",
    "When the units already match, standardising destroys the groups.",
    "Synthetic stars",
    stars,
    axes(EAST, NORTH),
    (
        Step(
            lambda f: (
                f"Here are {f.rows} stars from above, with every axis in light years. Can "
                "k-means find the clumps?"
            ),
            lambda f: (
                f"All {f.k}. Agreement with the true clumps is {f.agreement('Clump'):.2f}, "
                "where chance scores nothing and a perfect match scores one."
            ),
            RAW,
            choices=lambda f: found(f.agreement("Clump")),
            figure=figures.against("Clump"),
        ),
        Step(
            lambda f: "There is a third axis. What does the galaxy look like from the side?",
            lambda f: (
                f"A line. The disc is {f.span(EAST) / f.span(UP):.0f} times wider than it "
                "is thick, and height says nothing about a star’s clump."
            ),
            RAW,
            choices=shape_from_the_side,
            view=axes(EAST, UP),
        ),
        Step(
            lambda f: "Now standardise, as everyone says you should. What does the disc become?",
            lambda f: (
                f"It becomes a ball. One light year up now counts as "
                f"{amount(f.rate(UP))} across, and pure noise gets {f.share(UP)} of the distance."
            ),
            RAW.but(scaler="zscore"),
            choices=shape_from_the_side,
            view=axes(EAST, UP),
        ),
        Step(
            lambda f: "Look from above again. Did the clumps survive?",
            lambda f: (
                f"No. {f.moved} stars moved, and agreement fell to "
                f"{f.agreement('Clump'):.2f}. The axes shared a unit already, and scaling broke "
                "that."
            ),
            RAW.but(scaler="zscore"),
            choices=lambda f: found(f.agreement("Clump")),
            baseline=RAW,
            figure=figures.against("Clump"),
        ),
    ),
    noun="star",
)
