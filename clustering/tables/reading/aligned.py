"""Text whose columns are parted or lined up by spaces, rewritten with tabs."""

import re
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.tables.reading.cells import MOSTLY, blanks_in, matches
from commensura.clustering.tables.reading.numbers import look_like_numbers
from commensura.clustering.tables.reading.separators import NUMBER, unquoted_lines

SPACES_OR_QUOTED = re.compile(r'("[^"]*")| +')


def is_spaced(head: str) -> bool:
    """No other mark parts the cells, and spaces set numbers apart from something else."""
    lines = unquoted_lines(head)
    body = lines[len(lines) // 2 :]
    if len(lines) < 3 or any(re.search(r"[;\t|]|\D,|,\D", line) for line in body):
        return False
    words = [line.split() for line in body]
    has_number = [len(row) > 1 and any(map(NUMBER.fullmatch, row)) for row in words]
    if sum(has_number) < MOSTLY * len(body) or look_like_numbers(pa.array(body)).all():
        return False
    is_padded = any("  " in line for line in lines)
    return is_padded or {len(row) for row in words} == {len(lines[0].split())}


def with_tabs(text: str, head: str, limits: Limits) -> str:
    limits.check(rows=text.count("\n") // 2)
    lines = pc.utf8_rtrim(pc.split_pattern_regex(pa.array([text]), r"\r\n?|\n").values, " ")
    lines = lines.filter(~blanks_in(lines))
    if '"' in text:
        spaced = (SPACES_OR_QUOTED.sub(_tab, line.strip()) for line in lines.to_pylist())
        tabbed = pa.array(spaced, pa.string())
    else:
        tabbed = pc.replace_substring_regex(pc.utf8_ltrim(lines, " "), " +", "\t")
    widths = pc.count_substring(tabbed, "\t").to_numpy() + 1
    usual = int(np.bincount(widths).argmax())
    first = int((widths == usual).argmax())
    odd = first + np.flatnonzero(widths[first:] != usual)
    is_header = not any(map(NUMBER.fullmatch, lines[first].as_py().split()))
    if (len(odd) or (first and not is_header)) and (cut := _cut_at_gutters(lines, head, limits)):
        tabbed = cut
    elif len(odd):
        raise InputError(
            f"The columns are parted by spaces, but row {odd[0] + 1:,} has {widths[odd[0]]} cells "
            f"where the others have {usual}. Save the file as CSV."
        )
    else:
        # A title stays one cell.
        tabbed = pa.concat_arrays([lines[:first], tabbed[first:]])
    return str(pc.binary_join(pa.ListArray.from_arrays([0, len(tabbed)], tabbed), "\n")[0].as_py())


def _tab(found: re.Match[str]) -> str:
    return found[1] or "\t"


def _cut_at_gutters(lines: pa.Array, head: str, limits: Limits) -> pa.Array | None:
    """For cells that are empty or hold spaces: columns part where every line is blank."""
    header, *body = (line for line in head.splitlines() if line.strip())
    used = {found.start() for line in (header, *body) for found in re.finditer(r"\S", line)}
    starts = sorted(at for at in used if at - 1 not in used)
    limits.check(columns=len(starts))
    cuts = [0]
    for (before, start), stop in zip(pairwise(starts), [*starts[2:], None], strict=False):
        # A space inside a name, or inside every value, is no gutter.
        if header[start:stop].strip() and any(line[start:stop].strip() for line in body):
            gutter = (at for at in range(start - 1, before, -1) if at not in used)
            cuts.append(next((at for at in gutter if _is_blank_at(lines, at)), -1))
    if len(cuts) < 2 or -1 in cuts:
        return None
    limits.check(cells=len(lines) * len(cuts))
    cells = [
        pc.utf8_trim(pc.utf8_slice_codeunits(lines, start, stop), " ")
        for start, stop in pairwise([*cuts, None])
    ]
    # A title that runs across a gutter hides it, and leaves two columns in one cell.
    if any(matches(each, r"\d {2,}-?\d").any() for each in cells):
        return None
    return pc.binary_join_element_wise(*cells, "\t")


def _is_blank_at(lines: pa.Array, place: int) -> bool:
    return bool(blanks_in(pc.utf8_slice_codeunits(lines, place, place + 1)).all())
