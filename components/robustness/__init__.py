"""The cards of the Robustness tab."""

from clustering.errors import InputError
from clustering.robustness.findings import ONE_SEGMENT, Findings
from components.cards import ready
from components.scene import Scene


def findings_in(scene: Scene) -> Findings:
    if not scene.now.is_divided:
        raise InputError(ONE_SEGMENT)
    return Findings(scene.study, scene.now, scene.state.work.latitude, ready)
