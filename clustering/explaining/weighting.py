"""How a result says that its figures are by case weight."""

from commensura.clustering.base import weighted
from commensura.clustering.results.segmentation import Segmentation


def effective_size(now: Segmentation) -> float:
    """Kish's, of those who have a segment."""
    return weighted.effective_size(len(now.partition.labels), now.space.case_weights)


def weighting_sentence(now: Segmentation) -> str:
    """Empty without case weights."""
    if not now.is_weighted:
        return ""
    table = now.space.table
    return (
        f"Shares, averages and totals are weighted by {table[table.reading.case_weight].shown}, "
        f"and counts of customers are not. The effective size is {effective_size(now):,.0f} of "
        f"{len(now.partition.labels):,}."
    )


def weighting_figures(now: Segmentation) -> dict[str, object]:
    """For JSON. Empty without case weights."""
    if not now.is_weighted:
        return {}
    return {
        "case_weight": now.space.table.reading.case_weight,
        "effective_size": effective_size(now),
    }
