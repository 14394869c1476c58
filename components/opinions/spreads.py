"""One rate's answers as a dot plot on a logarithmic axis. Places run from 0 to 1."""

import math
from statistics import median_high

from commensura.clustering.choosing.opinions import RateSpread
from commensura.components.snapshot import Json

DOT_WIDTH = 0.021
# In powers of ten: the room left at each end, and the least span allowed for.
MARGIN, SHORTEST = 0.12, 1.5
# Of the answers' span, what is kept free beside a mark for its words.
WORDS_SHARE = 0.27
MOST_TICKS = 8


def dot_plot(spread: RateSpread) -> Json:
    """A far-out answer sits at the end of the axis, and does not stretch it."""
    marks = {"median": ("Median", spread.median), "scaler": ("The scaler", spread.unweighted)}
    ends = [math.log10(each) for each in (spread.low, spread.high, spread.unweighted)]
    marked = [math.log10(rate) for _, rate in marks.values()]
    for_words = WORDS_SHARE * max(max(ends) - min(ends) + 2 * MARGIN, SHORTEST)
    start = min(min(ends) - MARGIN, min(marked) - for_words)
    length = max(max(ends) + MARGIN, max(marked) + for_words) - start

    def place(rate: float) -> float:
        return min(max((math.log10(rate) - start) / length, 0), 1)

    # A stack takes the dots that would overlap it, and stands at their median.
    stacks: list[list[tuple[float, bool]]] = []
    for dot in sorted(zip(map(place, spread.amounts), spread.is_counted.tolist(), strict=True)):
        if not stacks or dot[0] - median_high(at for at, _ in stacks[-1]) > DOT_WIDTH:
            stacks.append([])
        stacks[-1].append(dot)
    dots = [
        {"at": median_high(at for at, _ in stack), "level": level, "isCounted": is_counted}
        for stack in stacks
        for level, (_, is_counted) in enumerate(stack)
    ]
    return {
        "label": spread.label,
        "step": spread.present.step,
        "range": f"{spread.between(spread.low, spread.high)} {spread.present.after}",
        "dots": dots,
        "tallest": max(map(len, stacks)),
        "ticks": [{"at": place(at), "text": spread.written(at)} for at in _ticks(start, length)],
        "marks": [
            {"kind": kind, "at": place(rate), "name": name, "text": spread.written(rate)}
            for kind, (name, rate) in marks.items()
        ],
    }


def _ticks(start: float, length: float) -> list[float]:
    decades = range(math.floor(start), math.ceil(start + length) + 1)
    for multiples in ((1, 2, 5), (1, 3), (1,)):
        ticks = [each * 10.0**power for power in decades for each in multiples]
        ticks = [each for each in ticks if start <= math.log10(each) <= start + length]
        if len(ticks) <= MOST_TICKS:
            break
    return ticks[:: math.ceil(len(ticks) / MOST_TICKS)]
