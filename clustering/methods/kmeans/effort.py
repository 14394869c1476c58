"""How hard to search, from the shape of the problem alone."""

from dataclasses import dataclass

from commensura.clustering.methods.kmeans.layout import BLOCK

# The search is given the first sample with this many rows times k².
ROWS_NEEDED = 120
# More rows than the first are searched through cells. Past the second, a joint search is too dear.
SUMMARISED_FROM, JOINT_UP_TO = 4096, 30_000
# Among many centres a fresh start rarely beats a move, so there are fewer starts.
MOST_STARTS, CENTRES_STARTED = 10, 80
# Each centre past these brings more optima that are nearly as good as the best.
FEW_CENTRES = 6
# The difference that would make a false step.
AGREEMENT = 1e-3


@dataclass(frozen=True)
class Effort:
    """Of each search. The figures were tuned on synthetic and public tables, for k up to 20."""

    cells: int  # 0 to search the rows themselves
    starts: int
    turns: int
    pool: int
    sweeps: int  # of each annealing
    joint_turns: int  # on the rows, with the best of every search in the pool
    agreement: float  # how near two searches must end, for no more to be made

    @classmethod
    def on(cls, rows: int, dims: int, k: int) -> "Effort":
        crowding = max(0, k - FEW_CENTRES)
        starts = max(1, min(MOST_STARTS, CENTRES_STARTED // k))
        pool = min(starts, 1 + crowding // 3)
        # A wide table's runs are dear, so it gets less of everything.
        thrift = (1 + dims / 10) ** -0.5
        turns, agreement = k * max(10, 0.55 * k) * thrift, AGREEMENT / thrift**0.5
        sweeps = int(min(60, 10 * crowding) * thrift**0.5)
        if rows <= SUMMARISED_FROM:
            turns = max(2 * k, turns * min(3, (500 / rows) ** 0.3))
            joint_turns = int(2.5 * crowding * thrift**0.5)
            return cls(0, starts, int(turns), pool, max(20, sweeps), joint_turns, agreement)
        cells = BLOCK * -(-k * (40 + 3 * crowding) // BLOCK)
        joint_turns = int(1.5 * crowding) if rows <= JOINT_UP_TO else 0
        return cls(cells, starts, int(max(3 * k, turns / 2)), pool, sweeps, joint_turns, agreement)
