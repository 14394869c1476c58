"""`Segmenter.fit` on a dataframe, beside what a user of scikit-learn would write."""

import time
from collections.abc import Callable
from statistics import median

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import commensura
from benchmarks.report import header, milliseconds, row
from benchmarks.tables import SHAPES, K, synthetic
from commensura.clustering.base.arrays import Indices

# By rows, how many times faster it should be.
TARGETS = {10_000: 2, 1_000_000: 10}
RUNS = 5

Fit = Callable[[pd.DataFrame], Indices]


def ours(frame: pd.DataFrame) -> Indices:
    return commensura.Segmenter(K).fit(frame).labels_


def theirs(frame: pd.DataFrame) -> Indices:
    pipeline = make_pipeline(StandardScaler(), KMeans(K, n_init=10, random_state=0))
    return np.asarray(pipeline.fit(frame)[-1].labels_)


def objective(frame: pd.DataFrame, labels: Indices) -> float:
    """Worked out afresh, so that both are scored on the same z-scores."""
    scaled = (frame - frame.mean()) / frame.std()
    return float(((scaled - scaled.groupby(labels).transform("mean")) ** 2).to_numpy().sum())


def compare(frame: pd.DataFrame) -> list[tuple[float, float]]:
    """The median seconds and the objective of ours, then of theirs. They take turns."""
    seconds: dict[Fit, list[float]] = {ours: [], theirs: []}
    labels: dict[Fit, Indices] = {}
    for _ in range(RUNS):
        for fit, taken in seconds.items():
            start = time.perf_counter()
            labels[fit] = fit(frame)
            taken.append(time.perf_counter() - start)
    return [(median(taken), objective(frame, labels[fit])) for fit, taken in seconds.items()]


def run() -> None:
    # Each library loads its compiled code on first use.
    compare(synthetic(1000))
    header(
        *("Rows", "Shape", "Segmenter", "StandardScaler + KMeans", "Faster by", "Target"),
        *("Our objective", "Theirs"),
    )
    for rows, target in TARGETS.items():
        for shape in SHAPES:
            (our_time, our_score), (their_time, their_score) = compare(synthetic(rows, shape))
            row(
                *(f"{rows:,}", shape, milliseconds(our_time), milliseconds(their_time)),
                *(f"{their_time / our_time:.1f}x", f"{target}x"),
                *(f"{our_score:,.1f}", f"{their_score:,.1f}"),
            )
