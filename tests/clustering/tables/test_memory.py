"""Limits count what a file becomes in memory, before it gets there."""

import gzip
import io
import re
import tracemalloc

import numpy as np
import pyarrow as pa
import pyarrow.parquet
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import ROOM_LIMITS, Limits
from commensura.clustering.base.sentences import sentence
from commensura.clustering.tables.reading import workbook
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.reading.parts import layouts_of
from tests.examples import table_of
from tests.spreadsheets import ods_cell, ods_of, ods_row, with_sheet_xml, xlsx_of, zip_of

LONG = "x" * 32_000
# A pool must outlive whatever Arrow took from it.
POOLS = []
ROWS = [["id", "age", "spend"], *([at, 20 + at % 7, at * 3.5] for at in range(1, 31))]


def parquet_of(columns, **options):
    output = io.BytesIO()
    pyarrow.parquet.write_table(pa.table(columns), output, store_schema=False, **options)
    return output.getvalue()


def repeated(rows):
    return pa.DictionaryArray.from_arrays(np.zeros(rows, np.int32), [LONG])


def test_a_table_knows_what_it_holds():
    table = table_of("note,spend\n" + f"{'x' * 1000},12\n" * 1000)
    # Each cell has its text, a 4-byte offset and an 8-byte value.
    assert table.bytes_held == 1000 * (1000 + 2 + 2 * 12)


def far_and_unplaced(xml):
    far = f'<row r="1000000">{"<c/>" * 400}<c><v>1</v></c></row></sheetData>'
    return re.sub(r' r="\w+"', "", xml).replace("</sheetData>", far)


MANY = 'table:number-rows-repeated="90000"'
SWELLING_SHEETS = {
    "shared text": (lambda: xlsx_of([[LONG] * 20] * 1600), "1,000 MB"),
    "a diagonal": (
        lambda: xlsx_of([], lambda _, sheet: [sheet.write(n, n % 500, 1) for n in range(11_000)]),
        "5,000,000 cells",
    ),
    "cells with no place": (lambda: with_sheet_xml(xlsx_of(ROWS), far_and_unplaced), "cells"),
    "ods text": (lambda: ods_of(ods_row([LONG], MANY)), "1,000 MB"),
    "ods cells": (
        lambda: ods_of(ods_row([ods_cell(1, 'table:number-columns-repeated="60"')], MANY)),
        "5,000,000 cells",
    ),
}


@pytest.mark.parametrize(("make", "cause"), SWELLING_SHEETS.values(), ids=SWELLING_SHEETS)
def test_a_sheet_that_would_swell_is_refused_before_it_is_loaded(monkeypatch, make, cause):
    monkeypatch.setattr(workbook, "_columns", lambda *_: pytest.fail("The sheet was loaded."))
    with pytest.raises(InputError, match=cause):
        table_of(make(), Limits(packed_cells=5_000_000))


SWELLING_FILES = {
    "Parquet text": (lambda: parquet_of({"a": repeated(90_000)}), "25 MB"),
    "Parquet lists": (
        lambda: parquet_of({"a": pa.ListArray.from_arrays([0, 9000], repeated(9000))}),
        "25 MB",
    ),
    "Parquet gaps": (
        lambda: parquet_of({str(at): pa.nulls(11_000, pa.float64()) for at in range(500)}),
        "5,000,000 cells",
    ),
    "gzip": (lambda: gzip.compress(b"1,2\n" * 100_000) * 1000, "25 MB"),
    "zip": (lambda: zip_of({"a.csv": b"1,2\n" * 8_000_000}), "25 MB"),
}


@pytest.mark.parametrize(("make", "cause"), SWELLING_FILES.values(), ids=SWELLING_FILES)
@pytest.mark.parametrize(
    "read", [table_of, lambda data, limits: list(layouts_of(io.BytesIO(data), Reading(), limits))]
)
def test_a_file_that_would_swell_is_refused_in_little_memory(read, make, cause):
    content, usual = make(), pa.default_memory_pool()
    POOLS.append(pool := pa.proxy_memory_pool(usual))
    pa.set_memory_pool(pool)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            read(content, ROOM_LIMITS)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
        pa.set_memory_pool(usual)
    assert peak + pool.max_memory() < 30_000_000


def test_empty_cells_count_in_a_text_file():
    header = ",".join(f"c{at}" for at in range(500))
    for row in ("1" + "," * 499, "1,2"):
        with pytest.raises(InputError, match="10,000,000 cells"):
            table_of(f"{header}\n" + f"{row}\n" * 30_000, ROOM_LIMITS)


def test_a_room_refuses_a_workbook_that_it_cannot_measure():
    with pytest.raises(InputError, match="Save it as xlsx"):
        table_of(b"\xd0\xcf\x11\xe0" + bytes(600), ROOM_LIMITS)


EMPTY = "<table:table-cell/>"
STRAYS = {
    "Z1048576": xlsx_of(ROWS, lambda _, sheet: sheet.write("Z1048576", "x")),
    "XFD1048576": xlsx_of(ROWS, lambda _, sheet: sheet.write("XFD1048576", "x")),
    "ods": ods_of(
        *map(ods_row, ROWS),
        ods_row([EMPTY], 'table:number-rows-repeated="1048544"'),
        ods_row([*[EMPTY] * 25, "x"]),
    ),
}


@pytest.mark.parametrize("content", STRAYS.values(), ids=STRAYS)
def test_a_stray_cell_far_away_costs_nothing(content):
    table = table_of(content, ROOM_LIMITS)
    assert table["spend"].present.tolist() == [row[2] for row in ROWS[1:]]
    assert any("row 1,048,576" in sentence(note) for note in table.notes)
