import numpy as np
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.exporting.segmented import sheet_of
from commensura.clustering.tables.leaving_out import customer_at
from commensura.clustering.tables.reading.options import Reading
from tests.examples import source_of, table_of
from tests.formulas import model_of, prepared_from, reading_of

FILE = (
    "id,income,kids,status\n"
    "A1,10,0,Single\nA2,666666,1,YOLO\nA3,,2,Married\nA4,30,-99,Married\n"
    "A5,10,0,single\nA6,50,3,Refused\nA7,20,1,Married\nA8,45,2,Single\n"
)
READING = (
    reading_of({"heads": "kids + 1", "each": "income / heads"})
    .with_filter("income < 1000", "an impossible income")
    .with_column("kids", missing=("-99",), label="Children")
    .with_column("status", missing=("refused",))
    .with_column("each", unit="£")
    .but(drop_repeats=True)
)


def test_codes_come_first_then_formulas_then_the_filter():
    table = prepared_from(FILE, READING)
    assert table["id"].cells.to_pylist() == ["A1", "A4", "A6", "A7", "A8"]
    np.testing.assert_array_equal(table["each"].values, [10, np.nan, 12.5, 10, 15])
    assert table["status"].levels == ("Married", "Single")
    assert (table["kids"].label, table["each"].unit) == ("Children", "£")
    assert (table.file_rows, table.file_row(1), sum(table.whole.counts.for_a_gap.values())) == (
        8,
        3,
        1,
    )
    assert table.sources_of("each") == {"income", "heads", "kids"}


def test_the_export_has_every_row_as_typed_with_the_reason():
    _, study, analysis = model_of(prepared_from(FILE, READING), ["income", "each"])
    sheet = {each.name: each.cells.to_pylist() for each in sheet_of(study, analysis).columns}
    assert list(sheet)[:7] == ["id", "income", "kids", "status", "heads", "each", "segment"]
    assert (sheet["kids"][3], sheet["heads"][3], sheet["heads"][1]) == ("-99", "", "2")
    assert [at for at, each in enumerate(sheet["segment"]) if not each] == [1, 2, 4]
    assert [sheet["segment_note"][at] for at in (1, 2, 4)] == [
        "left out: an impossible income",
        "left out: a gap in the filter income < 1000",
        "left out: repeats an earlier row",
    ]


def test_preparing_is_no_part_of_reading_the_file_and_is_stored_only_when_used():
    assert READING.with_column("heads", kind="ordinal").of_the_file() == Reading()
    stored = Reading().with_column("a", kind="date").model_dump(exclude_none=True)
    assert set(stored) == {"extra_rows", "columns"}
    assert set(stored["columns"][0]) == {"column", "kind", "spellings"}
    assert Reading.model_validate_json(READING.model_dump_json()) == READING


def test_a_customer_is_left_out_by_id_wherever_the_row_is():
    chosen = customer_at(prepared_from(FILE, READING), 1)
    header, *rows = FILE.splitlines()
    table = prepared_from("\n".join([header, *reversed(rows)]), Reading(left_out=(chosen,)))
    assert table.rows == 7
    assert "A4" not in table["id"].cells.to_pylist()


def test_a_row_is_left_out_only_of_the_file_that_it_was_chosen_in():
    file = "x,y\n1,5\n2,7\n4,1\n"
    reading = Reading(left_out=(customer_at(table_of(file), 1),))
    table = prepared_from(file, reading)
    assert (table["x"].values.tolist(), table.title_of(1)) == ([1, 4], "Row 3")
    other = prepared_from(file.replace("2,7", "2,8"), reading)
    assert other.rows == 3
    assert any(each.doubtful for each in other.notes)


def test_a_level_that_no_row_has_is_questioned():
    table = prepared_from(FILE, reading_of(filters=["status <> 'Maried'"]))
    assert table.rows == 8
    assert sum(each.doubtful for each in table.notes) == 1


def test_a_column_that_the_filter_makes_constant_is_no_variable():
    assert prepared_from(FILE, reading_of(filters=["kids = 1"]))["kids"].role == "ignore"


@pytest.mark.parametrize(
    ("reading", "message"),
    [
        (reading_of(filters=["income < 0"]), "No row would be in use"),
        (reading_of(filters=["income + 1"]), "a condition is needed"),
        (reading_of({"Income": "kids"}), "already"),
        (reading_of({"one": "two", "two": "kids"}), "earlier formulas"),
        (Reading().with_column("kid", label="Children"), "Did you mean “kids”"),
        (Reading().with_column("kids", missing=("-9 9",)), "cannot be a code"),
    ],
)
def test_what_cannot_be_prepared_is_explained(reading, message):
    with pytest.raises(InputError, match=message):
        prepared_from(FILE, reading)


def test_a_new_formula_or_label_does_not_read_the_file_again():
    source = source_of(FILE)
    file = source.study(Reading()).table.as_read
    for reading in (READING, READING.with_column("kids", label="Young"), Reading()):
        assert source.study(reading).table.as_read.columns is file.columns
    assert source.study(READING).table.rows == 5
