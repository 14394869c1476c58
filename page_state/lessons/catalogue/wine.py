import pandas as pd

from commensura.page_state.lessons import figures
from commensura.page_state.lessons.choices import found, one_of, opinion
from commensura.page_state.lessons.definition import Lesson, Step, recipe_on
from commensura.page_state.lessons.facts import Facts
from commensura.page_state.views.view import View

MEASURES = (
    "Alcohol, Malic acid, Ash, Alkalinity, Magnesium, Phenols, Flavonoids, Other phenols, "
    "Proanthocyanins, Colour, Hue, OD280/OD315, Proline"
).split(", ")
RAW = recipe_on(*MEASURES, scaler="none", k=3)


def wines() -> pd.DataFrame:
    # Importing scikit-learn takes a second, which only this lesson should pay.
    from sklearn.datasets import load_wine

    values, cultivars = load_wine(return_X_y=True)
    table = pd.DataFrame(values, columns=MEASURES)
    # The lesson is about Proline's share, so its slider heads the list.
    table.insert(0, "Proline", table.pop("Proline"))
    return table.assign(Cultivar=["ABC"[n] for n in cultivars])


def gain(facts: Facts) -> float:
    return facts.agreement("Cultivar") - facts.before.agreement("Cultivar")


LESSON = Lesson(
    "Real data: three wines",
    "Known cultivars show what a scaler recovers.",
    "Wine data (Forina et al., UCI)",
    wines,
    View(mode="overview", x="Proline", y="Flavonoids"),
    (
        Step(
            lambda f: (
                f"These {f.rows} real wines come from {f.k} cultivars, with "
                f"{len(MEASURES)} measurements each. In raw units, will k-means find the cultivars?"
            ),
            lambda f: (
                f"Poorly: agreement is {f.agreement('Cultivar'):.2f}. Proline has the "
                f"biggest numbers, so it takes {f.share('Proline', 1)} of the distance."
            ),
            RAW,
            choices=lambda f: found(f.agreement("Cultivar")),
            figure=figures.against("Cultivar"),
        ),
        Step(
            lambda f: "z-scores ruined the galaxy. What will they do here?",
            lambda f: (
                f"Rescue it: agreement rises to {f.agreement('Cultivar'):.2f}, and "
                f"{f.moved} wines move. These units had nothing in common, so equal shares are a "
                "better guess."
            ),
            RAW.but(scaler="zscore"),
            choices=lambda f: one_of(
                {
                    "Make it worse": gain(f) < -0.1,
                    "Change little": abs(gain(f)) <= 0.1,
                    "Make it better": gain(f) > 0.1,
                }
            ),
            figure=figures.against("Cultivar"),
        ),
        Step(
            lambda f: "So is there one best scaler?",
            lambda f: (
                "We can score them only because we know the cultivars. Your customers come "
                "with no answer key, so choose a scale that you can defend. Now try your own file."
            ),
            RAW.but(scaler="range"),
            choices=opinion("Yes, z-scores", "Yes, another one", "It depends on the purpose"),
            figure=figures.by_scaler(
                "Under each scaler", {"Agreement": lambda f: f"{f.agreement('Cultivar'):.2f}"}
            ),
        ),
    ),
    noun="wine",
)
