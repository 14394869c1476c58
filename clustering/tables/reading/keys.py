"""IDs as keys: the same customer, however a program last saved the ID."""

import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.tables.reading.cells import bytes_in, flags, without
from commensura.clustering.tables.reading.levels import BLANK_LEVELS


def keys_of(cells: pa.Array) -> pa.Array:
    """Without padding, or the .0 that a gap in the column brings. A blank is null."""
    keys = pc.utf8_trim_whitespace(cells)
    if (bytes_in(keys) == ord(".")).any():
        keys = pc.replace_substring_regex(keys, r"^(\d+)\.0$", r"\1")
    return without(keys, flags(pc.is_in(pc.ascii_lower(keys), pa.array(sorted(BLANK_LEVELS)))))


def keys_across_files(cells: pa.Array) -> pa.Array:
    """Also without the zeros that Excel drops, or the ' that guards a cell in a CSV export."""
    return pc.replace_substring_regex(keys_of(cells), r"^(?:0+(\d+)$|'([=+@-]))", r"\1\2")
