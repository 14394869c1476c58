"""Each format gives the values of a plain CSV, and loses nothing that it alone can hold."""

import gzip
import io
import re
from datetime import datetime

import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import USUAL_LIMITS
from commensura.clustering.base.sentences import sentence
from commensura.clustering.tables.reading import parquet, parts
from commensura.clustering.tables.reading.options import Reading
from tests.examples import blobs, table_of
from tests.spreadsheets import ods_cell, ods_of, ods_row, with_sheet_xml, xlsx_of, zip_of

ROWS = [["id", "age", "spend"], [1, 48, 247.5], [2, 9, 71], [3, 25, 1816.25], [4, 47, 4]]
FRAME = pd.DataFrame(ROWS[1:], columns=ROWS[0])
CSV = FRAME.to_csv(index=False).encode()
FORMATS = {
    "gzip": gzip.compress(CSV),
    "zip": zip_of({"table.csv": CSV}),
    "zip from a Mac": zip_of({"a/t.csv": CSV, "__MACOSX/a/._t.csv": "x", "a/README.txt": "x"}),
    "zipped workbook": zip_of({"table.xlsx": xlsx_of(ROWS)}),
    "gzipped Parquet": gzip.compress(FRAME.to_parquet()),
    "ods": ods_of(*map(ods_row, ROWS)),
    "xlsx whose cells give no place": with_sheet_xml(
        xlsx_of(ROWS), lambda xml: re.sub(r' r="\w+"', "", xml)
    ),
    "aligned": FRAME.to_string(index=False).encode(),
    "aligned below a title": b"Our best customers of 2024\n"
    + FRAME.to_string(index=False).encode(),
    "single spaces": FRAME.to_csv(index=False, sep=" ").encode(),
    "spaces and quotes": FRAME.to_csv(index=False, sep=" ", quoting=2).encode(),
    "a named pandas index": FRAME.set_index(pd.RangeIndex(1, 5, name="id"))[
        ["age", "spend"]
    ].to_parquet(),
}


def cells_of(table):
    return {column.name: column.cells.to_pylist() for column in table.columns}


def notes_of(table):
    return " ".join(sentence(note) for note in table.notes)


@pytest.mark.parametrize("content", FORMATS.values(), ids=FORMATS)
def test_every_format_gives_the_plain_values(content):
    values = {column.name: column.values.tolist() for column in table_of(content).columns}
    assert values == FRAME.to_dict("list")
    (layout,) = parts.layouts_of(io.BytesIO(content), Reading(), USUAL_LIMITS)
    assert (layout.names, len(layout.columns[0])) == (ROWS[0], 4)


@pytest.mark.parametrize(
    "save",
    [
        lambda frame: gzip.compress(frame.to_csv().encode()),
        lambda frame: zip_of({"table.csv": frame.to_csv()}),
        lambda frame: frame.reset_index().to_string(index=False).encode(),
        lambda frame: frame.to_parquet(),
    ],
    ids=["gzip", "zip", "aligned", "Parquet with an index"],
)
def test_a_large_file_is_read_in_parts(monkeypatch, save):
    monkeypatch.setattr(parts, "PART_BYTES", 10_000)
    monkeypatch.setattr(parquet, "BATCH_ROWS", 500)
    monkeypatch.setattr(parquet, "PART_CELLS", 2000)
    layouts = list(
        parts.layouts_of(io.BytesIO(save(blobs(2000).rename_axis("id"))), Reading(), USUAL_LIMITS)
    )
    ids = [int(cell) for each in layouts for cell in each.columns[0].to_pylist()]
    assert (len(layouts) > 2, ids) == (True, list(range(2000)))


def test_a_zip_of_several_tables_names_them():
    with pytest.raises(InputError, match=r"“a\.csv” and “b\.csv”"):
        table_of(zip_of({"a.csv": CSV, "b.csv": CSV}))


def test_aligned_cells_may_be_empty_or_hold_spaces():
    text = (
        "Full name   Age  Yearly spend\n"
        "Ann Lee      48        247.50\n"
        "Bob Day                 71.00\n"
        "Cat Ray Jr   25       1816.25\n"
        "Dan Poe      47          4.00\n"
    )
    assert cells_of(table_of(text)) == {
        "Full name": ["Ann Lee", "Bob Day", "Cat Ray Jr", "Dan Poe"],
        "Age": ["48", "", "25", "47"],
        "Yearly spend": ["247.50", "71.00", "1816.25", "4.00"],
    }


def test_a_spaced_row_that_could_shift_is_refused():
    with pytest.raises(InputError, match="row 3 has 2 cells"):
        table_of("a  b c\n100 2 3\n4 50000\n7 8 9\n1 2 3\n")


@pytest.mark.parametrize("text", ["Full name\nAnn Lee\nBo Day\n", "Net spend\n1 200\n3 400\n5 €\n"])
def test_one_column_with_spaces_stays_one(text):
    assert len(table_of(text).columns) == 1


@pytest.mark.parametrize(
    "address",
    [
        "A Customer\nFlat 2, 14 Any St, Anytown, AB1 2CD\nUK",
        "A Customer\nFlat 2,14 Any St,Anytown,AB1 2CD\nUK",
        "Flat 2, 14 Any St, Anytown\nKent, AB1 2CD, UK, Europe\nEarth, Sol",
    ],
)
def test_an_address_over_several_lines_is_one_cell(address):
    table = table_of(f'id,address,spend,visits\n1,1 Any St,137,2\n2,"{address}",105,1\n3,x,9,4\n')
    assert table["address"].cells.to_pylist() == ["1 Any St", address, "x"]


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("id,tags\n1,a|b|c\n2,d|e|f\n3,a|c|d\n", ","),
        ("id;address\n1;a, b, c\n2;d, e, f\n3;g, h, i\n", ";"),
        ("Report, 2024\nid;Umsatz, EUR\n1;2,5\n2;3,5\n3;4,5\n", ";"),
        ("1,5;2,5\n3,5;4,5\n5,5;6,5\n", ";"),
        ('a,b\n"x;y;z",1\n"u;v;w",2\n', ","),
        ("name\tspend\nLee, Ann\t1,200\nDay, Bo\t3,400\n", "\t"),
    ],
)
def test_a_mark_inside_cells_is_not_the_separator(text, separator):
    assert table_of(text).form.separator == separator


@pytest.mark.parametrize("name", ["gzip", "zip", "ods", "zipped workbook", "a named pandas index"])
def test_a_damaged_byte_gives_a_message_or_a_table(name):
    content, refused = FORMATS[name], 0
    for at in range(0, len(content), len(content) // 40):
        try:
            table_of(content[:at] + bytes([content[at] ^ 0xD5]) + content[at + 1 :])
        except InputError:
            refused += 1
    assert refused


def test_an_ods_time_of_over_a_day_is_a_time():
    cell = '<table:table-cell office:value-type="time" office:time-value="PT26H05M00S"/>'
    table = table_of(ods_of(ods_row(["a", "waited"]), ods_row([1, cell]), ods_row([2, cell])))
    assert cells_of(table)["waited"] == ["26:05:00"] * 2


def test_an_unnamed_pandas_index_adds_no_column():
    assert list(cells_of(table_of(FRAME.to_parquet()))) == ROWS[0]


def test_old_parquet_timestamps_reach_the_year_9999():
    output, days = io.BytesIO(), [datetime(9999, 12, 31), datetime(1, 1, 1), datetime(2024, 1, 2)]
    pyarrow.parquet.write_table(
        pa.table({"until": days}), output, use_deprecated_int96_timestamps=True, store_schema=False
    )
    until = table_of(output.getvalue())["until"]
    assert until.cells.to_pylist() == ["9999-12-31", "0001-01-01", "2024-01-02"]


def merged_xlsx(book, sheet):
    sheet.merge_range("B2:E3", "Our customers")
    for at, row in enumerate(ROWS, 3):
        sheet.write_row(at, 1, row)
    sheet.write("E4", "region")
    sheet.merge_range("E5:E7", "North")
    sheet.merge_range("E8:E20", "South")


COVERED = "<table:covered-table-cell/>"
MERGED_ODS = ods_of(
    ods_row([*ROWS[0], "region"]),
    ods_row([*ROWS[1], ods_cell("North", 'table:number-rows-spanned="3"')]),
    *(ods_row([*row, COVERED]) for row in ROWS[2:4]),
    ods_row([*ROWS[4], "South"]),
)


@pytest.mark.parametrize("content", [xlsx_of([], merged_xlsx), MERGED_ODS], ids=["xlsx", "ods"])
def test_a_merged_value_fills_its_rows_and_makes_no_new_one(content):
    table = table_of(content)
    assert cells_of(table)["region"] == ["North", "North", "North", "South"]
    assert "merged" in notes_of(table)


def hidden_xlsx(book, sheet):
    sheet.set_column("B:B", options={"hidden": True})
    for row in (1, 2):
        sheet.set_row(row, options={"hidden": True})


HIDDEN_ODS = ods_of(
    '<table:table-column/><table:table-column table:visibility="collapse"/>',
    *(
        ods_row(row, 'table:visibility="filter"' if at in (1, 2) else "")
        for at, row in enumerate(ROWS)
    ),
)


@pytest.mark.parametrize("content", [xlsx_of(ROWS, hidden_xlsx), HIDDEN_ODS], ids=["xlsx", "ods"])
def test_hidden_rows_and_columns_are_kept_and_named(content):
    table = table_of(content)
    assert (table.rows, table["age"].values.tolist()) == (4, [48, 9, 25, 47])
    assert "2 hidden rows (2 to 3)" in notes_of(table)
    assert "hides column B (age)" in notes_of(table)
    assert [column.role for column in table.columns] == ["id", "ignore", "cluster"]


@pytest.mark.reference
@pytest.mark.parametrize(
    ("name", "rows", "columns"),
    [
        ("address_in_quotes.csv", 12, 4),
        ("space_aligned.txt", 15, 4),
        ("table.ods", 12, 3),
        ("table.csv.gz", 12, 3),
        ("table.zip", 12, 3),
        ("pandas_index.parquet", 600, 3),
    ],
)
def test_files_from_other_programs(public_study, name, rows, columns):
    table = public_study(name).table
    assert (table.rows, len(table.columns)) == (rows, columns)
