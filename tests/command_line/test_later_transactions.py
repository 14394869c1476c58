"""Next year's transactions, under a model of this year's customers."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

from commensura.sample_data import TRANSACTIONS
from tests.command_line.test_applying import invoke

TEA = "Department: Tea (%)"


def summarised(name, *options):
    arguments = ("--customer", "Customer ID", "--shares", "Department", *options)
    assert invoke("summarise", f"{name}.csv", *arguments, "--out", f"{name}-by.csv").exit_code == 0
    return pd.read_csv(f"{name}-by.csv")


def applied(command, path, *options):
    result = invoke(command, "m.json", path, "--out", "out.csv", "--json", *options)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout), pd.read_csv("out.csv")


@pytest.fixture
def lines(tmp_path, monkeypatch):
    """Fits m.json on old.csv. In new.csv the department Tea has closed."""
    monkeypatch.chdir(tmp_path)
    lines = pd.read_csv(TRANSACTIONS)
    lines.to_csv("old.csv", index=False)
    lines[lines["Department"] != "Tea"].to_csv("new.csv", index=False)
    summarised("old", "--period", "60", "--plan", "plan.json")
    invoke("fit", "old-by.csv", "--model", "m.json", "--out", "fit.csv")
    return lines


def give_the_model_its_plan():
    assert invoke("fit", "old-by.csv", "--plan", "plan.json", "--model", "m.json").exit_code == 0


@pytest.mark.parametrize("command", ["apply", "drift"])
def test_raw_lines_are_added_up_as_the_models_own_were(lines, command):
    assert "one row per customer" in invoke(command, "m.json", "old.csv", "--out", "o.csv").stderr
    give_the_model_its_plan()
    found, out = applied(command, "old.csv")
    same = ["Customer ID", "Trend", "segment"]
    assert out[same].equals(pd.read_csv("fit.csv")[same])
    assert "lines became 240 rows" in found["notes"][0]


def test_a_department_that_has_gone_has_the_share_0(lines):
    give_the_model_its_plan()
    assert TEA not in summarised("new", "--period", "60")
    _, from_lines = applied("apply", "new.csv")
    found, from_table = applied("drift", "new-by.csv", "--earlier", "old.csv")
    assert set(from_lines[TEA].dropna()) == set(from_table[TEA].dropna()) == {0}
    assert from_table["segment"].equals(from_lines["segment"])
    assert any(note.startswith(f"{TEA} is not in the file") for note in found["notes"])
    assert found["movers"]["moved"] > 0 and found["fresh"]


def test_a_share_that_fell_to_0_is_not_written_as_a_flag(lines):
    summarised("new")
    rows = [
        row for row in invoke("drift", "m.json", "new-by.csv").stdout.splitlines() if TEA in row
    ]
    shares = [float(each) for each in re.findall(r"([\d.]+)% ", " ".join(rows))]
    assert shares and max(shares) <= 100


def test_amounts_may_gain_or_lose_their_sign(lines):
    give_the_model_its_plan()
    _, plain = applied("apply", "old.csv")
    model = Path("m.json")
    model.write_text(model.read_text("utf-8").replace("Value (£)", "Value"), "utf-8")
    assert applied("apply", "old.csv")[1]["segment"].equals(plain["segment"])


def test_a_share_is_0_only_if_the_others_prove_it(lines):
    table = pd.read_csv("old-by.csv")
    for changed, cause in (
        (table.drop(columns=TEA), "do not add up to 100"),
        (table.rename(columns={TEA: "Department: (the rest) (%)"}), "largest levels"),
        (table.rename(columns={TEA: "Department: TEA (%)"}), "rename that"),
    ):
        changed.to_csv("changed.csv", index=False)
        assert cause in invoke("apply", "m.json", "changed.csv", "--out", "o.csv").stderr
