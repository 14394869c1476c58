"""A later file's drift as plain figures, for JSON and for dataframes."""

from typing import Any

from commensura.clustering.models.drift import Drift


def drift_figures(found: Drift) -> dict[str, Any]:
    movers, fresh = found.movers, found.fresh
    return {
        "findings": [str(movers), str(fresh)],
        "shifts": [
            {
                "segment": s.segment,
                "variable": s.trait.title,
                "then": s.then,
                "now": s.trait.means[s.segment],
                "z": s.z,
            }
            for s in found.shifts
        ],
        "movers": None
        if isinstance(movers, str)
        else {
            name: getattr(movers, name)
            for name in ("compared", "moved", "new", "gone", "unmatched")
        }
        | ({} if movers.weighted_share is None else {"weighted_share": movers.weighted_share}),
        "fresh": None
        if isinstance(fresh, str)
        else {
            "agreement": fresh.agreement,
            "overlaps": list(map(fresh.jaccard, found.tally.model.names)),
        },
    }
