"""One printable page for a manager. It describes groups, and never one customer."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from commensura.clustering.base.jobs import Waiter
from commensura.clustering.base.sentences import sentence
from commensura.clustering.base.wording import amount, listed, percent
from commensura.clustering.explaining.advice import advise
from commensura.clustering.explaining.names import segment_names
from commensura.clustering.explaining.profiles import Trait, profiles_job, standing_out
from commensura.clustering.explaining.rules import rules_job
from commensura.clustering.methods import METHODS
from commensura.clustering.recipes.recipe import Analysis, Variable
from commensura.clustering.results.exchange import (
    around_amount,
    choose_reference,
    exchange_rates,
    one_unit,
    where_it_holds,
)
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.findings import Findings
from commensura.clustering.robustness.firmness import FIRM_FROM
from commensura.clustering.robustness.noise import STABLE
from commensura.clustering.scaling.scalers import SCALERS

# The average of fewer customers than this comes close to naming their values.
FEWEST_DESCRIBED = 5
TRAITS_SHOWN = 4
MOST_TRAITS = 60

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(amount=amount, percent=percent, listed=listed, count="{:,}".format)


def report_html(study: Study, analysis: Analysis, reference: str, wait_for: Waiter) -> str:
    now = study.compare(analysis).now
    findings = Findings(study, now, analysis.ranges, wait_for)
    small = {number: size for number, size in now.sizes.items() if size < FEWEST_DESCRIBED}
    traits = list(_of_groups(wait_for(profiles_job(study, now, without=tuple(small)))))
    rules = [
        each
        for each in wait_for(rules_job(study, now, without=tuple(small)))
        if each.covered >= FEWEST_DESCRIBED
    ]
    segments = [
        {"number": number, "size": small[number]}
        if number in small
        else {
            "number": number,
            "name": name,
            "size": now.sizes[number],
            "traits": standing_out(
                [t for t in traits if number in t.means],
                number,
                TRAITS_SHOWN,
                analysis.recipe.outcome,
            ),
            "rule": next(
                (each for each in rules if each.segment == number and each.conditions), None
            ),
            "firm": findings.firmness.firm_share(number),
            "survives": findings.survives.get(number),
        }
        for number, name in segment_names(study, analysis, now).items()
    ]
    return _TEMPLATES.get_template("report.html").render(
        table=study.table.name,
        today=date.today().isoformat(),
        customers=len(now.partition.labels),
        verdict=findings.verdict,
        segments=segments,
        traits=traits[:MOST_TRAITS],
        more_traits=len(traits[MOST_TRAITS:]),
        undescribed=sum(small.values()),
        fewest=FEWEST_DESCRIBED,
        ignores_weights=findings.ignores_weights,
        firm_from=FIRM_FROM,
        recipe=analysis.recipe,
        ranges=analysis.ranges,
        defended=[
            SCALERS[name].label for name in analysis.ranges.scalers_beside(analysis.recipe.scaler)
        ],
        stable=STABLE,
        method=METHODS[analysis.recipe.method],
        scaler=SCALERS[analysis.recipe.scaler],
        variables=_variables(now, reference, is_rough=bool(small)),
        notes=[sentence(each) for each in advise(now) if each.values.get("segment") not in small]
        + findings.controls_sampling,
    )


def _of_groups(traits: list[Trait]) -> Iterator[Trait]:
    """Without means of a few values. Everyone's omits them too, or subtracting would give them."""
    for trait in traits:
        counts = {n: count for n, count in trait.counts.items() if count >= FEWEST_DESCRIBED}
        total = sum(trait.means[n] * count for n, count in counts.items())
        if counts and (trait.level is None or round(total) >= FEWEST_DESCRIBED):
            means = {n: trait.means[n] for n in counts}
            yield replace(trait, means=means, everyone=total / sum(counts.values()))


def _variables(now: Segmentation, preferred: str, is_rough: bool) -> list[dict[str, object]]:
    """A few far-out customers can set a rate, so it is rough where they are not described."""
    reference, table = choose_reference(now, preferred), now.space.table
    rates, (before, after) = exchange_rates(now, reference), around_amount(table[reference])
    if is_rough:
        rates, before = (
            {name: float(f"{rate:.0e}") for name, rate in rates.items()},
            f"about {before}",
        )
    return [
        {
            "name": name,
            "weight": (variable := now.recipe.variable(name)).weight,
            "share": now.shares[name],
            "rate": "The others are priced in this"
            if name == reference
            else f"{one_unit(table[name])} = {before}{amount(rates[name])} {after}"
            + where_it_holds(now, name, reference),
            "treatment": _treatment(variable),
        }
        for name in now.space.scales
    ]


def _treatment(variable: Variable) -> str:
    outliers = {"keep": "", "cap": "extremes capped", "exclude": "outliers left out"}[
        variable.outliers
    ]
    return ", ".join(
        filter(None, ["logarithm" * variable.log, outliers, "shared scale" * bool(variable.unit)])
    )
