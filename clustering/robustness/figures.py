"""The checks on a result as plain figures, for JSON and for dataframes."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from commensura.clustering.base.jobs import Job, Progress
from commensura.clustering.explaining.weighting import weighting_figures
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.slider import weight_at
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.findings import Findings
from commensura.clustering.robustness.sweep import strip_job, tipping_points


def robustness_figures(found: Findings) -> dict[str, Any]:
    firmness, trials = found.firmness, found.controls.trials
    segments = [
        {
            "segment": number,
            "holds_to": found.holding.factors[number],
            "firm_share": firmness.firm_share(number) if number in firmness.tested else None,
            "overlap": overlap if number in firmness.tested else None,
            "bootstrap_stability": found.noise.stability.get(number),
        }
        for number, overlap in firmness.jaccard.items()
    ]
    return {
        "rows": len(firmness.kept),
        **weighting_figures(found.now),
        "verdict": " ".join(found.verdict),
        "groups": found.groups.answer,
        "firmness": firmness.mean if firmness.is_a_test else None,
        "firm_share": firmness.firm_share() if firmness.is_a_test else None,
        "segments": segments,
        "to_try": [
            {
                "change": each.action,
                "k": each.k,
                "columns": list(each.columns),
                "holds_to": each.holds_to,
            }
            for each in found.remedies
        ],
        "moved": found.typical_moves,
        "moved_by_weight": found.levers,
        "silhouettes": {name: each.silhouette for name, each in trials.items()},
        "notes": found.sampling,
    }


def sweep_figures(
    study: Study,
    analysis: Analysis,
    column: str,
    report: Callable[[Progress], None] = lambda progress: None,
) -> dict[str, Any]:
    """At every position of the column's slider."""
    study.table.require(analysis.recipe.columns_of(column))
    strip = strip_job(study, analysis, column, in_full=True).result(report)
    points = Job(tipping_points(study, analysis.recipe, column, strip.cliffs)).result(report)
    tips = list(map(asdict, points))
    positions = [{"weight": weight_at(at), "moved": each} for at, each in strip.moved.items()]
    if weighting := weighting_figures(study.segment(analysis.recipe)):
        shares = [*(cliff.share for cliff in strip.cliffs), *strip.shares.values()]
        for figures, share in zip([*tips, *positions], shares, strict=True):
            figures["weighted_share"] = share
    return {"rows": study.table.rows, **weighting, "tipping_points": tips, "positions": positions}
