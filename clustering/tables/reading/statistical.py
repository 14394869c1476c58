"""An SPSS or Stata file, with its labels, its dates and the gaps that it declares."""

import io
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.reading.declared import Declared
from commensura.clustering.tables.reading.layout import Layout
from commensura.clustering.tables.reading.typed_layout import typed_layout
from commensura.clustering.tables.reading.typed_text import text_bytes
from commensura.clustering.tables.reading.value_labels import Labels, with_labels
from commensura.clustering.tables.table import Form

OPENING_BYTES = 64
FORMATS = {
    "sav": rb"\$FL[23]@",
    "por": rb".{40}ASCII SPSS PORT FILE",
    "dta": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0",
}
# The library finds a step's first row by reading all those before it.
MOST_STEPS = 20
SPSS_DATE = re.compile(r"[AEJS]?DATE|YMDHMS|QYR|MOYR|WKYR")
SPSS_TIME = re.compile(r"[DM]?TIME")
STATA_DATE = re.compile(r"%-?(?:t([cCdwmqh])|d)")
SPSS_EPOCH, STATA_EPOCH = np.datetime64("1582-10-14", "s"), np.datetime64("1960-01-01", "s")
FIRST_DAY, LAST_DAY = np.datetime64("0001-01-01", "s"), np.datetime64("9999-12-31T23:59:59")
MONTHS_IN = {"m": 1, "q": 3, "h": 6}


def statistical_format(opening: bytes) -> str | None:
    return next(
        (name for name, mark in FORMATS.items() if re.match(mark, opening, re.DOTALL)), None
    )


def read_statistical(data: bytes, ending: str, encoding: str | None, limits: Limits) -> Layout:
    import pyreadstat

    program = "Stata" if ending == "dta" else "SPSS"
    read = partial(getattr(pyreadstat, f"read_{ending}"), disable_datetime_conversion=True)
    # A portable file has no encoding to choose, and the library does not list its missing codes.
    listing = {} if ending == "por" else {"user_missing": True}
    read = partial(read, encoding=encoding) if listing else read
    try:
        _, about = read(io.BytesIO(data), metadataonly=True, **listing)
        chunks = _chunks(data, read, about, limits)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError):
        raise InputError(
            f"This {program} file is damaged, cut short or in an unknown encoding. "
            "Save it again, or export it as CSV."
        ) from None
    layout = typed_layout(about.column_names, chunks, Form("statistical"), [])
    return _described(layout, about, program)


def _chunks(data: bytes, read: Callable[..., Any], about: Any, limits: Limits) -> list[list[Any]]:
    """Each column's pieces. No step can hold more text than the limit, however it was packed."""
    width, stated = len(about.column_names), about.number_rows or 0
    limits.check(rows=stated, columns=width, packed_cells=stated * width)
    most = stated or min(limits.rows, limits.packed_cells // max(1, width)) + 1
    step = max(1, limits.bytes // max(1, _packed_text_in_a_row(data, about)))
    chunks: list[list[pa.Array]] = [[] for _ in about.column_names]
    rows = size = 0
    for _ in range(MOST_STEPS):
        wanted = min(step, most - rows)
        frame, _ = read(io.BytesIO(data), row_offset=rows, row_limit=wanted)
        for pieces, name in zip(chunks, about.column_names, strict=True):
            pieces.append(_array(frame[name], about.readstat_variable_types[name]))
            size += text_bytes(pieces[-1])
        rows += len(frame)
        limits.check(size=size, rows=rows, packed_cells=rows * width)
        if rows == most or len(frame) < wanted:
            return chunks
    raise InputError(limits.too_many_bytes)


def _packed_text_in_a_row(data: bytes, about: Any) -> int:
    """The most that there can be, in a zsav file or where Stata stores a long text just once."""
    kinds = about.readstat_variable_types
    if data.startswith(b"$FL3"):
        return sum(about.variable_storage_width[name] for name in kinds if kinds[name] == "string")
    start = data.find(b"<strls>GSO")
    if start < 0:
        return 0
    long_texts = list(kinds.values()).count("string")
    return long_texts * max(map(len, data[start:].split(b"\0")))


def _array(cells: "pd.Series[Any]", stored_as: str) -> pa.Array:
    if stored_as == "string":
        return pa.array(cells.fillna("").to_numpy(object), pa.string())
    # Widened, Stata's 0.1 would be written as 0.10000000149.
    return pa.array(cells.to_numpy(np.float32 if stored_as == "float" else float), from_pandas=True)


def _described(layout: Layout, about: Any, program: str) -> Layout:
    labels = {name: _labels(name, about) for name in layout.titles}
    sharing = Counter(tuple(each.items()) for each in labels.values())
    # Some programs write one measure for every variable, and then it says nothing.
    tells = len({about.variable_measure.get(name) for name in labels if labels[name]}) > 1
    columns, declared, gapped = [], {}, []
    for name, title, cells in zip(layout.names, layout.titles, layout.columns, strict=True):
        question = " ".join((about.column_names_to_labels.get(title) or "").split())
        declared[name], blanks = Declared(question), cells.null_count
        if (times := _times(cells, about.original_variable_types.get(title) or "")) is not None:
            cells = times
        elif own := labels[title]:
            measure = about.variable_measure.get(title)
            measure = measure if tells or measure == "ordinal" else "unknown"
            cells, codes = with_labels(cells, own, measure, sharing[tuple(own.items())], question)
            declared[name] = Declared(question, codes)
        if about.missing_ranges.get(title) or (labels[title] and cells.null_count > blanks):
            gapped.append(name)
        columns.append(cells)
    notes = [Note.of(Code.STATISTICAL, program=program), *layout.notes]
    if gapped:
        notes.append(Note.of(Code.DECLARED_GAPS, columns=tuple(gapped)))
    relaid = typed_layout(layout.titles, ([each] for each in columns), layout.form, [])
    return replace(relaid, notes=notes, declared=declared)


def _labels(name: str, about: Any) -> Labels:
    """Of the codes that are answers, lowest first. Stata's .a to .z come as letters."""
    is_text = about.readstat_variable_types[name] == "string"
    gaps = about.missing_ranges.get(name, ())
    answers = (
        (code, " ".join(words.split()))
        for code, words in about.variable_value_labels.get(name, {}).items()
        if isinstance(code, str) == is_text and words.strip()
        if not any(gap["lo"] <= code <= gap["hi"] for gap in gaps)
    )
    return dict(sorted(answers))


def _times(cells: pa.Array, shown_as: str) -> pa.Array | None:
    """Dates and lengths of time are numbers, known only by how they are to be shown."""
    stata = STATA_DATE.match(shown_as)
    is_date, is_span = SPSS_DATE.match(shown_as), SPSS_TIME.match(shown_as)
    if pa.types.is_string(cells.type) or not (stata or is_date or is_span):
        return None
    counts = cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
    is_gap = ~(np.abs(counts) < 1e15)
    counts = np.where(is_gap, 0, counts)
    if is_span:
        return pa.array(counts.round().astype("timedelta64[s]"), mask=is_gap)
    moments = _stata_moments(counts, stata[1] or "d") if stata else SPSS_EPOCH + _seconds(counts)
    return pa.array(moments, mask=is_gap | (moments < FIRST_DAY) | (moments > LAST_DAY))


def _seconds(counts: Floats) -> Any:
    return np.clip(counts, -1e15, 1e15).round().astype("timedelta64[s]")


def _stata_moments(counts: Floats, unit: str) -> Any:
    if unit in "cCd":
        return STATA_EPOCH + _seconds(counts * 86_400 if unit == "d" else counts / 1000)
    # Each of Stata's years has 52 weeks.
    months, weeks = (
        (counts // 52 * 12, counts % 52) if unit == "w" else (counts * MONTHS_IN[unit], 0)
    )
    starts = STATA_EPOCH.astype("datetime64[M]") + np.clip(months, -1e6, 1e6).astype(
        "timedelta64[M]"
    )
    return starts + _seconds(np.zeros(len(counts)) + weeks * 7 * 86_400)
