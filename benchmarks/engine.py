"""Re-clustering beside the fastest peers, and how often the solver itself moves customers."""

from benchmarks import report
from benchmarks.rivals import PEERS
from benchmarks.sweeping import FALSE_STEP, Course, Sweep
from benchmarks.tables import SHAPES, K, public_studies, synthetic_study, unfamiliar_study

# By rows: how many times as fast as the faster peer, and the positions timed.
TARGETS = {10_000: (5, 21), 100_000: (10, 11), 1_000_000: (6, 5)}
POSITIONS, SWEPT_VARIABLES = 41, 3
KS = (K, 20)


def run() -> None:
    _beside_peers()
    _false_steps()


def _beside_peers() -> None:
    if not all(peer.is_installed for peer in PEERS):
        print("The peers are not installed: pip install '.[peers]'")
        return
    titles = (f"{peer.name}: time, objective above ours (mean / worst)" for peer in PEERS)
    report.header("Table", "Commensura", *titles, "Faster at equal quality", "Ratio", "Target")
    for rows, (target, positions) in TARGETS.items():
        for shape in SHAPES:
            course = Course(*synthetic_study(rows, shape), positions)
            ours, theirs = course.ours(), {peer.name: course.theirs(peer) for peer in PEERS}
            name = _to_beat(ours, theirs)
            ratio = theirs[name].seconds / ours.seconds
            report.row(
                f"{rows:,} {shape}",
                report.milliseconds(ours.seconds),
                *(_described(each, ours) for each in theirs.values()),
                name,
                f"{ratio:.1f}x",
                f"{target}x, {'met' if ratio >= target else 'missed'}",
            )


def _to_beat(ours: Sweep, theirs: dict[str, Sweep]) -> str:
    """The faster of those whose mean objective is within a false step of ours, or else of all."""
    equals = [name for name, each in theirs.items() if each.excess_over(ours).mean() <= FALSE_STEP]
    return min(equals or theirs, key=lambda name: theirs[name].seconds)


def _described(theirs: Sweep, ours: Sweep) -> str:
    excess = theirs.excess_over(ours)
    return f"{report.milliseconds(theirs.seconds)}, {excess.mean():+.3%} / {excess.max():+.3%}"


def _false_steps() -> None:
    steps = POSITIONS * SWEPT_VARIABLES
    report.header("Table", *(f"k = {k}: time, false steps in {steps} (target 0)" for k in KS))
    made = [(f"{rows:,} x 3", *unfamiliar_study(rows, 3)) for rows in (500, 10_000)]
    for name, study, recipe in (*public_studies(), *made):
        cells = []
        for k in KS:
            courses = (Course(study, recipe.but(k=k), POSITIONS, n) for n in range(SWEPT_VARIABLES))
            sweeps = sorted((course.ours() for course in courses), key=lambda each: each.seconds)
            time = report.milliseconds(sweeps[len(sweeps) // 2].seconds)
            cells.append(f"{time}, {sum(each.false_steps for each in sweeps)}")
        report.row(name, *cells)
