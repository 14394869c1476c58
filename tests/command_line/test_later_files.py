"""A later file, saved by other programs and people than the first."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

from tests.command_line.test_applying import invoke
from tests.examples import blobs


@pytest.fixture
def customers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return (300 + 30 * blobs(120, 2)).round().astype(int)


def fitted(path, *options):
    assert invoke("fit", path, "--model", "m.json", "--out", "fit.csv", *options).exit_code == 0
    return pd.read_csv("fit.csv")["segment"].tolist()


def applied(path, *options):
    result = invoke("apply", "m.json", path, "--out", "out.csv", *options)
    assert result.exit_code == 0
    return pd.read_csv("out.csv")["segment"].tolist()


def drift(later, earlier, *options):
    return json.loads(
        invoke("drift", "m.json", later, "--earlier", earlier, "--json", *options).stdout
    )


@pytest.mark.parametrize("counter", ["", "Row", "index", "#", "Row ID"])
def test_customers_are_never_followed_by_their_row_number(customers, counter):
    named = customers.assign(CustomerID=customers.index + 1)
    named.to_csv("old.csv", index_label=counter)
    named.sample(frac=1, random_state=0, ignore_index=True).to_csv("new.csv", index_label=counter)
    fitted("old.csv", "--use", "a", "--use", "b")
    found = drift("new.csv", "old.csv")
    assert (found["movers"]["compared"], found["movers"]["moved"]) == (120, 0)
    assert "matched by CustomerID" in found["findings"][0]
    customers.assign(Zip=[f"0{7 * n + 1000}" for n in range(120)]).to_csv(
        "old.csv", index_label=counter
    )
    fitted("old.csv", "--use", "a", "--use", "b")
    assert "only row numbers" in drift("new.csv", "old.csv")["findings"][0]


def test_an_export_can_stand_for_the_earlier_file(customers):
    customers.assign(
        ID=[f"+44 7700 9{n:05}" for n in range(120)], Mail=lambda t: "m" + t.ID
    ).to_csv("old.csv", index=False)
    fitted("old.csv")
    assert drift("old.csv", "fit.csv")["movers"]["compared"] == 120
    pd.read_csv("old.csv").assign(ID=range(120)).to_csv("new.csv", index=False)
    assert "No ID is in both files" in drift("new.csv", "old.csv")["findings"][0]
    assert drift("new.csv", "old.csv", "--id", "Mail")["movers"]["compared"] == 120


@pytest.mark.parametrize("large", [12_500, 125_000])
def test_one_big_spender_does_not_turn_thousands_into_decimals(customers, tmp_path, large):
    customers.to_csv("old.csv", index=False)
    fitted("old.csv")
    found = []
    for cell in (large, f'"{large:,}"'):
        (tmp_path / "new.csv").write_text(f"a,b\n{cell},300\n200,300\n310,300\n")
        found.append((applied("new.csv"), pd.read_csv("out.csv")["segment_note"][0]))
    assert found[0] == found[1]


@pytest.mark.parametrize("spends", [[0, 0, 0, 6916], [400, 800, 1250, 6916], [1250, 6916]])
def test_points_for_thousands_are_known_by_the_models_numbers(customers, spends):
    spend = np.resize(spends, 120) * np.linspace(1, 1.1, 120) // 1
    customers.assign(b=spend).to_csv("old.csv", index=False)
    customers.assign(b=[f"{n:,.0f}".replace(",", ".") for n in spend]).to_csv(
        "new.csv", index=False
    )
    assert fitted("old.csv") == applied("new.csv")


@pytest.mark.parametrize(("low", "high"), [(40, 115), (0.1, 1.5), (5, 95), (-200, 90)])
def test_percentages_match_their_fractions_either_way(customers, low, high):
    rates = np.linspace(low, high, 120).round(2).clip(0)
    customers.assign(b=[f"{each}%" for each in rates]).to_csv("signs.csv", index=False)
    customers.assign(b=rates / 100).to_excel("fractions.xlsx", index=False)
    assert fitted("signs.csv") == applied("fractions.xlsx")
    assert fitted("fractions.xlsx") == applied("signs.csv")


@pytest.mark.parametrize("forms", [("{:02}", "{}"), ("{}", "{:03}"), ("-{} off", "'-{} off")])
def test_codes_match_however_they_were_saved(customers, forms):
    for name, form in zip(("old.csv", "new.csv"), forms, strict=True):
        customers.assign(area=[form.format(n % 3 + 1) for n in range(120)]).to_csv(
            name, index=False
        )
    assert fitted("old.csv", "--kind", "area=nominal", "--weight", "area=3") == applied("new.csv")
    assert (
        "fit it again"
        in invoke("apply", "m.json", "new.csv", "--kind", "area=date", "--out", "o.csv").stderr
    )


def test_a_flag_can_come_back_as_letters(customers):
    flags = np.arange(120) % 2
    customers.assign(vip=flags).to_csv("old.csv", index=False)
    customers.assign(vip=np.array(["N", "Y"])[flags]).to_csv("new.csv", index=False)
    assert fitted("old.csv", "--weight", "vip=3") == applied("new.csv")
    customers.assign(vip=np.array(["F", "M"])[flags]).to_csv("new.csv", index=False)
    refusal = invoke("apply", "m.json", "new.csv", "--out", "o.csv").stderr
    assert "vip has answers such as “F”, and the model was fitted on numbers" in refusal


def test_sheets_and_their_numbers_and_dates_are_kept(customers):
    now = customers.assign(id=range(120), spare=1000, day=pd.Timestamp("2024-03-05"), code="007")
    with pd.ExcelWriter("book.xlsx") as book:
        now[:50].to_excel(book, sheet_name="Old", index=False)
        now.to_excel(book, sheet_name="Now", index=False)
    assert fitted("book.xlsx", "--sheet", "Now") == applied("book.xlsx")
    assert (
        drift("book.xlsx", "book.xlsx", "--sheet", "Now", "--earlier-sheet", "Old")["movers"]["new"]
        == 70
    )
    shutil.copy("book.xlsx", "copy.xlsx")
    findings = drift("book.xlsx", "copy.xlsx", "--sheet", "Old")["findings"]
    assert findings[0].startswith("From copy.xlsx (sheet “Old”) to book.xlsx (sheet “Old”)")
    assert findings[0].endswith("0 are new, and 0 have gone.")
    invoke("apply", "m.json", "book.xlsx", "--out", "out.xlsx")
    first = pd.read_excel("out.xlsx", dtype=object, engine="calamine").iloc[0]
    assert first[["spare", "day", "code"]].tolist() == [1000, pd.Timestamp("2024-03-05"), "007"]


def test_a_name_that_the_files_encoding_lacks_is_kept(customers, tmp_path):
    customers.assign(town="Zürich, café crème").to_csv("old.csv", index=False, encoding="cp1252")
    invoke("fit", "old.csv", "--model", "m.json")
    model = json.loads((tmp_path / "m.json").read_text())
    model["segments"][0]["name"] = "Věrní ★"
    (tmp_path / "m.json").write_text(json.dumps(model))
    invoke("apply", "m.json", "old.csv", "--out", "out.tsv")
    out = pd.read_csv("out.tsv", sep="\t", encoding="utf-8-sig")
    assert ("Věrní ★" in set(out["segment_name"]), out["town"][0]) == (True, "Zürich, café crème")
