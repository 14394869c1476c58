"""Every file in ../shared/data gives the result in its README."""

import json

import numpy as np
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.sentences import sentence
from commensura.clustering.explaining.advice import advise
from commensura.clustering.tables.reading.files import read_file
from commensura.clustering.tables.reading.options import Reading
from tests.examples import recipe_of

pytestmark = pytest.mark.reference


def with_role(table, role):
    return [column.name for column in table.columns if column.role == role]


@pytest.mark.parametrize(
    ("name", "rows", "columns", "ids", "clustered"),
    [
        ("wholesale.csv", 440, 8, [], 6),
        ("marketing_campaign.csv", 2240, 29, ["ID"], 16),
        ("bank-full.csv", 45211, 17, [], 7),
        ("Mall_Customers.csv", 200, 5, ["CustomerID"], 3),
        ("online-retail-2010-12-01.csv", 3108, 8, ["CustomerID"], 2),
        ("midwest.csv", 437, 29, ["rownames", "PID"], 23),
        ("whiskies.txt", 86, 17, ["RowID", "Distillery", "Postcode"], 12),
        ("bfi.csv", 2800, 29, ["rownames"], 25),
        ("penguins.csv", 344, 8, [], 4),
        ("USArrests.csv", 50, 5, ["rownames"], 4),
        ("ruspini.csv", 75, 3, ["rownames"], 2),
        ("iris.csv", 150, 6, ["rownames"], 4),
        ("marketing_edited.xlsx", 2240, 11, [], 6),
        ("wholesale_extra_rows_negatives.csv", 500, 8, [], 6),
    ],
)
def test_shapes_and_roles(public_study, name, rows, columns, ids, clustered):
    table = public_study(name).table
    assert (table.rows, len(table.columns), with_role(table, "id")) == (rows, columns, ids)
    assert len(with_role(table, "cluster")) == clustered


def test_the_particulars(public_study):
    marketing = public_study("marketing_campaign.csv").table
    assert (marketing["Income"].missing, marketing["Income"].present.max()) == (24, 666_666)
    joined = marketing["Dt_Customer"].values.astype(int).astype("datetime64[D]")
    assert (str(joined.min()), str(joined.max())) == ("2012-07-30", "2014-06-29")
    assert with_role(marketing, "ignore") == ["Z_CostContact", "Z_Revenue"]
    assert public_study("marketing_edited.xlsx").table["Dt_Customer"].kind == "date"
    assert public_study("Mall_Customers.csv").table["CustomerID"].cells[0].as_py() == "0001"
    customers = public_study("online-retail-2010-12-01.csv").table["CustomerID"]
    assert (customers.missing, len(np.unique(customers.present))) == (1140, 98)
    assert sum(column.missing for column in public_study("bfi.csv").table.columns) == 731
    penguins = public_study("penguins.csv")
    assert penguins.segment(recipe_of(penguins)).unassigned == 2
    bank = public_study("bank-full.csv")
    remarks = advise(bank.segment(recipe_of(bank, scaler="mad")))
    assert any("one value of pdays and previous" in sentence(each) for each in remarks)


@pytest.mark.parametrize(
    ("saved", "clean"),
    [
        ("marketing_bom_semicolon.csv", "marketing_campaign.csv"),
        ("marketing_semicolon_slash_dates.csv", "marketing_campaign.csv"),
        ("marketing_whole_line_quoted.csv", "marketing_campaign.csv"),
        ("wholesale_trailing_commas.csv", "wholesale.csv"),
    ],
)
def test_a_file_as_saved_gives_the_clean_files_values_and_segments(public_study, saved, clean):
    studies = public_study(saved), public_study(clean)
    for column in (each for each in studies[1].table.columns if not each.levels):
        np.testing.assert_array_equal(studies[0].table[column.name].values, column.values)
    np.testing.assert_array_equal(*(study.segment(recipe_of(study)).segments for study in studies))


def test_blanks_and_outliers_are_reported_and_the_log_copes_with_negatives(public_study):
    study = public_study("wholesale_extra_rows_negatives.csv")
    recipe = recipe_of(study)
    said = " ".join(sentence(each) for each in advise(study.segment(recipe)))
    assert ("The median fills" in said, "deciding this result" in said) == (True, True)
    for variable in recipe.in_use:
        recipe = recipe.with_variable(variable.column, log=True)
    assert min(column.present.min() for column in study.table.columns) < 0
    assert np.isfinite(study.segment(recipe).space.coordinates).all()


def test_a_git_lfs_pointer_is_not_a_table(public_study):
    with pytest.raises(InputError, match="not a table of data"):
        public_study("git_lfs_pointer.csv")


def test_csv_spectrum(public):
    paths = sorted((public / "csv-spectrum").glob("*.csv"))
    assert len(paths) == 11
    for path in paths:
        cells = {each.name: each.cells.to_pylist() for each in read_file(path, Reading()).columns}
        rows = [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]
        assert rows == json.loads(path.with_suffix(".json").read_text()), path.name
