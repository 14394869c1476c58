"""A file's rows with their segments, as the page and `fit` export them."""

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.explaining.membership import memberships
from commensura.clustering.explaining.names import segment_names
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.added_columns import (
    moved_column,
    name_column,
    note_column,
    reasons_for,
    segment_column,
)
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.firmness import Firmness
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.sheet import Sheet, added_to, number_column

SHARE_DECIMALS = 4


def sheet_of(
    study: Study, analysis: Analysis, in_full: bool = True, firmness: Firmness | None = None
) -> Sheet:
    """Unless `in_full`, only the segment is added, and any notes and probabilities."""
    comparison = study.compare(analysis)
    now, space, table = comparison.now, comparison.now.space, study.table
    segments, baseline = table.spread(now.segments), table.spread(comparison.baseline.segments)

    def share_column(name: str, shares: Floats) -> Column:
        return number_column(name, table.spread(shares.round(SHARE_DECIMALS), np.nan), table)

    added = [*(table.whole.derived if table.whole else ()), segment_column("segment", segments)]
    if firmness:
        kept, runner_up = firmness.where_tested()
        added.append(share_column("firmness", kept))
        added.append(segment_column("runner_up", table.spread(runner_up)))
    if in_full:
        added.append(segment_column("baseline_segment", baseline))
        added.append(moved_column(baseline, segments))
    values = {name: space.measured[name].values for name in space.scales}
    # Latent classes fill no gap and cap nothing.
    treated = {} if space.problem.answers else space.scales
    in_use = reasons_for(treated, values, space.assigned, space.blank, space.excluded)
    reasons = {reason: table.spread(rows) for reason, rows in in_use.items()}
    for reason, rows in table.whole.reasons.items() if table.whole else ():
        reasons[reason] = rows | reasons.get(reason, False)
    if in_full or any(rows.any() for rows in reasons.values()):
        added.append(note_column(reasons, table.file_rows))
    if in_full:
        added.append(name_column(segment_names(study, analysis, now), segments))
    for number, chances in memberships(now).items():
        added.append(share_column(f"probability_{number}", chances))
    return added_to(table.as_read, added)
