"""What the benchmarks run on: seeded synthetic tables, and public ones where they are present."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.files import read_file, read_table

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


def unfamiliar(rows: int, variables: int) -> pd.DataFrame:
    """Twelve groups in five hidden factors, seen through correlated and partly skewed variables."""
    rng = np.random.default_rng([SEED + 1, rows, variables])
    groups = rng.choice(12, rows, p=rng.dirichlet(np.full(12, 3)))
    factors = rng.normal(0, 1.6, (12, 5))[groups] + rng.standard_t(8, (rows, 5))
    values = factors @ rng.normal(0, 0.45, (5, variables)) + rng.normal(size=(rows, variables))
    values[:, ::3] = np.exp(0.3 * values[:, ::3])
    return pd.DataFrame((100 * values).round(1), columns=[f"v{n + 1}" for n in range(variables)])


def write_transactions(path: Path, lines: int) -> None:
    """In the columns of the UCI online retail data: four lines an order, and ten a customer."""
    rng = np.random.default_rng(SEED)
    order, product = np.arange(lines) // 4, rng.integers(4000, size=lines)
    customer = rng.integers(lines // 10, size=lines // 4 + 1)[order]
    moments = np.datetime64("2024-01-01T00:00:00") + order * (4 * 31_000_000 // lines)
    columns = {
        "InvoiceNo": 500_000 + order,
        "StockCode": 20_000 + product,
        "Description": pa.array([f"SYNTHETIC PRODUCT NUMBER {n}" for n in range(4000)]).take(
            product
        ),
        "Quantity": rng.geometric(0.2, lines) * np.where(rng.random(lines) < 0.02, -1, 1),
        "InvoiceDate": moments,
        "UnitPrice": rng.lognormal(1, 0.8, 4000).round(2)[product],
        "CustomerID": pa.array(10_000 + customer, mask=customer % 20 == 0),
        "Country": pa.array(["United Kingdom", "France", "Germany"]).take(customer % 3),
    }
    pyarrow.csv.write_csv(pa.table(columns), path)


def as_csv(frame: pd.DataFrame) -> bytes:
    sink = pa.BufferOutputStream()
    pyarrow.csv.write_csv(pa.Table.from_pandas(frame), sink)
    return bytes(sink.getvalue())


def synthetic_study(rows: int, shape: str) -> tuple[Study, Recipe]:
    study = Study(read_table(as_csv(synthetic(rows, shape)), f"{rows:,} {shape}"))
    return study, study.default_recipe().but(k=K)


def unfamiliar_study(rows: int, variables: int) -> tuple[Study, Recipe]:
    study = Study(read_table(as_csv(unfamiliar(rows, variables)), f"{rows:,} x {variables}"))
    return study, study.default_recipe()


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
