"""Which segments' mean overlaps reach the line, from as few of the runs as will tell."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Flags, Floats
from commensura.clustering.base.jobs import Progress, Steps

# Hennig's bands for the mean Jaccard overlap.
HIGHLY_STABLE, STABLE, DOUBTFUL = 0.85, 0.75, 0.6
# Overlaps are judged as they are shown, to two decimals.
LEAST_OVERLAP = STABLE - 0.005
# A run can land on quite another partition. The spread allows for one that has not been seen yet,
# with an overlap this low or this high.
UPSETS = (0.25, 1.0)
FEWEST_RUNS = 6


@dataclass(frozen=True)
class Survival:
    runs: int  # at most
    # An answer is taken once the mean is this many standard errors from the line.
    certainty: float
    line: float = LEAST_OVERLAP

    def judged(self, overlaps: Iterable[Floats], doing: str, until_one_fails: bool) -> Steps[Flags]:
        """`overlaps` gives each run's, by segment. NaN is a run that did not test the segment.

        A segment's answer stands once it is taken, so it does not depend on the others. Those
        that have none when one fails count as failing too.
        """
        seen: list[Floats] = []
        yield Progress(doing, 0, self.runs)
        for run in overlaps:
            if not seen:
                is_open, survives = np.ones(len(run), bool), np.zeros(len(run), bool)
            seen.append(run)
            is_above, is_settled = self._so_far(np.array(seen))
            survives |= is_open & is_settled & is_above
            is_open &= ~is_settled
            if not is_open.any() or (until_one_fails and not (is_open | survives).all()):
                break
            yield Progress(doing, len(seen), self.runs)
        return survives

    def _so_far(self, seen: Floats) -> tuple[Flags, Flags]:
        """Whether each mean is above the line, and whether the other runs would leave it so."""
        tested = np.maximum(1, np.count_nonzero(~np.isnan(seen), axis=0))
        means = np.nansum(seen, axis=0) / tested
        is_above, left = means >= self.line, 1 - len(seen) / self.runs
        upset = np.where(is_above, *UPSETS)
        squares = np.nansum((seen - means) ** 2, axis=0) + (upset - means) ** 2
        errors = np.sqrt(squares * left) / tested
        is_clear = (np.abs(means - self.line) > self.certainty * errors) & (tested >= FEWEST_RUNS)
        return is_above, is_clear | (left == 0)
