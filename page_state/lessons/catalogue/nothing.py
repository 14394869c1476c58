import numpy as np
import pandas as pd

from commensura.clustering.base.wording import percent
from commensura.page_state.lessons import figures
from commensura.page_state.lessons.choices import yes_or_no
from commensura.page_state.lessons.definition import Lesson, Step, axes, recipe_on
from commensura.page_state.lessons.facts import Facts

AGE, SPEND, VISITS, ONLINE, DISTANCE = "Age", "Spend (£)", "Visits", "Online (%)", "Miles away"
# Silhouettes of crowds that differ only by chance lie within this of each other.
LUCK = 0.05
ROUND, LONG, GROUPED = (
    recipe_on(AGE, SPEND, k=3),
    recipe_on(VISITS, SPEND, k=2),
    recipe_on(DISTANCE, ONLINE, k=3),
)


def shoppers() -> pd.DataFrame:
    age, spend, visits, online, miles = np.random.default_rng(10).normal(size=(5, 450))
    kind = np.arange(len(age)) % 3
    return pd.DataFrame(
        {
            AGE: (46 + 9 * age).round(1),
            SPEND: (900 + 220 * spend).round(),
            VISITS: (60 + 14 * (0.8 * spend + 0.6 * visits)).round(),
            ONLINE: (np.array([20, 75, 60])[kind] + 6 * online).round(),
            DISTANCE: (np.array([5, 7, 17])[kind] + 1.4 * miles).round(1),
        }
    )


def scores(facts: Facts) -> str:
    real, blob = facts.controls.real, facts.controls.blob
    return f"these score {real.silhouette:.2f}, and a made-up crowd {blob.silhouette:.2f}"


def beats_one_crowd(facts: Facts) -> bool:
    return facts.controls.real.silhouette > facts.controls.blob.silhouette + LUCK


LESSON = Lesson(
    "Segments from nothing",
    "Clustering always answers. A control shows whether anything is there.",
    "Synthetic shoppers",
    shoppers,
    axes(AGE, SPEND),
    (
        Step(
            lambda f: (
                f"These {f.rows} shoppers were drawn from one round crowd. Ask for {f.k} "
                "segments. Will k-means tell us that there are none?"
            ),
            lambda f: (
                f"No. It returns {f.k} tidy segments, as it always will. The clue is the "
                f"silhouette, which measures distinctness: {scores(f)}."
            ),
            ROUND,
            choices=lambda f: yes_or_no(len(f.now.sizes) < f.k),
            figure=figures.controls,
        ),
        Step(
            lambda f: (
                "Visits and spend rise together, in one long crowd. Cut it in two, and shake "
                "the weights. If the cut holds, is it real?"
            ),
            lambda f: (
                f"It holds: shoppers keep their segment in {percent(f.firmness.mean)} of draws. "
                f"Yet {scores(f)}, a gap small enough to be luck. "
                "A cut can hold with no real groups beneath it."
            ),
            LONG,
            choices=lambda f: yes_or_no(beats_one_crowd(f), "Yes, it is real", "Not necessarily"),
            baseline=LONG,
            view=axes(VISITS, SPEND),
            figure=figures.controls,
        ),
        Step(
            lambda f: (
                "Now try miles from the shop and online share. How will these segments score, "
                "beside one made-up crowd?"
            ),
            lambda f: (
                f"Gaps, and a score that one crowd cannot match: {scores(f)}. The Robustness tab "
                "runs the same controls on your own file."
            ),
            GROUPED,
            choices=lambda f: yes_or_no(
                beats_one_crowd(f), "Far above one crowd", "About the same"
            ),
            baseline=GROUPED,
            view=axes(DISTANCE, ONLINE),
            figure=figures.controls,
        ),
    ),
    noun="shopper",
)
