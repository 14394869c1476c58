"""The size, value and outcome of each segment, as series for a bar chart."""

from dataclasses import dataclass

from commensura.clustering.exporting.briefing import Briefing
from commensura.clustering.exporting.listings import Figure, share_figure


@dataclass(frozen=True)
class Measure:
    title: str
    figures: dict[int, Figure]  # by segment number. One with no value is missing.
    everyone: Figure | None = None

    @property
    def values(self) -> list[float]:
        return [each.value for each in self.figures.values() if each.value is not None]


def shares_of(briefing: Briefing) -> list[Measure]:
    """Of the customers, and of any value."""
    segments, value = briefing.segments, briefing.description.value
    shares = [Measure("Share of customers", {s.number: share_figure(s.share) for s in segments})]
    if value:
        figures = {s.number: share_figure(s.value.share) for s in segments if s.value}
        shares.append(Measure(f"Share of {value.title}", figures))
    return shares


def outcome_of(briefing: Briefing) -> Measure | None:
    if not (outcome := briefing.description.outcome):
        return None
    figures = {
        each.number: Figure(each.outcome.mean, each.outcome.text, outcome.is_share)
        for each in briefing.segments
        if each.outcome
    }
    return Measure(outcome.title, figures, Figure(outcome.everyone, outcome.text, outcome.is_share))


def span_of(measures: list[Measure]) -> tuple[float, float]:
    """The ends of an axis that holds zero and every bar."""
    values = [0.0, *(value for each in measures for value in each.values)]
    return (min(values), max(values)) if any(values) else (0.0, 1.0)
