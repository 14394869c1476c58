"""An order for rows that their content decides, so that their order in the file has no say."""

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices

ROWS_A_STEP = 32_768


def content_order(*lines: Floats) -> Indices:
    """The rows, sorted along one fixed oblique direction. Each line is (rows,), with no gap.

    Rows that are alike in every line come in any order. A hash would not do: the last bits of a
    scaled value depend on the order in which its column was summed.
    """
    slopes = np.random.default_rng(0).uniform(1, 2, len(lines))
    slopes /= [np.ptp(line) or 1.0 for line in lines]
    heights = np.zeros(len(lines[0]))
    for start in range(0, len(heights), ROWS_A_STEP):
        step = slice(start, start + ROWS_A_STEP)
        for line, slope in zip(lines, slopes, strict=True):
            heights[step] += slope * line[step]
    return np.argsort(heights)
