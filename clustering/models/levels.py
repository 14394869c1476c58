"""A later file's cells, matched to the levels that a model knows."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Floats
from commensura.clustering.models.model import NUMERAL, FileColumn
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import distinct
from commensura.clustering.tables.reading.keys import keys_across_files
from commensura.clustering.tables.reading.levels import BLANK_LEVELS, folded

UNSEEN = -1.0


def in_known_levels(source: FileColumn, column: Column) -> Column:
    """The model's levels come first, and then each new spelling."""
    typed, positions = distinct(column.cells)
    codes = codes_of(source, typed)
    is_new = codes == UNSEEN
    codes[is_new] = len(source.level_names) + np.arange(is_new.sum())
    levels = (*source.level_names, *typed.filter(is_new).to_pylist())
    return replace(column, kind=source.kind, values=codes[positions], levels=levels)


def codes_of(source: FileColumn, cells: pa.Array) -> Floats:
    """Positions among the model's levels: NaN for a gap, and UNSEEN for a new level."""
    key = folded if source.merges_spellings else str
    known = {key(each): code for code, level in enumerate(source.levels or ()) for each in level}
    typed, positions = distinct(cells)
    resaved: dict[str, float] = {}
    for each, code in zip(_resaved(list(known)), known.values(), strict=True):
        resaved[each] = code if resaved.get(each, code) == code else UNSEEN
    keys, by_number = [key(each) for each in typed.to_pylist()], source.codes_by_number

    def code_of(spelling: str, plain: str) -> float:
        if folded(spelling) in BLANK_LEVELS:
            return np.nan
        code = known.get(spelling, resaved.get(plain, UNSEEN))
        if code == UNSEEN and re.match(NUMERAL, spelling):
            return by_number.get(float(spelling), UNSEEN)
        return code

    codes = list(map(code_of, keys, _resaved(keys)))
    return np.array(codes, np.float64)[positions]


def _resaved(spellings: list[str]) -> list[str]:
    """Spaces are kept, since a model may have been told that they make another level."""
    keys = keys_across_files(pa.array(spellings, pa.string())).to_pylist()
    return [
        key if each == each.strip() else each for each, key in zip(spellings, keys, strict=True)
    ]
