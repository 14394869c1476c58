"""The cards of the Robustness tab."""

from commensura.clustering.base.errors import InputError
from commensura.clustering.robustness.findings import ONE_SEGMENT, Findings
from commensura.components.cards import ready
from commensura.components.snapshot import Snapshot


def findings_in(snapshot: Snapshot) -> Findings:
    if not snapshot.now.is_divided:
        raise InputError(ONE_SEGMENT)
    return Findings(snapshot.study, snapshot.now, snapshot.state.analysis.ranges, ready)
