"""The page, the command line and the API are one library."""

import io
import json
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

import commensura
from commensura import Segmenter
from commensura.clustering.methods import METHODS
from commensura.command_line import commensura as command
from commensura.components.dashboard import build_app
from commensura.server.store import Store

INCOME, SPEND = "Income (£)", "Yearly spend (£)"


def run(*arguments):
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


@pytest.fixture(autouse=True)
def customers(folder):
    """The first 600 of the sample, both as a dataframe and as customers.csv."""
    path = folder / "customers.csv"
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:601]))
    return pd.read_csv(path)


@pytest.fixture(scope="module")
def page():
    client = build_app(Store()).server.test_client()
    client.get("/")
    return client


@pytest.mark.parametrize("method", METHODS)
def test_one_recipe_gives_the_same_segments_numbers_and_names(page, customers, method):
    shown = {
        "table": page.post("/api/upload", data=Path("customers.csv").read_bytes()).json["table"]
    }
    for edit in (
        {"kind": "k", "value": 5},
        {"kind": "scaler", "value": "iqr"},
        {"kind": "on", "column": "Lives in", "value": True},
        {"kind": "weight", "column": "Children", "value": "3"},
        {"kind": "target", "value": "Loyalty card"}
        if method == "tree"
        else {"kind": "method", "value": method},
        {"kind": "name", "setting": "2", "value": "Regulars"},
    ):
        answer = page.post("/api/answer", json=shown | {"edit": edit}).json
        assert "error" not in answer, answer["error"]
        shown["state"] = answer["state"]
    Path("recipe.json").write_bytes(page.post("/api/export/recipe", json=shown).data)
    exported = pd.read_csv(io.BytesIO(page.post("/api/export/csv", json=shown).data))
    assert "Regulars" in set(exported["segment_name"])

    run("fit", "customers.csv", "--recipe", "recipe.json", "--out", "out.csv")
    pd.testing.assert_frame_equal(pd.read_csv("out.csv"), exported)
    for data in (customers, "customers.csv", commensura.read("customers.csv")):
        model = Segmenter(recipe="recipe.json").fit(data)
        assert model.recipe_["recipe"]["method"] == method
        assert (model.labels_ + 1).tolist() == exported["segment"].tolist()
        assert model.assign().to_csv(index=False) == exported.to_csv(index=False)


OPTIONS = ("-k", "3", "--group", f"Money={INCOME},{SPEND}", "--weight", "Money=2", "--log", INCOME)


@pytest.fixture
def grouped(customers):
    unfitted = Segmenter(3, groups={"Money": [INCOME, SPEND]}, weights={"Money": 2}, log=[INCOME])
    return unfitted.fit(customers)


@pytest.mark.filterwarnings("ignore:The table must hold")
def test_fit(grouped):
    said = run("fit", "customers.csv", *OPTIONS, "--json", "--model", "model.json")
    variables, profile = grouped.variables(), grouped.profile()
    assert variables["share"].to_dict() == said["shares"]
    assert variables["weight"].to_dict() == said["weights"]
    assert said["shares"]["Money"] == pytest.approx(said["shares"][INCOME] + said["shares"][SPEND])
    assert (profile["size"].tolist(), profile["name"].tolist()) == (said["sizes"], said["names"])
    assert (grouped.objective_, grouped.notes()) == (said["objective"], said["notes"])
    query = run("sql", "model.json", "--table", "a.b", "--dialect", "PostgreSQL")
    assert grouped.to_sql("a.b", dialect="postgres") == query


def test_an_outcome_and_a_value(customers):
    options = ("fit", "customers.csv", "--outcome", "Loyalty card", "--value", SPEND)
    said, model = (
        run(*options, "--json"),
        Segmenter(outcome="Loyalty card", value=SPEND).fit(customers),
    )
    profile, by_segment = model.profile(), customers.groupby(model.labels_)
    rates = by_segment["Loyalty card"].agg(lambda cards: (cards == "Yes").mean()).tolist()
    shares = (by_segment[SPEND].sum() / customers[SPEND].sum()).tolist()
    assert profile["outcome_mean"].tolist() == said["outcome"]["means"] == pytest.approx(rates)
    assert profile["value_share"].tolist() == said["value"]["shares"] == pytest.approx(shares)
    assert f"explain {said['outcome']['explained']:.0%} of Loyalty card" in model.notes()[-1]
    assert f"{shares[0]:.1%}" in run(*options)


def test_sweep(grouped):
    said = run("sweep", "customers.csv", *OPTIONS, "--vary", "Money", "--json")
    swept = grouped.sweep("Money")
    assert swept.positions.to_dict("records") == said["positions"]
    assert swept.tipping_points.to_dict("records") == said["tipping_points"]
    assert list(swept.plot().data[0].y) == [each["moved"] for each in said["positions"]]


def test_robustness(grouped):
    ranges = ("--range", "1.5", "--range", "Money=4", "--also-scaler", "iqr", "--draws", "8")
    said = run("robustness", "customers.csv", *OPTIONS, *ranges, "--json")
    found = grouped.robustness(1.5, factors={"Money": 4}, scalers=["iqr"], draws=8)
    assert (found.verdict, found.groups) == (said["verdict"], said["groups"])
    assert found.segments.reset_index().to_dict("records") == said["segments"]
    assert found.customers["firmness"].mean() == pytest.approx(said["firmness"])


def test_apply_and_drift(model, customers):
    later = customers.iloc[100:].assign(Children=customers["Children"] + 1)
    later.to_csv("later.csv", index=False)
    model.save("model.json")
    run("apply", "model.json", "later.csv", "--out", "out.csv")
    for data in (later, "later.csv"):
        assert model.assign(data).to_csv(index=False) == pd.read_csv("out.csv").to_csv(index=False)
    said = run("drift", "model.json", "later.csv", "--earlier", "customers.csv", "--json")
    for found in (model.drift(later), commensura.load("model.json").drift(later, "customers.csv")):
        assert found.movers == said["movers"] and found.movers["moved"] > 0
        assert found.shifts.to_dict("records") == said["shifts"]
        assert found.segments["fresh_overlap"].tolist() == said["fresh"]["overlaps"]
        assert found.customers.index.equals(later.index)


def test_inspect():
    said = run("inspect", "customers.csv", "--role", "Children=profile", "--json")
    found = commensura.inspect("customers.csv", role={"Children": "profile"})
    assert found.columns["role"].to_dict() == {c["name"]: c["role"] for c in said["columns"]}


def test_summarise_and_a_model_that_takes_transactions():
    options = ("--customer", "Customer ID", "--shares", "Department", "--out", "out.csv")
    said, lines = (
        run("summarise", "transactions.csv", *options, "--json"),
        pd.read_csv("transactions.csv"),
    )
    summary = commensura.summarise(lines, "Customer ID", shares=["Department"])
    pd.testing.assert_frame_equal(summary.customers, pd.read_csv("out.csv"))
    assert summary.lines == said["lines"]
    model = Segmenter().fit(summary)
    assert "Lines" not in model.variables().index
    assert (model.assign(lines)["segment"] == model.labels_ + 1).all()
