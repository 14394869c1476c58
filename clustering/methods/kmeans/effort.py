"""How hard to search, from the shape of the problem alone.

The figures are measured, not derived: they gave the fewest false steps for their time.
"""

from dataclasses import dataclass, replace

from commensura.clustering.methods.kmeans.layout import BLOCK
from commensura.clustering.methods.kmeans.samples import Sample

# The search is given the first sample with this many rows times k².
ROWS_NEEDED = 120
# More rows than the first are searched through cells. Past the second, a joint search is too dear.
SUMMARISED_FROM, JOINT_UP_TO = 4096, 60_000
# Among many centres a fresh start rarely beats a move, so there are fewer starts.
MOST_STARTS, CENTRES_STARTED = 10, 80
# Each centre past these brings more optima that are nearly as good as the best.
FEW_CENTRES = 6
# The difference that would make a false step.
AGREEMENT = 1e-3
TOLERANCE = 1e-4
USUAL_ROWS, WIDE_FROM = 500, 80


@dataclass(frozen=True)
class Effort:
    """Of each search."""

    starts: int
    turns: int
    pool: int
    sweeps: int  # of each annealing
    agreement: float  # how near two searches must end, for no more to be made
    tolerance: float = TOLERANCE
    cells: int = 0  # or none, to search the rows themselves
    joint_turns: int = 0  # on the rows, with the best of every search in the pool


def effort_on(sample: Sample, k: int) -> Effort:
    crowding = max(0, k - FEW_CENTRES)
    # A wide table's runs are dear, so it gets less of everything.
    dims = sample.points.rows.shape[1]
    thrift = (1 + dims / 10) ** -0.5
    starts = max(1, min(MOST_STARTS, CENTRES_STARTED // k))
    usual = Effort(
        starts=starts,
        turns=int(k * max(10, 0.55 * k) * thrift),
        pool=min(starts, 1 + crowding // 3),
        sweeps=int(min(60, 10 * crowding) * thrift**0.5),
        agreement=AGREEMENT / thrift**0.5,
    )
    if sample.rows > SUMMARISED_FROM:
        # Finer cells rank solutions more surely, which is wasted if a sample blurs them anyway.
        cells = k * max(40 + 3 * crowding, 64 if sample.is_everyone else 0)
        return replace(
            usual,
            turns=max(3 * k, int(usual.turns * (0.5 + crowding / 40))),
            cells=cells + -cells % BLOCK,
            joint_turns=int(1.5 * crowding) if sample.rows <= JOINT_UP_TO else 0,
        )
    # With more rows, each one matters less: runs stop sooner, and annealing is shorter.
    size = sample.rows / USUAL_ROWS
    # Runs with few centres are cheap on a small table, so it can afford more than usual.
    plenty = min(20 * k, 120) * thrift / size**0.1
    # Skewed and discrete columns need more moves, and less annealing, than smooth ones.
    lean = 1.5 if dims < WIDE_FROM else 1.0
    turns = usual.turns * lean / min(1, size) ** 0.3
    return replace(
        usual,
        pool=max(usual.pool, min(starts, 2)),
        starts=max(starts, min(5 * k, 1100 // k**2) if dims < WIDE_FROM else 0),
        turns=int(max(2 * k, plenty, turns)),
        sweeps=max(20, int(usual.sweeps / lean / max(1, size) ** 0.4)),
        tolerance=TOLERANCE * max(1, size) ** 0.7,
        joint_turns=int(2.5 * crowding * thrift**0.5),
    )
