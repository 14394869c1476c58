"""Writes the synthetic survey sample."""

import numpy as np
import pandas as pd

from commensura.page_state.lessons.catalogue.agreeing import TYPES, WORDS, answers_of
from commensura.sample_data import SURVEY

RESPONDENTS, STRAIGHT_LINERS, SKIPPED = 900, 14, 0.004
MEAN_AGES = np.array([52, 46, 36])


def survey(rng: np.random.Generator) -> pd.DataFrame:
    types = rng.choice(len(TYPES), RESPONDENTS, p=[0.4, 0.33, 0.27])
    answers = answers_of(types, rng)
    for row in rng.choice(RESPONDENTS, STRAIGHT_LINERS, replace=False):
        answers.iloc[row] = rng.choice(WORDS[2:])
    ages = rng.normal(MEAN_AGES[types], 12).clip(18, 85).round().astype(int)
    # The young answer fewer surveys, so each stands for more people.
    weights = np.exp((45 - ages) / 50 + rng.normal(0, 0.15, RESPONDENTS))
    about = {
        "Age": ages,
        "Gender": rng.choice(["Woman", "Man"], RESPONDENTS),
        "Region": rng.choice(["North", "Midlands", "South"], RESPONDENTS),
        "Survey weight": (weights / weights.mean()).round(3),
        "Planted type": np.array(TYPES)[types],
    }
    table = answers.mask(rng.random(answers.shape) < SKIPPED).assign(**about)
    table.insert(0, "Respondent ID", [f"SYN-{row:04}" for row in range(1, RESPONDENTS + 1)])
    return table


if __name__ == "__main__":
    survey(np.random.default_rng(11)).to_csv(SURVEY, index=False, lineterminator="\n")
