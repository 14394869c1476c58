"""One mistyped year would become today, or the start of the trend, for every customer."""

import numpy as np

from commensura.clustering.base.arrays import Flags, Floats

STRAY_SHARE = 0.02
FEWEST_JUDGED = 10
# In days. A few purchases can be long before the rest, but not long after them.
LONG_GAP, SHORT_GAP = 3650, 90


def stray_dates(days: Floats) -> Flags:
    """The few at either end that an empty stretch, over half as long as the rest span, cuts off."""
    known = np.sort(days[~np.isnan(days)])
    if len(known) < FEWEST_JUDGED:
        return np.zeros(len(days), bool)
    few = max(1, int(STRAY_SHARE * len(known)))
    early, late = known[few::-1], known[-1 - few :]
    span = late[0] - early[0]

    def reach(outwards: Floats, gap: float) -> float:
        is_cut = np.abs(np.diff(outwards)) > max(span / 2, gap)
        return float(outwards[is_cut.argmax() if is_cut.any() else -1])

    # In a small file one line is more than a few, so only an absurd date is doubted.
    gap_after = SHORT_GAP if STRAY_SHARE * len(known) >= 1 else LONG_GAP
    return (days < reach(early, LONG_GAP)) | (days > reach(late, gap_after))
