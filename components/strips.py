"""The strip under a slider: how many customers would move at each position."""

from clustering.errors import InputError
from clustering.robustness.sweep import strip_job
from clustering.slider import weight_at
from clustering.wording import amount, percent
from components.cards import ready
from components.scene import Json, Scene

# All strips share one scale, and this share of the customers fills it.
TALLEST = 0.5


def describe(scene: Scene, column: str, in_full: bool) -> Json:
    try:
        strip = ready(strip_job(scene.study, scene.state.work, column, in_full))
    except InputError:
        return {"bars": [], "cliffs": []}
    rows = scene.comparison.compared or 1
    tips = {cliff.position: f" A tipping point: {cliff.moved:,} at once." for cliff in strip.cliffs}
    bars = [
        {
            "position": position,
            "height": round(min(1.0, moved / rows / TALLEST), 3),
            "words": f"At ×{amount(weight_at(position))}, {moved:,} would differ from the baseline "
            f"({percent(moved / rows)}).{tips.get(position, '')} Click to go there.",
        }
        for position, moved in strip.moved.items()
    ]
    return {"bars": bars, "cliffs": list(tips)}
