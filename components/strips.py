"""The strip under a slider: how many customers would move at each position."""

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import amount, percent
from commensura.clustering.recipes.slider import weight_at
from commensura.clustering.robustness.sweep import strip_job
from commensura.components.cards import ready
from commensura.components.snapshot import Json, Snapshot

# All strips share one scale, and this share of the customers fills it.
TALLEST = 0.5


def describe(snapshot: Snapshot, column: str, in_full: bool) -> Json:
    try:
        strip = ready(strip_job(snapshot.study, snapshot.state.analysis, column, in_full))
    except InputError:
        return {"bars": [], "cliffs": []}
    of = " weighted" if snapshot.now.is_weighted else ""
    tips = {cliff.position: f" A tipping point: {cliff.moved:,} at once." for cliff in strip.cliffs}
    bars = [
        {
            "position": position,
            "height": round(min(1.0, strip.shares[position] / TALLEST), 3),
            "words": f"At ×{amount(weight_at(position))}, {moved:,} would differ from the baseline "
            f"({percent(strip.shares[position])}{of}).{tips.get(position, '')} Click to go there.",
        }
        for position, moved in strip.moved.items()
    ]
    return {"bars": bars, "cliffs": list(tips)}
