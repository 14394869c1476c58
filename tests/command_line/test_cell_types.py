"""An export changes no cell."""

import io
import tempfile
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from python_calamine import CalamineWorkbook

from commensura.clustering.exporting import workbook
from commensura.clustering.exporting.worksheets import Exact
from commensura.command_line import commensura
from tests.examples import CAVIAR, table_of
from tests.spreadsheets import xlsx_of

COLUMNS = {
    "spend": [0.1 + 0.2, 1.5e-9, 1200.0, 7.25],
    "visits": [3.0, 1.0, 3.0, 8.0],
    "member": [True, False, True, True],
    "joined": [date(2024, 4, 3), date(1901, 1, 2), date(9999, 12, 31), date(2020, 2, 29)],
    "seen": [datetime(2024, 4, day, 9, 30, 15, 250_000) for day in range(1, 5)],
    "opens": [time(9, 30), time(0, 0, 1), time(23, 59, 59), time(12)],
    "waited": [timedelta(hours=26), timedelta(minutes=5), timedelta(days=9), timedelta(seconds=1)],
    "code": ["12", "007", "TRUE", "2024-04-03"],
}
MIXED = {"mixed": [1.5, "n/a", True, date(2024, 4, 3)]}
SHOWN_AS = {date: "d/m/yy", datetime: "d/m/yy h:mm", time: "h:mm", timedelta: "[h]:mm"}


def workbook_of(columns):
    def write(book, sheet):
        for at, cells in enumerate(columns.values()):
            for row, cell in enumerate(cells, 1):
                shown = book.add_format({"num_format": SHOWN_AS.get(type(cell), "General")})
                sheet.write(row, at, Exact(cell) if type(cell) is float else cell, shown)

    return xlsx_of([list(columns)], write)


def typed_cells(path, names):
    sheet = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
    columns = {name: cells for name, *cells in zip(*sheet.to_python(), strict=True)}
    return with_types({name: columns[name] for name in names})


def with_types(columns):
    return {name: [(type(cell), cell) for cell in cells] for name, cells in columns.items()}


def apply(content, out):
    Path("later").write_bytes(content)
    arguments = ["apply", "model.json", "later", "--out", out]
    assert CliRunner().invoke(commensura, arguments, catch_exceptions=False).exit_code == 0


@pytest.mark.parametrize("options", [[], ["--kind", "visits=nominal", "--kind", "joined=text"]])
@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (workbook_of(COLUMNS | MIXED), COLUMNS | MIXED),
        (pd.DataFrame(COLUMNS).to_parquet(), COLUMNS),
    ],
    ids=["xlsx", "Parquet"],
)
def test_each_cell_keeps_its_type_in_xlsx(run, content, columns, options):
    run("fit", content, "-k", "2", *options, "--out", "fitted.xlsx", "--model", "model.json")
    assert typed_cells("fitted.xlsx", columns) == with_types(columns)
    apply(content, "applied.xlsx")
    assert typed_cells("applied.xlsx", columns) == with_types(columns)


def test_a_value_that_excel_cannot_hold_stays_text(run):
    columns = {
        "id": [2**63 - 1, 5, 6],
        "price": [Decimal("1.50"), Decimal("12345678901234567.89"), Decimal("2.00")],
        "born": [date(1850, 1, 1), date(1990, 1, 1), date(1991, 1, 1)],
    }
    run("fit", pd.DataFrame(columns).to_parquet(), "-k", "2", "--out", "out.xlsx")
    assert typed_cells("out.xlsx", columns) == with_types(
        {
            "id": [str(2**63 - 1), 5.0, 6.0],
            "price": [1.5, "12345678901234567.89", 2.0],
            "born": ["1850-01-01", *columns["born"][1:]],
        }
    )


def test_a_csv_number_made_a_category_is_still_a_number(run):
    content = "a;tier;zip\n1;1,5;01234\n2;2,5;12345\n9;1,5;12345\n"
    run("fit", content, "--kind", "tier=nominal", "--kind", "zip=nominal", "--out", "out.xlsx")
    assert typed_cells("out.xlsx", ["tier", "zip"]) == with_types(
        {"tier": [1.5, 2.5, 1.5], "zip": ["01234", "12345", "12345"]}
    )


def test_a_share_that_the_model_converts_is_exported_as_typed(run):
    run("fit", "spend,share\n440,82%\n407,45%\n243,13%\n119,86%\n", "--model", "model.json")
    apply(b"spend,share\n440,0.82\n407,0.45\n243,0.13\n", "out.xlsx")
    assert typed_cells("out.xlsx", ["share"]) == with_types({"share": [0.82, 0.45, 0.13]})


def test_a_guarded_csv_reads_back_as_it_was(run):
    columns = {
        "=phone": ["+49 30 1234567", "@home", "'=quoted", "'plain", "=1+1"],
        "spend": ["-", "-3", "12.5", "40", "7"],
        "visits": ["1", "2", "3", "9", "'-5"],
    }
    result = run("fit", pd.DataFrame(columns).to_parquet(), "-k", "2", "--out", "out.csv")
    assert "In =phone and spend, text that starts with" in result.stderr
    written = pd.read_csv(io.BytesIO(Path("out.csv").read_bytes()), dtype=str)
    assert written["'=phone"].tolist() == [
        "'+49 30 1234567",
        "'@home",
        "''=quoted",
        "'plain",
        "'=1+1",
    ]
    assert written["spend"].tolist() == ["'-", "-3", "12.5", "40", "7"]
    again = table_of(Path("out.csv").read_bytes())
    assert {name: again[name].cells.to_pylist() for name in columns} == columns
    assert not any(note.doubtful for note in again["spend"].notes)


def test_an_interrupted_workbook_leaves_nothing_behind(run, monkeypatch, tmp_path):
    folder, drafts = tmp_path / "temporary", []

    def interrupt(page, *_):
        drafts.extend([page.row_data_fh, *folder.glob("*/*")])
        raise KeyboardInterrupt

    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setattr(workbook, "_write_row", interrupt)
    run("fit", CAVIAR, "--out", "out.xlsx")
    handle, _ = drafts
    assert handle.closed
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["in.csv", "temporary"]
