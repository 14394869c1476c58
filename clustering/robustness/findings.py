"""All the checks on one result, gathered for the page, the command line and the report."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.jobs import Waiter
from commensura.clustering.base.wording import percent
from commensura.clustering.explaining.weighting import weighting_sentence
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.scores import SCORED_ROWS
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.robustness import verdict
from commensura.clustering.robustness.controls import Controls, controls_job
from commensura.clustering.robustness.firmness import Firmness, firmness_job, levers_job
from commensura.clustering.robustness.groups import Groups, groups_job
from commensura.clustering.robustness.holding import (
    WELL,
    Holding,
    first_break_job,
    holding_job,
    weights_matter,
)
from commensura.clustering.robustness.noise import (
    Resamples,
    resamples_job,
    seeds_job,
    survivors_job,
)
from commensura.clustering.robustness.remedies import Remedy, remedies_job
from commensura.clustering.robustness.representative import representative, sampling_of
from commensura.clustering.robustness.scalers import EveryScaler, scalers_job
from commensura.clustering.robustness.survival import STABLE
from commensura.clustering.robustness.weak_spot import WeakSpot, weak_spot_job

ONE_SEGMENT = "There is only one segment to test, so nobody can move. Ask for more."
OTHER_QUESTION = "Whether there are natural groups is a separate question."


@dataclass(frozen=True)
class Findings:
    """Each part is worked out when it is first read."""

    study: Study
    now: Segmentation
    ranges: Ranges
    wait_for: Waiter

    @property
    def firmness(self) -> Firmness:
        return self.wait_for(firmness_job(self.study, self.now, self.ranges))

    @property
    def levers(self) -> dict[str, float]:
        return self.wait_for(levers_job(self.study, self.now, self.ranges))

    @property
    def controls(self) -> Controls:
        return self.wait_for(controls_job(self.study, self.now))

    @property
    def groups(self) -> Groups:
        return self.wait_for(groups_job(self.study, self.now))

    @property
    def scalers(self) -> EveryScaler:
        return self.wait_for(scalers_job(self.study, self.now))

    @property
    def noise(self) -> Resamples:
        return self.wait_for(resamples_job(self.study, self.now))

    @property
    def ignores_weights(self) -> bool:
        return self.now.space.problem.method.ignores_weights

    @property
    def weights_matter(self) -> bool:
        return weights_matter(self.now)

    @property
    def holding(self) -> Holding:
        return self.wait_for(holding_job(self.study, self.now.recipe, self.now.numbers))

    @property
    def to_first_break(self) -> Holding:
        return self.wait_for(first_break_job(self.study, self.now.recipe, self.now.numbers))

    @property
    def weak_spot(self) -> WeakSpot | None:
        if not (holding := self.to_first_break).first_broken:
            return None
        return self.wait_for(weak_spot_job(self.study, self.now, holding))

    @property
    def remedies(self) -> list[Remedy]:
        """None are looked for where the segments hold well."""
        weakest = self.to_first_break.weakest
        if weakest is None or weakest >= WELL:
            return []
        return self.wait_for(remedies_job(self.study, self.now, weakest))

    @property
    def overlaps(self) -> dict[int, float]:
        """Within the ranges. Where no weight matters all would pass, so they face resampling."""
        overlaps = self.firmness.jaccard if self.weights_matter else self.noise.stability
        return {n: overlaps.get(n, 0.0) for n in self.now.sizes if n not in self.now.aside}

    @property
    def survives(self) -> dict[int, bool]:
        """For the segments that were not set aside."""
        if self.weights_matter:
            return {number: overlap >= STABLE for number, overlap in self.overlaps.items()}
        survivors, _ = self.wait_for(survivors_job(self.study, self.now))
        return {n: n in survivors for n in self.now.sizes if n not in self.now.aside}

    @property
    def headline(self) -> str:
        """Whether the segments hold, in one plain sentence."""
        if not self.now.is_divided:
            return ONE_SEGMENT
        if self.weights_matter:
            return verdict.how_far(self.to_first_break)
        return f"{verdict.survival(self.survives, 'a resampling of the rows')}."

    @property
    def caveats(self) -> list[str]:
        """What the headline should not be read without."""
        free = {n: size for n, size in self.now.weighted_sizes.items() if n not in self.now.aside}
        caveats = [verdict.lopsided(free)]
        if self.ignores_weights:
            caveats.append("This method ignores weights, so they are no test of it.")
        elif not self.weights_matter:
            caveats.append("There is only one weight, so changing it is no test.")
        if self.now.aside:
            caveats.append("Segments set aside are not counted.")
        return list(filter(None, caveats))

    @property
    def first_break(self) -> str:
        """Empty where nothing broke."""
        if not (spot := self.weak_spot):
            return ""
        label = verdict.slider_label(self.now, spot.slider)
        return verdict.first_break(self.to_first_break, spot, label)

    @property
    def way_forward(self) -> str:
        return verdict.way_forward(self.remedies, self.to_first_break.weakest or WELL)

    @property
    def within_ranges(self) -> list[str]:
        """What the ranges do to the segments and to their customers."""
        if not self.weights_matter:
            return []
        tried, share = verdict.ranges_text(self.ranges), percent(self.firmness.firm_share())
        customers = f"With {tried}, {share} of customers seldom change segment."
        if self.has_own_ranges:
            customers += f" {verdict.survival(self.survives, 'them')}."
        return [customers, verdict.lever(self.levers, self.now)]

    @property
    def has_own_ranges(self) -> bool:
        """Only a range that the user chose passes or fails a segment."""
        return self.ranges != Ranges(draws=self.ranges.draws)

    @property
    def verdict(self) -> list[str]:
        """Whether the segments hold, and then the other question."""
        if not self.now.is_divided:
            return [ONE_SEGMENT]
        sentences = [self.headline, *self.caveats, self.first_break]
        sentences += self.within_ranges if self.has_own_ranges else []
        return [*filter(None, sentences), f"{OTHER_QUESTION} {self.groups.sentence}"]

    @property
    def moves(self) -> dict[str, list[float]]:
        """The share of customers moved in each run, by what was changed."""
        own = self.now.recipe.scaler
        return {
            "weights": self.firmness.moved[own],
            "scaler": [share for name, share in self.scalers.moved.items() if name != own],
            "seed": self.wait_for(seeds_job(self.study, self.now)),
            "rows": self.noise.moved,
        }

    @property
    def typical_moves(self) -> dict[str, float]:
        return {cause: float(np.median(shares)) for cause, shares in self.moves.items()}

    @property
    def blame(self) -> str:
        return verdict.blame(self.typical_moves)

    @property
    def controls_sampling(self) -> list[str]:
        notes, space = [], self.now.space
        if sample := sampling_of(space, representative(space, SCORED_ROWS)[0].rows):
            notes.append(f"Silhouettes and the search for groups use {sample}.")
        if self.now.aside:
            notes.append("The controls and the search for groups leave out those set aside.")
        return notes

    @property
    def noise_sampling(self) -> list[str]:
        rows = self.noise.size
        if rows < len(self.now.partition.labels):
            return [f"Each resample has {rows:,} rows, which overstates its noise."]
        return []

    @property
    def sampling(self) -> list[str]:
        notes = self.holding.notes + self.controls_sampling + self.noise_sampling
        return list(filter(None, [weighting_sentence(self.now), *notes]))

    def completed(self) -> "Findings":
        """With every part worked out now."""
        _ = self.verdict, self.moves, self.groups, self.controls, self.levers
        _ = self.holding, self.remedies
        return self
