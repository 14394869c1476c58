"""A spreadsheet rounds a long number, and different IDs then read alike."""

import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.tables.reading.cells import matches

# Excel keeps 15 digits, and writes a number of 12 or more as 6.41207E+12.
DIGITS_KEPT, FIRST_EXPONENT = 15, 11
WITH_EXPONENT = r"^\d[.,]?(?P<decimals>\d*)[eE]\+(?P<exponent>\d{1,3})$"
FEWEST_CUT = 5


def rounded_example(ids: pa.Array) -> str:
    """One of these different IDs that has lost its last digits, or "" if none has."""
    written = ids.filter(matches(ids, WITH_EXPONENT))
    if len(written):
        parts = pc.extract_regex(written, WITH_EXPONENT)
        decimals = pc.max(pc.utf8_length(parts.field("decimals"))).as_py()
        exponent = pc.max(parts.field("exponent").cast(pa.int32())).as_py()
        # R writes exactly 100000 as 1e+05.
        if decimals < exponent and (decimals or exponent >= FIRST_EXPONENT):
            return str(written[0].as_py())
    long = ids.filter(matches(ids, rf"^[1-9]\d{{{DIGITS_KEPT},}}$"))
    is_cut = len(long) >= FEWEST_CUT and matches(long, rf"^\d{{{DIGITS_KEPT}}}0+$").all()
    return str(long[0].as_py()) if is_cut else ""
