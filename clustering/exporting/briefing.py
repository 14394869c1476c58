"""What the report and the deck both say. It describes groups, and never one customer."""

import math
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from commensura.clustering.base.jobs import Waiter
from commensura.clustering.base.wording import counted, listed, percent
from commensura.clustering.explaining.description import Description, Portrait, describe
from commensura.clustering.explaining.names import FEWEST_DESCRIBED
from commensura.clustering.explaining.profile_table import condensed
from commensura.clustering.exporting.listings import Listing, choice_listings, profile_listing
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.findings import Findings
from commensura.clustering.robustness.survival import STABLE

MOST_PROFILE_ROWS = 80


@dataclass(frozen=True)
class Briefing:
    analysis: Analysis
    description: Description
    findings: Findings

    @classmethod
    def of(cls, study: Study, analysis: Analysis, wait_for: Waiter) -> "Briefing":
        findings = Findings(study, study.compare(analysis).now, analysis.ranges, wait_for)
        return cls(analysis, describe(study, analysis, wait_for, discreet=True), findings)

    @cached_property
    def segments(self) -> list[Portrait]:
        """Those that are large enough to describe."""
        return [each for each in self.description.segments if not each.is_withheld]

    @cached_property
    def withheld(self) -> list[int]:
        return [each.number for each in self.description.segments if each.is_withheld]

    @property
    def title(self) -> str:
        return self.analysis.title or counted(len(self.description.segments), "customer segment")

    @property
    def byline(self) -> str:
        customers, today = counted(self.description.customers, "customer"), date.today()
        return f"{self.description.table} · {customers} · {today.day} {today:%B %Y}"

    @property
    def words(self) -> list[str]:
        """The user's paragraphs."""
        return [line for each in self.analysis.words.splitlines() if (line := each.strip())]

    @property
    def finding(self) -> list[str]:
        """The sentence that matters most comes first."""
        found = [self.on_value, self.on_outcome, self.on_size]
        return list(filter(None, found))

    @property
    def on_size(self) -> str:
        if not self.segments:
            return ""
        largest = max(self.segments, key=lambda each: each.share)
        count = len(self.description.segments)
        opening = f"The {self.description.customers:,} customers fall into"
        if count == 1:
            return f"{opening} one segment."
        return (
            f"{opening} {count} segments. The {'larger' if count == 2 else 'largest'}, "
            f"“{largest.name}”, has {percent(largest.share)} of them."
        )

    @property
    def on_value(self) -> str:
        """Of the segment whose share of the value most exceeds its share of the customers."""
        shares = {each.number: each.value.share for each in self.segments if each.value}
        if not self.description.value or len(shares) < 2:
            return ""
        valued = (each for each in self.segments if each.value)
        best = max(valued, key=lambda each: shares[each.number] - each.share)
        return (
            f"“{best.name}” is {percent(best.share)} of customers and "
            f"{percent(shares[best.number])} of {self.description.value.title}."
        )

    @property
    def on_outcome(self) -> str:
        """Of the segments most clearly above and below everyone, which a tiny one seldom is."""
        if not (outcome := self.description.outcome):
            return ""
        ranked = sorted(
            ((own.mean - outcome.everyone) * math.sqrt(each.size), f"{own.text} in “{each.name}”")
            for each in self.segments
            if (own := each.outcome)
        )
        if len(ranked) < 2:
            return ""
        return (
            f"{outcome.title} is {ranked[-1][1]} and {ranked[0][1]}, "
            f"against {outcome.text} for everyone."
        )

    @property
    def on_withheld(self) -> str:
        if not self.withheld:
            return ""
        numbers = listed(list(map(str, self.withheld)), 20)
        subject = f"Segment {numbers} is" if len(self.withheld) == 1 else f"Segments {numbers} are"
        return (
            f"{subject} too small to describe. With under {FEWEST_DESCRIBED} customers, a name or "
            "an average would give away their own values, so they are in no average or total."
        )

    @property
    def holds(self) -> str:
        return self.findings.headline

    @property
    def evidence(self) -> list[str]:
        """What the sentence on how far they hold rests on."""
        findings = self.findings
        if not findings.now.is_divided:
            return []
        overlap = f"on average, it overlaps itself by at least {percent(STABLE)}"
        if not findings.weights_matter:
            how = f"The segments were found again on resampled rows. One survives if, {overlap}."
            return [*findings.caveats, how]
        how = (
            "Segments depend on how much each variable counts. So they were found again many "
            "times, with every weight changed at random. A segment holds to ×2 if, with weights "
            f"from half to double, its members stay much the same: {overlap}."
        )
        # The weight that breaks a segment would tell what marks it.
        spot = findings.weak_spot
        first_break = [findings.first_break] if spot and spot.segment not in self.withheld else []
        return [*first_break, *findings.caveats, how]

    def profiles(self, most_segments: int, characters: int) -> list[Listing]:
        """In equal parts, each with few enough segments for its figures to fit in `characters`."""
        rows, segments = condensed(self.description.profile), self.segments
        if not (rows and segments):
            return []
        longest = max(len(text) for row in rows for text in row.texts.values())
        across = max(1, min(most_segments, characters // longest - 1))
        listings = []
        for part in in_equal_parts(segments, across):
            listing = profile_listing(rows[:MOST_PROFILE_ROWS], part, self.description)
            if len(part) < len(segments):
                listing = replace(listing, title=f"{listing.title} of {span_text(part)}")
            if more := len(rows[MOST_PROFILE_ROWS:]):
                hint = f"{listing.hint} The workbook has {counted(more, 'more row')}."
                listing = replace(listing, hint=hint)
            listings.append(listing)
        return listings

    @property
    def choices(self) -> list[Listing]:
        return choice_listings(self.analysis, self.findings.now, self.withheld)

    def facts_of(self, segment: Portrait) -> list[str]:
        """Its size, its value and its outcome."""
        value, outcome = self.description.value, self.description.outcome
        share = percent(segment.share) + (" weighted" if self.description.weighting else "")
        facts = [f"{counted(segment.size, 'customer')} ({share})"]
        if value and segment.value:
            facts.append(f"{percent(segment.value.share)} of {value.title} ({segment.value.text})")
        if outcome and segment.outcome:
            facts.append(f"{outcome.title}: {segment.outcome.text}, against {outcome.text}")
        return facts


def rule_of_thumb(segment: Portrait) -> str:
    """Empty unless it is right at least half of the time."""
    rule = segment.rule
    if not rule or rule.accuracy < 0.5:
        return ""
    return (
        f"Rule of thumb: {'; '.join(rule.conditions)}. It picks {rule.covered:,}, and "
        f"{percent(rule.accuracy)} of them belong here."
    )


def span_text(segments: list[Portrait]) -> str:
    return f"segments {segments[0].number} to {segments[-1].number}"


def in_equal_parts(segments: list[Portrait], most: int) -> list[list[Portrait]]:
    step = math.ceil(len(segments) / math.ceil(len(segments) / most)) if segments else 1
    return [segments[start : start + step] for start in range(0, len(segments), step)]
