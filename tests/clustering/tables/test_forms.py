"""A file as people really save it gives the same values as a clean one."""

import io
from datetime import date

import numpy as np
import pandas as pd
import pytest
from xlsxwriter import Workbook

from commensura.clustering.base.sentences import sentence
from tests.examples import table_of

ROWS = [
    ["name", "spend", "visits", "tier"],
    ["Zoë Müller", "12.5", "3", "Gold"],
    ["René Côté", "7.25", "11", "Silver"],
    ["Ann O'Neil", "130", "4", "Gold"],
    ["Søren Ås", "-4", "9", "Silver"],
    ["Iñigo Peña", "0.5", "1", "Gold"],
]


def text_of(rows=ROWS, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def workbook_of(**sheets):
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True, "default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return output.getvalue()


FRAME = pd.read_csv(io.StringIO(text_of()))
TYPED = [ROWS[0], *FRAME.to_numpy().tolist()]
CLEAN = text_of()
FORMS = {
    "semicolons": text_of(separator=";"),
    "tabs": text_of(separator="\t"),
    "bars": text_of(separator="|"),
    "comma and space": text_of(separator=", "),
    "Windows line ends": text_of(end="\r\n"),
    "old Mac line ends": text_of(end="\r"),
    "no last line end": CLEAN.rstrip(),
    "sep line": "sep=;\r\n" + text_of(separator=";"),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": text_of(separator="\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decimal commas": text_of(separator=";").replace(".", ","),
    "all quoted": text_of([[f'"{cell}"' for cell in row] for row in ROWS]),
    "whole lines quoted": text_of([[f'"{";".join(row)}"'] for row in ROWS]),
    "title rows": "Customer report\nExported,2024-01-31\n\n" + CLEAN,
    "padded title rows": "Customer report,,,\n,,,\n" + CLEAN,
    "empty rows": text_of(end="\n\n,,,\n"),
    "empty columns": text_of([["", *row[:2], "", *row[2:], "", ""] for row in ROWS]),
    "rows end in a comma": text_of(ROWS[:1]) + text_of(ROWS[1:], end=",\n"),
    "totals row": CLEAN + "Total,146.25,28,\n",
    "unlabelled totals": CLEAN + "\n,146.25,28,\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "dashes for units": text_of([ROWS[0], ["", "-", "-", ""], *ROWS[1:]]),
    "full-width digits": CLEAN.replace("130", "１３０"),
    "totals in another language": CLEAN + "Razem,146.25,28,all\n",
    "totals under an unknown word": CLEAN + "Yhteensä,146.25,28,-\n",
    "totals first": text_of([ROWS[0], ["Total", "146.25", "28", ""], *ROWS[1:]]),
    "subtotals": text_of([*ROWS[:3], ["A Total", "19.75", "14", ""], *ROWS[3:]])
    + "Grand Total,146.25,28,\n",
    "footnote": CLEAN + "\nSource: our own books\n",
    "units row": text_of([ROWS[0], ["", "EUR", "count", ""], *ROWS[1:]]),
    "header repeated": text_of([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "padded header": text_of([[f" {cell}  " for cell in ROWS[0]], *ROWS[1:]]),
    "levels in any case": CLEAN.replace("4,Gold", "4,gold "),
    "xlsx": workbook_of(Data=TYPED),
    "xlsx with text for numbers": workbook_of(Data=ROWS),
    "xlsx behind a cover": workbook_of(Cover=[["Read me"]], Data=[["Report"], [], *TYPED]),
    "Parquet": FRAME.to_parquet(),
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_clean_values(content):
    table = table_of(content)
    assert [column.name for column in table.columns] == ROWS[0]
    assert [cell.strip() for cell in table["name"].cells.to_pylist()] == FRAME["name"].tolist()
    assert table["spend"].values.tolist() == [12.5, 7.25, 130, -4, 0.5]
    assert table["visits"].values.tolist() == [3, 11, 4, 9, 1]
    assert (table["tier"].levels, table["tier"].values.tolist()) == (
        ("Gold", "Silver"),
        [0, 1, 0, 1, 0],
    )
    assert [column.role for column in table.columns] == ["id", "cluster", "cluster", "profile"]


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("title rows", "2 title rows skipped"),
        ("empty columns", "4 empty columns skipped"),
        ("totals row", "totals row was skipped"),
        ("footnote", "footnote was skipped"),
        ("units row", "read as units"),
        ("header repeated", "1 repeat of the header"),
        ("levels in any case", "count as “Gold”"),
        ("xlsx behind a cover", "also has “Cover”"),
    ],
)
def test_nothing_is_set_aside_silently(form, words):
    assert any(words in sentence(note) for note in table_of(FORMS[form]).notes)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1251", "Иван Петров"),
        ("cp1250", "Łódź Wrocław"),
        ("gb18030", "北京上海客户"),
        ("cp932", "山田太郎と佐藤花子"),
    ],
)
def test_other_windows_encodings(encoding, name):
    table = table_of(f"name,a\n{name},1\n{name},2\n".encode(encoding))
    assert table["name"].levels == (name,)


@pytest.mark.parametrize("cell", ["£{}", "{} €"])
@pytest.mark.parametrize("rows", [30, 500])
def test_a_currency_sign_alone_does_not_make_a_file_cyrillic(cell, rows):
    lines = [f"{n},{20 + n % 50},{cell.format(100 + 7 * n % 900)}\n" for n in range(rows)]
    spend = table_of("".join(["id,age,spend\n", *lines]).encode("cp1252"))["spend"]
    assert (spend.kind, spend.unit) == ("numeric", cell.strip("{} "))


def test_layouts_that_could_shift_or_split_a_column():
    assert table_of("age\tspend\n1\t30\t100\n2\t40\t250\n3\t55\t170\n")["age"].values[0] == 30
    assert table_of("Umsatz\n12,5\n13,7\n100,25\n8\n")["Umsatz"].values[2] == 100.25
    assert table_of("Report,Q1\na,b,c\nx,y,z\nx,y,w\nu,v,w\n")["c"].levels == ("w", "z")


def test_a_number_stored_as_one_is_never_reinterpreted():
    rows = [["a", "b"], [1.234, "1.234"], [950, "12.500"], ["12,5", "950"], [2, "7"]]
    table = table_of(workbook_of(Data=rows))
    assert table["a"].values.tolist() == [1.234, 950, 12.5, 2]
    assert "could be for thousands" in sentence(table["b"].notes[0])
    table = table_of(pd.DataFrame({"id": [12345678901, None], "a": [1.234, 950]}).to_parquet())
    assert (table["id"].cells[0].as_py(), table["a"].values[0]) == ("12345678901", 1.234)


def test_a_nul_left_by_a_fixed_width_export_is_kept_in_its_cell():
    assert table_of(CLEAN.replace("Neil", "Neil\0"))["name"].cells[2].as_py() == "Ann O'Neil\0"


def test_a_file_with_no_header_keeps_its_first_row():
    table = table_of(text_of(ROWS[1:]))
    assert table["Column 2"].values.tolist() == [12.5, 7.25, 130, -4, 0.5]
    assert any(note.doubtful for note in table.notes)


@pytest.mark.parametrize("header", ["shop,2022,2023", "shop,a,2023", "shop,Jan-24,2023"])
def test_years_can_be_column_names(header):
    assert table_of(f"{header}\nx,5,7\ny,6,9\nz,2,1\n")["2023"].values.tolist() == [7, 9, 1]


@pytest.mark.parametrize(
    "last",
    ["Total,3,2,Gold", "Sumner Ltd,146.25,,", "Jo Lee,,,", "Total Fitness Ltd,,5,Gold"],
)
def test_a_customer_is_not_mistaken_for_a_footer(last):
    assert table_of(f"{CLEAN}{last}\n").rows == 6


def test_a_first_customer_with_words_for_numbers_is_not_mistaken_for_units():
    assert table_of(text_of([ROWS[0], ["Jo Lee", "withheld", "", "Gold"], *ROWS[1:]])).rows == 6


def test_repeated_names_are_numbered_and_short_rows_keep_their_place():
    table = table_of("a,a,a_2\n1,2,3\n4,5\n7,8,9\n6,6,6\n")
    assert [column.name for column in table.columns] == ["a", "a_3", "a_2"]
    assert table["a_2"].values == pytest.approx([3, np.nan, 9, 6], nan_ok=True)


def test_the_user_can_overrule_each_guess():
    assert table_of(FORMS["totals row"], extra_rows="keep").rows == 6
    assert table_of(CLEAN, header_row=0).rows == 6
    assert table_of(CLEAN, header_row=2).columns[0].name == "Zoë Müller"
    assert table_of("a:b\n1:2\n3:5\n", separator=":")["b"].values.tolist() == [2, 5]
    assert table_of("a,b\nŁódź,1\n".encode("cp1250"), encoding="cp1250")["a"].levels == ("Łódź",)
    assert table_of(workbook_of(One=TYPED, Two=TYPED[:3]), sheet="Two").rows == 2


def test_a_workbooks_own_numbers_dates_and_errors():
    rows = [["a", "when"], [1.234, date(2024, 4, 3)], [950, date(2023, 1, 2)], [2.125, ""]]
    table = table_of(workbook_of(Data=rows))
    assert table["a"].values.tolist() == [1.234, 950, 2.125]
    assert table["when"].cells.to_pylist() == ["2024-04-03", "2023-01-02", ""]
    assert not any(note.doubtful for note in table.notes)


def test_parquet_keeps_long_ids_dates_and_nested_cells():
    frame = pd.DataFrame(
        {
            "id": [2**63 - 1, 2**63 - 2],
            "when": pd.to_datetime(["2024-04-03", None]),
            "tags": [[1], []],
        }
    )
    cells = [column.cells.to_pylist() for column in table_of(frame.to_parquet()).columns]
    assert cells == [[str(2**63 - 1), str(2**63 - 2)], ["2024-04-03", ""], ["[1]", "[]"]]
