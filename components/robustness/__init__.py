"""The cards of the Robustness tab."""

from clustering.robustness.findings import Findings
from components.cards import ready
from components.scene import Scene


def findings_in(scene: Scene) -> Findings:
    return Findings(scene.study, scene.now, scene.state.work.latitude, ready)
