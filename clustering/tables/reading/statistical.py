"""An SPSS or Stata file, with its labels, its dates and the gaps that it declares."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.reading.declared import Declared
from commensura.clustering.tables.reading.layout import Layout
from commensura.clustering.tables.reading.readstat_process import loaded
from commensura.clustering.tables.reading.typed_layout import typed_layout
from commensura.clustering.tables.reading.value_labels import Labels, with_labels
from commensura.clustering.tables.table import Form

OPENING_BYTES = 64
FORMATS = {
    "sav": rb"\$FL[23]@",
    "por": rb".{40}ASCII SPSS PORT FILE",
    "dta": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0",
}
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
    program = "Stata" if ending == "dta" else "SPSS"
    if (found := loaded(data, ending, encoding, limits)) is None:
        raise InputError(
            f"This {program} file is damaged, cut short or in an unknown encoding. "
            "Save it again, or export it as CSV."
        )
    about, pieces = found
    chunks = ([pa.array(each, from_pandas=True) for each in own if len(each)] for own in pieces)
    titles = [name or "" for name in about.column_names]
    return _described(typed_layout(titles, chunks, Form("statistical"), []), about, program)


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
    is_text = about.readstat_variable_types.get(name) == "string"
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
    elapsed = np.clip(months, -1e6, 1e6).astype("timedelta64[M]")
    starts = STATA_EPOCH.astype("datetime64[M]") + elapsed
    return starts + _seconds(np.zeros(len(counts)) + weeks * 7 * 86_400)
