"""Models on an awkward table, and a later file with what they have not seen."""

import io

import numpy as np
import pandas as pd

from commensura.clustering.models.assigning import assign
from commensura.clustering.models.fitting import model_job
from commensura.clustering.models.later_files import tables_for
from commensura.clustering.models.model import model_text, parse_model
from commensura.clustering.tables.reading.expected import File
from tests.examples import after, bytes_of, source_of

MONEY, TOWN, PATH = 'it\'s "£" a.b', "select; --town", "Zoë's\\shelf"
TOWNS = ["O'Hara", "Zoë", "a\\b", "${env:HOME}", "50%_x", ""]
ON = [("on", name, True) for name in (TOWN, PATH, "joined", "tier", "code", "member")]
KINDS = [("read", "tier", "ordinal", "kind"), ("read", "code", "nominal", "kind")]
TREATED = [("log", MONEY, True), ("outliers", MONEY, "cap"), ("outliers", "visits", "exclude")]
EVERYTHING = [*KINDS, *ON, *TREATED, ("drag", TOWN, 2.5), ("drag", "joined", 0.4)]
CASES = {
    "everything": [*EVERYTHING, ("k", "", 6)],
    "one segment": [("k", "", 1)],
    "range": [*EVERYTHING, ("scaler", "", "range")],
    "tied medoids": [
        *KINDS,
        *ON,
        *(("on", name, False) for name in (MONEY, "visits", "joined")),
        ("method", "", "kmedoids"),
    ],
    "ward": [*EVERYTHING, ("method", "", "ward")],
    "map": [*TREATED, ("method", "", "som")],
    "mixture": [*TREATED, ("method", "", "mixture")],
    "latent": [*EVERYTHING, ("scaler", "", "rank"), ("method", "", "latent")],
    "tree": [*EVERYTHING, ("target", "", "visits"), ("k", "", 7)],
    "aside": [*EVERYTHING, ("aside", "", "2"), ("on", "visits", False), ("aside", "", "3")],
}


def customers(rows=400, seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "id": [f"c{n}" for n in range(rows)],
            MONEY: (np.exp(rng.normal(5, 1.5, rows)) - 30).round(2),
            "visits": rng.geometric(0.2, rows).astype(float),
            TOWN: rng.choice(TOWNS, rows),
            PATH: rng.choice(["Drink > Tea", "Drink > Wine", "Food > Bread"], rows),
            "joined": pd.Timestamp("1968-01-01")
            + pd.to_timedelta(rng.integers(2e8, size=rows), "s"),
            "tier": rng.choice(["Gold", "Silver", "Bronze"], rows),
            "code": pd.array(rng.integers(1, 4, rows), "Int64"),
            "member": rng.choice(["Yes", "No"], rows),
            "segment": "old",
        }
    )
    for name in (MONEY, "visits", "joined"):
        table[name] = table[name].mask(rng.random(rows) < 0.05)
    return table


def later_customers():
    table = customers(300, seed=1)
    table.loc[:9, TOWN] = ["Oz", " o'hara ", "ZOë", "N/A", None] * 2
    table.loc[10:19, "tier"] = ["Tin", "gold", None, "Tin", "SILVER"] * 2
    table.loc[20:23, PATH] = ["drink>tea", "Food  >  Bread", "Toys > Kite", None]
    table.loc[24:25, "code"] = [9, None]
    table.loc[26, [MONEY, "visits", TOWN, PATH, "joined", "tier", "code", "member"]] = None
    table.loc[27:29, MONEY] = [1e9, 0, np.inf]
    return table


def fitted(edits, content=None):
    """The model as it comes back from its file, and the segments that it was made from."""
    source = source_of(customers() if content is None else content)
    state = after(source, *edits)
    study = state.study_of(source)
    model = parse_model(model_text(model_job(study, state.analysis).result()))
    return model, study.compare(state.analysis).now


def file_of(content):
    return File("later.csv", lambda: io.BytesIO(bytes_of(content)))


def applied(model, content):
    [table] = tables_for(model, file_of(content))
    return assign(model, table)
