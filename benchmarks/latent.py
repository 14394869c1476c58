"""Latent classes, beside StepMix's ten starts on every row."""

import time
from statistics import median

import numpy as np
import pandas as pd
from stepmix import StepMix

import commensura
from benchmarks.report import header, row
from commensura.api.fitted import WithRows
from commensura.clustering.explaining.likelihood import likelihood_of

RESPONDENTS, CLASSES, RUNS = 100_000, 4, 5
# Items, answers to each, and the share of gaps.
SURVEYS = ((12, 2, 0.0), (20, 2, 0.03))


def survey(rows: int, items: int, answers: int, gaps: float, seed: int = 71) -> pd.DataFrame:
    """Synthetic answers from 0, in classes of unequal size."""
    rng = np.random.default_rng(seed)
    classes = rng.choice(CLASSES, rows, p=[0.4, 0.3, 0.2, 0.1])
    chances = rng.dirichlet([0.6] * answers, (CLASSES, items)).cumsum(axis=2)[classes]
    given = (rng.random((rows, items, 1)) > chances).sum(axis=2).astype(float)
    given[rng.random(given.shape) < gaps] = np.nan
    return pd.DataFrame(given, columns=[f"q{n}" for n in range(items)])


def ours(frame: pd.DataFrame) -> float:
    fitted = commensura.Segmenter(CLASSES, method="latent").fit(frame)._fitted()
    assert isinstance(fitted, WithRows)
    likelihood = likelihood_of(fitted.now)
    assert likelihood
    return likelihood.log_likelihood


def theirs(frame: pd.DataFrame) -> float:
    """With the quickest of its emissions that suits the answers."""
    kind = "binary" if frame.max(axis=None) == 1 else "categorical"
    kind += "_nan" if frame.isna().any(axis=None) else ""
    model = StepMix(CLASSES, measurement=kind, n_init=10, random_state=0, progress_bar=0)
    return float(model.fit(frame).score(frame)) * len(frame)


def run(rows: int = RESPONDENTS) -> None:
    ours(survey(500, *SURVEYS[0]))
    header("Survey", "StepMix", "Commensura", "Ratio", "Log-likelihood below theirs")
    for items, answers, gaps in SURVEYS:
        frame, seconds = survey(rows, items, answers, gaps), []
        for _ in range(RUNS):
            start = time.perf_counter()
            our_fit = ours(frame)
            seconds.append(time.perf_counter() - start)
        # One run of theirs is ten fits, and takes long enough to be steady.
        start = time.perf_counter()
        their_fit = theirs(frame)
        their_time = time.perf_counter() - start
        row(
            f"{items} items, {answers} answers, {gaps:.0%} gaps",
            *(f"{their_time:.1f} s", f"{median(seconds):.2f} s"),
            *(f"{their_time / median(seconds):.0f}x", f"{(our_fit / their_fit - 1):.5%}"),
        )
