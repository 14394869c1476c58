import bz2
import gzip
import io

import pandas as pd
import pytest
from xlsxwriter import Workbook

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from tests.examples import blobs, table_of


def workbook_with(cells):
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for place, value in cells.items():
            sheet.write(*place, value)
    return output.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n\n", "empty"),
        (",,\n,,\n", "no rows"),
        ("<!DOCTYPE html><p>a,b</p>", "not a table"),
        ('[{"a": 1, "b": 2}]', "not a table"),
        ("a,b\n1,2\n3,4,5\n6,7\n8,9\n", "Row 3 has 3 cells"),
        ('a,b,c\n1,"x,2\n3,y,4\n5,z,6\n7,w,8\n', "never closed"),
        ('a,b\n1,x\n2,"y\n3,z\n4,w\n', "never closed"),
        (
            'id,city,age,spend\n1,Leeds,30,100\n2,",40,200\n3,",50,20\n4,York,33,22\n',
            "never closed",
        ),
        (workbook_with({(0, 0): "a"})[:-300], "damaged workbook"),
        (workbook_with({}), "is empty"),
        (blobs(9).to_parquet()[:-20], "cut short"),
        ("a," * 500 + "a\n" + "1," * 500 + "1\n", "limit is 500"),
        (workbook_with({(0, at): 1 for at in range(501)}), "limit is 500"),
        ("<html><body><table><tr><td>1</td></tr></table>", "web page .HTML."),
        (
            '<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">',
            "XML Spreadsheet",
        ),
        (b"$FL2@(#) SPSS DATA FILE\0\0", "SPSS"),
        (b"<stata_dta><header>", "Stata"),
        (bz2.compress(b"a,b\n1,2\n"), "Unpack it first"),
        (gzip.compress(b"a,b\n1,2\n")[:-9], "archive is damaged"),
        ('id,size,spend\n1,"big,5\n2,small,6\n3,12",7\n4,big,8\n', "never closed"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        table_of(content)


@pytest.mark.parametrize("save", [pd.DataFrame.to_csv, pd.DataFrame.to_parquet])
def test_the_row_limit_is_exact(save):
    assert table_of(save(blobs(100)), Limits(rows=100)).rows == 100
    with pytest.raises(InputError, match="limit of 100 rows"):
        table_of(save(blobs(101)), Limits(rows=100))


@pytest.mark.parametrize(
    "content",
    [
        workbook_with({(row, 0): "x" * 5000 for row in range(100)}),
        workbook_with({(row, 0): 1 for row in range(9000)}),
        pd.DataFrame({"a": ["x" * 5000] * 100}).to_parquet(),
    ],
    ids=["repeated text", "packed sheet", "Parquet"],
)
def test_the_size_limit_holds_after_unpacking(content):
    assert len(content) < 200_000
    with pytest.raises(InputError, match="MB"):
        table_of(content, Limits(bytes=200_000))
