"""The shapes on which five runs of scikit-learn take minutes."""

from benchmarks.shapes import compare

# A million rows by 200 would be past the limit on a file's size.
SHAPES = ((100_000, 200), (1_000_000, 3), (1_000_000, 30))


def run() -> None:
    compare(SHAPES)
