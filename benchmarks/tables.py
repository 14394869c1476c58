"""What the benchmarks run on: seeded synthetic tables, and public ones where they are present."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from clustering.reading.files import read_file, read_table
from clustering.recipe import Recipe
from clustering.study import Study

PUBLIC = Path(__file__).parents[2] / "shared" / "data" / "tables"
SIZES = (500, 10_000, 100_000, 1_000_000)
SHAPES = ("separate", "overlapping", "heavy-tailed")
K = 6
SEED = 2027


def synthetic(rows: int, shape: str = "overlapping", variables: int = 8) -> pd.DataFrame:
    """Seven groups of unequal size, so that k = 6 has a real choice to make."""
    rng = np.random.default_rng([SEED, rows, SHAPES.index(shape)])
    centres = rng.normal(0, 2.5 if shape == "separate" else 1.2, (7, variables))
    groups = rng.choice(7, rows, p=rng.dirichlet(np.full(7, 8)))
    values = centres[groups] + rng.normal(size=(rows, variables))
    values = np.exp(0.6 * values) if shape == "heavy-tailed" else values
    return pd.DataFrame((100 * values).round(2), columns=[f"v{n + 1}" for n in range(variables)])


def as_csv(frame: pd.DataFrame) -> bytes:
    sink = pa.BufferOutputStream()
    pyarrow.csv.write_csv(pa.Table.from_pandas(frame), sink)
    return bytes(sink.getvalue())


def synthetic_study(rows: int, shape: str) -> tuple[Study, Recipe]:
    study = Study(read_table(as_csv(synthetic(rows, shape)), f"{rows:,} {shape}"))
    return study, study.default_recipe().but(k=K)


def public_studies() -> Iterator[tuple[str, Study, Recipe]]:
    if not PUBLIC.exists():
        print(f"No public tables at {PUBLIC}, so only synthetic ones are measured.\n")
        return
    for name in (
        "wholesale.csv",
        "marketing_campaign.csv",
        "bank-full.csv",
        "midwest.csv",
        "bfi.csv",
    ):
        study = Study(read_file(PUBLIC / name))
        yield name, study, study.default_recipe().but(k=K)
        if name == "marketing_campaign.csv":
            numeric = [c.name for c in study.table.columns if c.usable and c.kind == "numeric"]
            yield f"{name}, flags on", study, study.default_recipe(numeric).but(k=K)
