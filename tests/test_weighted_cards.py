"""Every card and document under case weights, on tables that give them little to go on."""

import json

import pytest

from commensura.components.background import CARDS
from tests.test_groups_in_robustness import drawn
from tests.test_trying_a_weight import Session


def table_with(weights):
    rows = (f"{n * n % 17}.5,{n % 5}.25,{'ab'[n % 2]},{each}\n" for n, each in enumerate(weights))
    return "x,y,kind,w\n" + "".join(rows)


WEIGHTS = {
    "three rows": [0.2, 1.5, 3.5],
    "one row outweighs the rest": [1e9, *[0.5, 1.5] * 15],
}


@pytest.mark.parametrize("weights", WEIGHTS.values(), ids=WEIGHTS)
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.slow
def test_every_card_and_document_copes_with_awkward_case_weights(weights):
    session = Session(table_with(weights))
    analysis = session.state["analysis"]
    analysis["reading"]["case_weight"] = "w"
    for recipe in (analysis["recipe"], analysis["baseline"]):
        recipe["variables"] = [each for each in recipe["variables"] if each["column"] != "w"]
    session.edit(kind="outcome", value="kind")
    session.edit(kind="value", value="y")
    cards = {name: json.dumps(drawn(session, name), allow_nan=False) for name in CARDS}
    assert "weighted by w," in cards["segment-overview"]
    assert "weighted by w," in cards["holding"]
    assert "Weighted share" in cards["heat-map"]
    assert "in proportion to their case weights" in cards["controls-with-no-groups"]
    assert not any("nan%" in each for each in cards.values())
    place = {"table": session.table, "state": session.state}
    assert b"weighted by w," in session.client.post("/api/export/report", json=place).data
