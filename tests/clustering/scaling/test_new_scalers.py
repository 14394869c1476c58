"""A scaler added as docs/architecture.md says."""

import json
from dataclasses import dataclass

import duckdb
import numpy as np
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.models.model import model_text, parse_model
from commensura.clustering.models.sql import sql_for
from commensura.clustering.scaling.rulers import Ruler
from commensura.clustering.scaling.scalers import SCALERS, Scaler
from tests.models import EVERYTHING, MONEY, applied, customers, fitted, later_customers


@dataclass(frozen=True)
class TanhRuler(Ruler):
    origin: float
    spread: float

    def measure(self, values):
        return np.tanh((values - self.origin) / self.spread)

    def slope(self, at):
        return 1 / (self.spread * np.cosh((at - self.origin) / self.spread) ** 2)


@dataclass(frozen=True)
class StepRuler(Ruler):
    edges: tuple[float, ...]

    def measure(self, values):
        return np.searchsorted(self.edges, values).astype(float)

    def slope(self, at):
        return len(self.edges) / np.ptp(self.edges)


NEW = {
    "tanh": lambda values: TanhRuler(values.mean(), values.std()),
    "steps": lambda values: StepRuler(tuple(np.linspace(values.min(), values.max(), 9))),
}


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    for name, fit in NEW.items():
        monkeypatch.setitem(SCALERS, name, Scaler("New", name, "Assumes little.", fit))


@pytest.mark.parametrize("scaler", [*NEW, "zscore", "rank"])
def test_a_model_saves_the_transform_that_was_fitted(scaler):
    model, now = fitted([*EVERYTHING, ("scaler", "", scaler)])
    assert model.stages[0].transform.scales == now.space.scales
    assert applied(model, customers()).segments.tolist() == now.segments.tolist()
    assert len({model, parse_model(model_text(model))}) == 1


def test_a_new_scaler_gets_its_sql_from_its_arithmetic():
    model, later = fitted([*EVERYTHING, ("scaler", "", "tanh")])[0], later_customers()
    with duckdb.connect() as database:
        database.register("later", later)
        rows = database.execute(sql_for(model, "later", "duckdb")).fetchall()
    assert [row[-1] or 0 for row in rows] == applied(model, later).segments.tolist()


def test_a_scaler_that_is_no_formula_is_refused_in_sql():
    with pytest.raises(InputError, match="SQL has no formula"):
        sql_for(fitted([("scaler", "", "steps")])[0], "later", "duckdb")


@pytest.mark.parametrize(
    "ruler",
    [
        {"ruler": "Unheard", "origin": 0, "spread": 1},
        {"ruler": "TanhRuler", "origin": 0},
        {"origin": 0, "spread": 0},
        {"origin": float("nan"), "spread": 1},
        {"origin": 0, "spread": 1, "more": 2},
        {"values": [2, 1], "ranks": [0.5, 1]},
        {"values": [[1], [2]], "ranks": [0.5, 1]},
        [0, 1],
    ],
)
def test_a_damaged_ruler_is_refused(ruler):
    saved = json.loads(model_text(fitted([])[0]))
    [money] = [each for each in saved["stages"][0]["inputs"] if each["column"] == MONEY]
    money["number"]["scaler"] = ruler
    with pytest.raises(InputError, match="damaged"):
        parse_model(json.dumps(saved))
