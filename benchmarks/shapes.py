"""Re-clustering beside scikit-learn's ten starts, across rows, variables and k."""

from collections.abc import Iterable

from benchmarks import report
from benchmarks.rivals import SCIKIT_LEARN
from benchmarks.sweeping import Course
from benchmarks.tables import unfamiliar_study

KS = (2, 6, 20)
SHAPES = [
    *((rows, variables) for rows in (500, 2000, 10_000) for variables in (3, 30, 200)),
    (100_000, 3),
    (100_000, 30),
]
TARGET = 2
# An objective counts as no worse until it shows in the two decimals of a percentage.
NO_WORSE = 0.00005


def run() -> None:
    compare(SHAPES)


def compare(shapes: Iterable[tuple[int, int]]) -> None:
    """A cell has our time, the ratio, and our mean objective above theirs."""
    report.header("Rows x variables", *(f"k = {k}" for k in KS), f"Target: {TARGET}x, no worse")
    for rows, variables in shapes:
        study, recipe = unfamiliar_study(rows, variables)
        cells, missed = [], []
        for k in KS:
            course = Course(study, recipe.but(k=k), 11 if rows * variables < 100_000 else 5)
            ours, theirs = course.ours(), course.theirs(SCIKIT_LEARN)
            ratio, excess = theirs.seconds / ours.seconds, ours.excess_over(theirs).mean()
            times = f"{ratio:.1f}x" if ratio < 10 else f"{ratio:.0f}x"
            cells.append(f"{report.milliseconds(ours.seconds)}, {times}, {excess:+.2%}")
            if ratio < TARGET or excess >= NO_WORSE:
                missed.append(str(k))
        verdict = f"missed at k = {', '.join(missed)}" if missed else "met"
        report.row(f"{rows:,} x {variables}", *cells, verdict)
