"""What follows from several people's weights."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from commensura.api.fitted import WithRows
from commensura.clustering.base.jobs import Job
from commensura.clustering.choosing.camps import pooling
from commensura.clustering.choosing.opinions import Opinion, Opinions
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.exchange import choose_reference


@dataclass(frozen=True, eq=False)
class PooledOpinions:
    """Where people's weights agree, and where they do not. `Segmenter.pool` makes one.

    Attributes
    ----------
    rates : pandas.DataFrame
        By variable or group: what one `step` is worth in the `unit`, from `low` to `high`, with
        the `median`, and what the `scaler` chose.
    segmentations : pandas.DataFrame
        One row for each different result, the commonest first: the `people` who hold it (places
        among the opinions), its `weights`, and the share `moved` from the model's segments.
    agreed_share : float
        Of the customers, those who have the same segment under every opinion.
    agreement : pandas.Series
        For each row in use, by its place: the share of opinions that give it the median's segment.
    weights, factors : dict
        The median weights, and the factor either side of each that holds four opinions in five.
    far_out : list of int
        The opinions that are too far from the rest to count in any of these.

    Examples
    --------
    >>> model.pool([{"Children": 1}, {"Children": 2}, {"Children": 4}]).factors
    {'Children': 2.0}
    """

    rates: pd.DataFrame
    segmentations: pd.DataFrame
    agreed_share: float
    agreement: "pd.Series[float]"
    weights: dict[str, float]
    factors: dict[str, float]
    far_out: list[int]


def pooled_opinions(fitted: WithRows, given: Sequence[Opinion]) -> PooledOpinions:
    named = [{fitted.name_of(label): weight for label, weight in each.items()} for each in given]
    opinions = Opinions.of(fitted.now, named)
    pooled = Job(pooling(fitted.study, opinions)).result()
    spreads = opinions.rates(choose_reference(fitted.now, fitted.analysis.reference))
    rates = {
        each.slider: {
            "step": each.present.step,
            "unit": f"{each.present.before} {each.present.after}".strip(),
            "low": each.low,
            "median": each.median,
            "high": each.high,
            "scaler": each.unweighted,
        }
        for each in spreads
    }
    camps = [(list(each.people), _weights(each.recipe), each.moved) for each in pooled.camps]
    return PooledOpinions(
        rates=pd.DataFrame.from_dict(rates, orient="index"),
        segmentations=pd.DataFrame(camps, columns=["people", "weights", "moved"]),
        agreed_share=pooled.agreed_share(),
        agreement=pd.Series(pooled.agreement),
        weights=_weights(opinions.median),
        factors=dict(opinions.ranges(fitted.analysis.ranges).factors),
        far_out=[at for at, is_counted in enumerate(opinions.is_counted) if not is_counted],
    )


def _weights(recipe: Recipe) -> dict[str, float]:
    return {name: recipe.weight_of(name) for name in recipe.sliders}
