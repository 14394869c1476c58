import json
import re

import pandas as pd
import pytest
from click.testing import CliRunner

from commensura.clustering.tables.reading import parts
from commensura.command_line import commensura
from tests.examples import blobs


def invoke(*arguments):
    return CliRunner().invoke(commensura, arguments, catch_exceptions=False)


@pytest.fixture
def table(run):
    table = blobs(3000, 2).assign(id=lambda t: t.index + 1, note="plain")
    assert run("fit", table.to_csv(index=False), "--model", "model.json").exit_code == 0
    return table


def both_ways(tmp_path, monkeypatch, content):
    """The output of apply on the file whole, and in parts."""
    (tmp_path / "new.csv").write_bytes(content)
    outputs = []
    for size in (parts.PART_BYTES, 9000):
        monkeypatch.setattr(parts, "PART_BYTES", size)
        assert invoke("apply", "model.json", "new.csv", "--out", "out.csv").exit_code == 0
        outputs.append((tmp_path / "out.csv").read_bytes())
    return outputs


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_file_in_parts_gives_the_same_bytes_as_whole(
    table, tmp_path, monkeypatch, encoding, ending
):
    table.loc[::7, "note"] = f'two{ending}"lines"; here'
    table.loc[2900:, "note"] = "Café crème à Zürich"
    header, body = table.to_csv(index=False, sep=";", decimal=",", lineterminator=ending).split(
        ending, 1
    )
    body = body.replace(";1500;plain", f';1500;12" pizza{ending}{header}')
    text = ending.join(["Customers in 2024", "", header, body, "Source: our own till"])
    whole, in_parts = both_ways(tmp_path, monkeypatch, text.encode(encoding))
    assert whole == in_parts
    assert len(pd.read_csv(tmp_path / "out.csv", sep=";", encoding=encoding)) == len(table)


def test_a_decimal_mark_proved_late_holds_for_the_whole_file(table, tmp_path, monkeypatch):
    table["a"] = [f"{1 + n % 3},{n % 1000:03}" for n in range(2999)] + ["0,5"]
    whole, in_parts = both_ways(tmp_path, monkeypatch, table.to_csv(index=False).encode())
    assert whole == in_parts
    assert whole.count(b"far outside") < len(table) / 10


def test_parquet_is_read_in_parts_too(table, tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "PARQUET_ROWS", 10)
    pd.concat([table] * 12).to_parquet(tmp_path / "new.parquet", index=False)
    found = json.loads(
        invoke("apply", "model.json", "new.parquet", "--out", "out.csv", "--json").stdout
    )
    sizes = [each["size"] for each in json.loads((tmp_path / "model.json").read_text())["segments"]]
    assert found["sizes"] == [12 * size for size in sizes]


def test_a_run_that_fails_late_leaves_the_old_output_whole(table, tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 9000)
    (tmp_path / "out.csv").write_text("last year")
    (tmp_path / "new.csv").write_text(table.to_csv(index=False) + "1,2,3,4,5,6\n")
    result = invoke("apply", "model.json", "new.csv", "--out", "out.csv")
    assert (result.exit_code, "1,2,3,4,5,6" in result.stderr) == (2, True)
    assert (tmp_path / "out.csv").read_text() == "last year"
    assert sorted(each.name for each in tmp_path.iterdir()) == [
        "in.csv",
        "model.json",
        "new.csv",
        "out.csv",
    ]


def test_drift_and_sql_from_the_command_line(table, tmp_path):
    table[:2000].to_csv(tmp_path / "new.csv", index=False)
    options = ("--earlier", "in.csv", "--out", "out.csv")
    assert (
        "0 are new, and 1,000 have gone"
        in invoke("drift", "model.json", "new.csv", *options).stdout
    )
    assert json.loads(invoke("drift", "model.json", "new.csv", "--json").stdout)["movers"] is None
    assert set(pd.read_csv(tmp_path / "out.csv")["moved"]) == {"no"}
    assert invoke("sql", "model.json", "--table", "t", "--dialect", "PostgreSQL").stdout.startswith(
        "SELECT"
    )


def test_the_report_is_self_contained_and_gives_no_customer_away(run, tmp_path):
    table = blobs(200).rename(columns={"a": "<script>a"}).assign(id=[f"ID{n}X" for n in range(200)])
    table.loc[7, "b"] = 987654
    assert (
        run("fit", table.to_csv(index=False), "--report", "r.html", "--weight", "c=2").exit_code
        == 0
    )
    page = (tmp_path / "r.html").read_text()
    for wanted in ("&lt;script&gt;a", "Holds to", "×2", "1 unit =", "would give away"):
        assert wanted in page
    for unwanted in ("<script", "://", "src=", "987,654", "ID7X"):
        assert unwanted not in page
    # With the hidden customer in it, the average would be near 4,900, and subtraction would tell.
    everyone = re.search(r">b</th><td[^>]*>([^<]*)</td>", page)[1]
    assert abs(float(everyone.replace("−", "-").replace(",", ""))) < 50


def test_no_output_is_replaced_unless_all_are(run, tmp_path, monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr("commensura.clustering.exporting.report.report_html", fail)
    (tmp_path / "out.csv").write_text("last year")
    assert run("fit", blobs(20).to_csv(), "--out", "out.csv", "--report", "r.html").exit_code == 2
    assert (tmp_path / "out.csv").read_text() == "last year"


def test_a_mistyped_command_is_not_taken_for_a_file():
    assert "Did you mean 'fit'" in invoke("fti", "in.csv").stderr


def test_outputs_may_not_overwrite_each_other(run):
    result = run("fit", blobs(20).to_csv(), "--model", "x.txt", "--report", "x.txt")
    assert (result.exit_code, "--report would overwrite" in result.stderr) == (2, True)


def test_a_part_with_no_number_is_gaps_but_a_file_with_none_is_refused(
    table, tmp_path, monkeypatch
):
    late = table.astype({"a": str})
    late.loc[1000:, "a"] = "pending"
    whole, in_parts = both_ways(tmp_path, monkeypatch, late.to_csv(index=False).encode())
    assert whole == in_parts
    table.assign(a="58 or so").to_csv(tmp_path / "new.csv", index=False)
    assert (
        "a must hold numbers" in invoke("apply", "model.json", "new.csv", "--out", "out.csv").stderr
    )
    assert invoke("drift", "model.json", "in.csv", "--earlier", "typo.csv").exit_code == 2
