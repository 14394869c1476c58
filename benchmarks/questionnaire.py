"""Each survey feature, through the command line and through Python, on a synthetic survey."""

import shlex
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat
from typing import Any

import numpy as np
import pandas as pd
import pyreadstat

import commensura
from benchmarks import report
from benchmarks.processes import timed
from benchmarks.tables import SEED, as_csv

SIZES = (1000, 100_000)
RUNS = 5
WORDS = ("Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree")
ITEMS = [f"Q{topic}_{at}" for topic in range(1, 5) for at in range(1, 6)]
SHOPS = ("Market", "Online", "Corner shop", "Supermarket", "Farm", "Discounter")


def _fit(path: Path, **parameters: object) -> object:
    # It warns where the survey's weight goes unused.
    with warnings.catch_warnings(action="ignore"):
        return commensura.Segmenter(4).set_params(**parameters).fit(path)


FEATURES: dict[str, tuple[str, Callable[[Path], object]]] = {
    "The data check": ("inspect survey.csv", commensura.inspect),
    "Word scales and a multi-select": ("fit survey.csv -k 4", _fit),
    "SPSS": ("fit survey.sav -k 4", _fit),
    "Finding scales": ("fit survey.csv -k 4 --find-scales", partial(_fit, find_scales=True)),
    "Centring": (
        f"fit survey.csv -k 4 --group Answers={','.join(ITEMS)} --centre Answers",
        partial(_fit, groups={"Answers": ITEMS}, centre="Answers"),
    ),
    "Case weights": ("fit survey.csv -k 4 --case-weight wt", partial(_fit, case_weight="wt")),
    "Latent classes": ("fit survey.csv -k 4 --method latent", partial(_fit, method="latent")),
}


def write_survey(folder: Path, rows: int) -> None:
    """Twenty statements on four topics, shops ticked, an age and a weight, as CSV and for SPSS."""
    rng = np.random.default_rng([SEED, rows])
    traits = rng.normal(0, 0.7, (4, 4))[rng.integers(4, size=rows)] + rng.normal(0, 0.6, (rows, 4))
    felt = traits.repeat(5, axis=1) * np.tile([1, 1, -1, 1, 1], 4) + rng.normal(0, 0.3, (rows, 1))
    codes = (felt + rng.normal(3, 0.7, felt.shape)).round().clip(1, 5)
    answers = pd.DataFrame(codes, columns=ITEMS).mask(rng.random(codes.shape) < 0.03)
    ticked = rng.random((rows, len(SHOPS))) < 0.35
    others: dict[str, Any] = {
        "id": np.arange(rows) + 1,
        "shops": [";".join(np.compress(each, SHOPS)) for each in ticked],
        "age": rng.integers(18, 80, rows),
        "wt": rng.lognormal(-0.18, 0.6, rows).round(4),
    }
    words: dict[int | float, str] = dict(enumerate(WORDS, 1))
    worded = answers.apply(lambda column: column.map(words))
    (folder / "survey.csv").write_bytes(as_csv(worded.assign(**others)))
    labels = dict.fromkeys(ITEMS, words)
    pyreadstat.write_sav(
        answers.assign(**others), folder / "survey.sav", variable_value_labels=labels
    )


def run(sizes: tuple[int, ...] = SIZES, runs: int = RUNS) -> None:
    cells: dict[str, list[str]] = {name: [] for name in FEATURES}
    with TemporaryDirectory() as name:
        for rows in sizes:
            write_survey(Path(name), rows)
            for feature, (command, call) in FEATURES.items():
                verb, file, *options = shlex.split(command)
                path = Path(name) / file
                costs = [timed("app.py", verb, str(path), *options) for _ in range(runs)]
                calls = repeat(partial(call, path), number=1, repeat=runs)
                cells[feature] += [
                    f"{median(each.seconds for each in costs):.1f} s",
                    report.milliseconds(median(calls)),
                ]
    ways = [f"{rows:,} rows, {way}" for rows in sizes for way in ("command", "Python")]
    report.header("Feature", *ways)
    for feature, row in cells.items():
        report.row(feature, *row)
