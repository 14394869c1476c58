"""Small invented questionnaires."""

import numpy as np
import pandas as pd

from commensura.page_state.lessons.catalogue.agreeing import WORDS

KEYS = {"A": [1, -1, 1, 1], "B": [1, 1, 1, 1], "C": [-1, 1, 1, -1, 1]}
ITEMS = [f"{scale}{at}" for scale, keys in KEYS.items() for at in range(1, len(keys) + 1)]
SCALES = {"A": ["A1", "-A2", "A3", "A4"], "B": ITEMS[4:8], "C": ["-C1", "C2", "C3", "-C4", "C5"]}


def answers(rows=300, seed=0, habit=0.0, gaps=0.03):
    """From 1 to 5, on three unrelated traits."""
    rng = np.random.default_rng(seed)
    felt = np.hstack([rng.normal(0, 0.8, (rows, 1)) * keys for keys in KEYS.values()])
    felt += rng.normal(0, habit, (rows, 1)) + rng.normal(3, 0.6, felt.shape)
    table = pd.DataFrame(felt.round().clip(1, 5), columns=ITEMS).astype("Int64")
    return table.mask(rng.random(table.shape) < gaps)


def in_words(table):
    return table.astype(object).map(lambda each: WORDS[int(each) - 1], na_action="ignore")
