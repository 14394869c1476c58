"""A synthetic table with an outcome, and the words on a card."""

import numpy as np
import pandas as pd

from commensura.components.cards import UnfinishedError


def with_outcome(seed=0, shuffled=False):
    """Of eight variables, only c bears on y."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(900, 8)).round(4), columns=list("abcdefgh"))
    y = np.where(frame["c"] + rng.normal(0, 0.5, len(frame)) > 0.5, "yes", "no")
    return frame.assign(y=rng.permutation(y) if shuffled else y)


def words(part):
    if isinstance(part, list | tuple):
        return " ".join(map(words, part))
    return part if isinstance(part, str) else words(getattr(part, "children", None) or "")


def drawn(draw, snapshot):
    while True:
        try:
            return words(draw(snapshot))
        except UnfinishedError as unfinished:
            unfinished.job.result()
