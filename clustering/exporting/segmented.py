"""A study's rows with their segments, as the page and `fit` export them."""

from commensura.clustering.explaining.membership import memberships
from commensura.clustering.explaining.names import segment_names
from commensura.clustering.recipes.recipe import Analysis
from commensura.clustering.results.added_columns import (
    moved_column,
    name_column,
    note_column,
    reasons_for,
    segment_column,
)
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.firmness import Firmness
from commensura.clustering.tables.sheet import Sheet, added_to, number_column

SHARE_DECIMALS = 4


def sheet_of(
    study: Study, analysis: Analysis, in_full: bool = True, firmness: Firmness | None = None
) -> Sheet:
    """Unless `in_full`, only the segment is added, and any notes and probabilities."""
    comparison = study.compare(analysis)
    now, space, table = comparison.now, comparison.now.space, study.table
    added = [segment_column("segment", now.segments)]
    if firmness:
        kept, runner_up = firmness.where_tested()
        added.append(number_column("firmness", kept.round(SHARE_DECIMALS), table))
        added.append(segment_column("runner_up", runner_up))
    if in_full:
        added.append(segment_column("baseline_segment", comparison.baseline.segments))
        added.append(moved_column(comparison.baseline.segments, now.segments))
    values = {name: table[name].values for name in space.scales}
    reasons = reasons_for(space.scales, values, space.assigned, space.blank, space.excluded)
    if in_full or any(rows.any() for rows in reasons.values()):
        added.append(note_column(reasons, table.rows))
    if in_full:
        added.append(name_column(segment_names(study, analysis, now), now.segments))
    for number, chances in memberships(now).items():
        added.append(number_column(f"probability_{number}", chances.round(SHARE_DECIMALS), table))
    return added_to(table, added)
