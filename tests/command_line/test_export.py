import csv
import io
import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from python_calamine import CalamineWorkbook

from commensura.clustering.exporting import workbook
from commensura.clustering.recipes.recipe_file import parse_recipe, recipe_text
from commensura.sample_data import CUSTOMERS
from tests.examples import CAVIAR
from tests.stored import upgraded

RECIPE_1 = Path(__file__).parents[1] / "fixtures" / "recipe-1.json"
AWKWARD = [
    ["id", "a.b", "<b>", "%{x}", "=1+1", "segment", " long "],
    ["007", "1.50", "-3", "Zoë", "=1+1", "old", "9223372036854775801"],
    ["008", "2", "+4", 'say "hi", twice', "@home", "old", "9223372036854775802"],
    ["009", "", "-£5", "two\nlines", "-dash", "new", "9223372036854775803"],
    ["010", "n/a", "", "<r>x</r>", "+44 20 7946", "new", "9223372036854775804"],
    ["011", "80", "70", " padded ", '="007"', "new", "9223372036854775805"],
]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def rows_of(name, encoding="utf-8-sig", **dialect):
    with Path(name).open(encoding=encoding, newline="") as file:
        return list(csv.reader(file, **dialect))


def test_csv_keeps_every_cell_and_guards_formulas(run):
    run("fit", as_csv(AWKWARD), "--out", "out.csv")
    rows = rows_of("out.csv")
    assert [row[:7] for row in rows] == [[*row[:4], "'" + row[4], *row[5:]] for row in AWKWARD]
    assert [row[7:] for row in rows] == [
        ["segment_2", "segment_note"],
        ["1", ""],
        ["1", ""],
        ["1", "filled: a.b took the median"],
        ["", "left out: no value in any variable in use"],
        ["2", ""],
    ]
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_xlsx_keeps_text_as_text_and_plain_numbers_as_numbers(run):
    run("fit", as_csv(AWKWARD), "--out", "out.xlsx")
    rows = (
        CalamineWorkbook.from_path("out.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    numbers = {"1.50": 1.5, "-3": -3, "2": 2, "80": 80, "70": 70}
    assert [row[:7] for row in rows] == [
        [numbers.get(cell, cell) for cell in row] for row in AWKWARD
    ]
    assert [row[7] for row in rows] == ["segment_2", 1, 1, 1, "", 2]
    assert b"<f>" not in ZipFile("out.xlsx").read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize(
    ("encoding", "separator", "first_line"),
    [("cp1252", ";", ""), ("utf-16", "\t", ""), ("cp1252", ";", "sep=;\r\n")],
)
def test_csv_is_written_as_the_input_was(run, encoding, separator, first_line):
    rows = [["Größe", "b"], ["1,5", "-2,25"], ["1,75", "-2"], ["9,5", "8"]]
    run(
        "fit", (first_line + as_csv(rows, delimiter=separator)).encode(encoding), "--out", "out.csv"
    )
    expected = [
        [*row, segment] for row, segment in zip(rows, ["segment", "1", "1", "2"], strict=True)
    ]
    assert Path("out.csv").read_bytes() == (
        first_line + as_csv(expected, delimiter=separator)
    ).encode(encoding)


def test_a_failed_run_harms_no_file(run, monkeypatch):
    assert "would overwrite in.csv" in run("fit", CAVIAR, "--out", "./in.csv").stderr
    Path("out.xlsx").write_text("earlier")
    monkeypatch.setattr(workbook, "EXCEL_ROWS", 3)
    assert "Export a CSV file" in run("fit", CAVIAR, "--out", "out.xlsx").stderr
    assert "Cannot write" in run("fit", CAVIAR, "--out", "nowhere/out.csv").stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "in.csv": CAVIAR,
        "out.xlsx": "earlier",
    }


def test_a_version_1_recipe_opens_whole_and_equals_its_flags(run):
    analysis = parse_recipe(RECIPE_1.read_bytes())
    assert json.loads(recipe_text(analysis)) == upgraded(RECIPE_1.read_bytes())
    run("fit", CUSTOMERS.read_bytes(), "--recipe", str(RECIPE_1), "--out", "saved.csv")
    flags = (
        "--use|Age (years)|--use|Yearly spend (£)|--weight|Income (£)=2|--weight|Lives in=0.5|-k|3|"
        "--order|Lives in=Village,Town,City|--log|Age (years)|--outliers|Income (£)=cap|"
        "--outliers|Yearly spend (£)=exclude|--same-unit|Income (£),Yearly spend (£)|"
        "--scaler|iqr|--out|flags.csv"
    )
    run("fit", CUSTOMERS.read_bytes(), *flags.split("|"))
    saved, flagged = rows_of("saved.csv"), rows_of("flags.csv")
    assert saved[0][9:] == ["segment", "baseline_segment", "moved", "segment_note", "segment_name"]
    pairs = {(one[9], other[9]) for one, other in zip(saved[1:], flagged[1:], strict=True)}
    assert sorted(number for number, _ in pairs) == ["", "1", "2", "5"]
    assert all(
        row[11] == ("" if not row[9] else "no" if row[9] == row[10] else "yes") for row in saved[1:]
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not a Commensura recipe"),
        ('{"format": "commensura-recipe", "version": 99}', "Upgrade"),
        ('{"format": "commensura-recipe", "version": 1, "recipe": {"k": 3}}', "variables"),
        (RECIPE_1.read_text(encoding="utf-8"), "no column called “Lives in”"),
    ],
    ids=["damaged", "newer", "incomplete", "another table"],
)
def test_a_recipe_that_cannot_be_used_is_explained(run, text, cause):
    Path("recipe.json").write_text(text, encoding="utf-8")
    result = run("fit", CAVIAR, "--recipe", "recipe.json")
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_doubt_names_the_option_that_settles_it(run):
    content = 'a,b\n"1,234",1\n"2,500",5\n'
    assert '--decimal "a=comma"' in run("fit", content).stdout
    report = json.loads(run("inspect", content, "--decimal", "a=comma", "--json").stdout)
    assert report["columns"][0]["mean"] == pytest.approx(1.867)
