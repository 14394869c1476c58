"""A printable report for a manager: the finding and its charts, the segments, and an appendix."""

from dataclasses import dataclass
from pathlib import Path

from commensura.clustering.base.jobs import Waiter
from commensura.clustering.base.wording import percent
from commensura.clustering.exporting.briefing import Briefing, rule_of_thumb
from commensura.clustering.exporting.listings import Cell, Figure, Listing, numbered_name, text_of
from commensura.clustering.exporting.measures import Measure, outcome_of, shares_of, span_of
from commensura.clustering.exporting.printing import templates_in
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.verdict import holds_text

# What fits across A4 and Letter.
SEGMENTS_ACROSS, CHARACTERS_ACROSS = 8, 90
# A longer label needs the page's whole width.
LONGEST_BESIDE = 40

_TEMPLATES = templates_in(Path(__file__).parent)
_TEMPLATES.filters.update(text=text_of, rule_of_thumb=rule_of_thumb)


@dataclass(frozen=True)
class _Bars:
    """One column of the opening chart."""

    measure: Measure
    span: tuple[float, float]

    def place(self, value: float) -> float:
        """From 0 at the left to 100 at the right."""
        low, high = self.span
        return round(100 * (value - low) / (high - low), 2)


def report_html(study: Study, analysis: Analysis, wait_for: Waiter) -> str:
    briefing = Briefing.of(study, analysis, wait_for)
    shares, findings = shares_of(briefing), briefing.findings
    chart = [_Bars(each, span_of(shares)) for each in shares]
    if outcome := outcome_of(briefing):
        chart.append(_Bars(outcome, span_of([outcome])))
    is_tested = findings.now.is_divided
    return _TEMPLATES.get_template("report.html").render(
        briefing=briefing,
        chart=chart,
        is_wordy=any(
            len(one.title) > LONGEST_BESIDE for each in briefing.segments for one in each.leading
        ),
        profiles=briefing.profiles(SEGMENTS_ACROSS, CHARACTERS_ACROSS),
        holding=_holding(briefing) if is_tested and briefing.segments else None,
        groups=[findings.groups.sentence, *findings.controls_sampling] if is_tested else [],
    )


def _holding(briefing: Briefing) -> Listing:
    findings = briefing.findings
    if findings.weights_matter:
        heading, notes = "Holds to", findings.holding.notes
        cells = {n: Figure(each, holds_text(each)) for n, each in findings.holding.factors.items()}
    else:
        heading, notes = "Overlap when resampled", findings.noise_sampling
        cells = {n: Figure(each, percent(each)) for n, each in findings.overlaps.items()}
    rows: list[list[Cell]] = [
        [numbered_name(each), cells.get(each.number, Figure(None, holds_text(None)))]
        for each in briefing.segments
    ]
    return Listing("", " ".join(notes), ["Segment", heading], rows)
