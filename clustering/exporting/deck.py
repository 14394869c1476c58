"""A PowerPoint deck: a summary, size against value, a slide a segment, the profile, an appendix."""

import io
import math
from collections.abc import Sequence
from copy import deepcopy
from datetime import UTC, datetime
from typing import Any

from commensura.clustering.base.jobs import Waiter
from commensura.clustering.base.wording import shortened
from commensura.clustering.explaining.description import Portrait
from commensura.clustering.exporting.briefing import (
    Briefing,
    in_equal_parts,
    rule_of_thumb,
    span_text,
)
from commensura.clustering.exporting.deck_charts import draw_bars
from commensura.clustering.exporting.deck_frame import (
    CAPTIONED,
    COVER,
    LAYOUTS,
    TEXT,
    TWO,
    empty_deck,
)
from commensura.clustering.exporting.deck_tables import SlideTables
from commensura.clustering.exporting.deck_text import Paragraph, fill, writable
from commensura.clustering.exporting.listings import Listing, numbered_name
from commensura.clustering.exporting.measures import Measure, outcome_of, shares_of, span_of
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.study import Study

SEGMENTS_A_SLIDE, CHARACTERS_ACROSS = 10, 100
# More of the user's own words than this get a slide to themselves.
LONGEST_IN_SUMMARY = 300
MOST_IN_SUMMARY = 4  # segments
LONGEST_CATEGORY = 60


def deck_pptx(study: Study, analysis: Analysis, wait_for: Waiter) -> bytes:
    briefing, deck = Briefing.of(study, analysis, wait_for), _Deck()
    deck.add(COVER, briefing.title, [Paragraph(briefing.byline)])
    words = list(map(Paragraph, briefing.words))
    if len(analysis.words) > LONGEST_IN_SUMMARY:
        deck.add(TEXT, "Introduction", words)
        words = []
    deck.add(TEXT, "Summary", [*words, *_summary(briefing)])
    shares = shares_of(briefing)
    deck.add_bars(briefing.on_value or briefing.on_size, briefing, shares)
    if outcome := outcome_of(briefing):
        deck.add_bars(briefing.on_outcome or outcome.title, briefing, [outcome])
    for segment in briefing.segments:
        deck.add_segment(briefing, segment)
    for listing in briefing.profiles(SEGMENTS_A_SLIDE, CHARACTERS_ACROSS):
        deck.add_listing(listing.title, listing)
    if evidence := briefing.evidence:
        paragraphs = [Paragraph("", briefing.holds), *map(Paragraph, evidence)]
        deck.add(TEXT, "Appendix: how far the segments hold", paragraphs)
    for listing in briefing.choices:
        deck.add_listing(f"Appendix: {listing.title.lower()}", listing)
    return deck.saved(briefing.title)


def _summary(briefing: Briefing) -> list[Paragraph]:
    """With neither a value nor an outcome to tell of, it introduces the largest segments."""
    largest = sorted(briefing.segments, key=lambda each: -each.share)[:MOST_IN_SUMMARY]
    introduced = largest if len(briefing.finding) == 1 else []
    asides = filter(None, [briefing.description.weighting, briefing.on_withheld])
    return [
        *(Paragraph("", each) for each in briefing.finding[:1]),
        *map(Paragraph, briefing.finding[1:]),
        *(Paragraph(each.sentence, f"{numbered_name(each)}.") for each in introduced),
        Paragraph(briefing.holds, "How far they hold."),
        *(Paragraph(each, is_aside=True) for each in asides),
    ]


def _number_format(measure: Measure) -> str:
    """Three figures for the longest bar."""
    if any(each.is_share for each in measure.figures.values()):
        return "0%" if min(map(abs, measure.values)) > 0.005 else "0.0%"
    longest = max(map(abs, span_of([measure])))
    decimals = max(0, 2 - math.floor(math.log10(longest)))
    return f"#,##0.{'0' * decimals}" if decimals else "#,##0"


class _Deck:
    def __init__(self) -> None:
        self.deck = empty_deck()

    def add(self, name: str, title: str, *bodies: Sequence[Paragraph] | None) -> Any:
        """Fills the layout's placeholders in order. One whose body is None is given back empty."""
        layout: Any = self.deck.slide_layouts.get_by_name(name)
        slide, left = self.deck.slides.add_slide(layout), None
        texts = [[Paragraph(title)], *bodies]
        for shape, place, text in zip(list(slide.placeholders), LAYOUTS[name], texts, strict=True):
            if text is None:
                left = shape
            elif text:
                fill(shape, place, text)
            else:
                shape.element.getparent().remove(shape.element)
        if name != COVER:
            number = deepcopy(layout.placeholders[-1].element)
            number.xpath(".//p:cNvPr")[0].set("id", str(2 + len(texts)))
            slide.shapes.element.append(number)
        return left

    def add_bars(self, finding: str, briefing: Briefing, measures: list[Measure]) -> None:
        """On one scale. A finding can title only a slide that shows every segment."""
        parts = in_equal_parts(briefing.segments, SEGMENTS_A_SLIDE)
        for at, part in enumerate(parts, 1):
            title = finding if len(parts) == 1 else f"{measures[-1].title}: {span_text(part)}"
            captions = [f"Part {at} of {len(parts)}, on one scale."] if len(parts) > 1 else []
            captions += [f"Everyone: {each.everyone.text}." for each in measures if each.everyone]
            series = {
                each.title: [
                    figure.value if (figure := each.figures.get(segment.number)) else None
                    for segment in part
                ]
                for each in measures
            }
            draw_bars(
                self.add(
                    CAPTIONED, title, None, [Paragraph(" ".join(captions))] if captions else []
                ),
                [shortened(numbered_name(each), LONGEST_CATEGORY) for each in part],
                series,
                span_of(measures),
                max(map(_number_format, measures), key=len),
                measures[0].title if len(measures) == len(parts) == 1 else "",
            )

    def add_segment(self, briefing: Briefing, segment: Portrait) -> None:
        rule = rule_of_thumb(segment)
        paragraphs = [
            *(Paragraph("", each) for each in briefing.facts_of(segment)),
            Paragraph(segment.sentence),
            *([Paragraph(segment.description)] if segment.description else []),
            *([Paragraph(segment.action, "Action:")] if segment.action else []),
            *([Paragraph(rule, is_aside=True)] if rule else []),
        ]
        if not segment.leading:
            self.add(TEXT, numbered_name(segment), paragraphs)
            return
        distances = [each.z for each in segment.leading]
        draw_bars(
            self.add(TWO, numbered_name(segment), paragraphs, None),
            [
                f"{shortened(each.title, LONGEST_CATEGORY)}\n"
                f"{each.text}, against {each.everyone_text}"
                for each in segment.leading
            ],
            {"Standard deviations from everyone": distances},
            (min(0, *distances), max(1, *distances)),
            "+0.0;−0.0",
            "Against everyone, in standard deviations",
        )

    def add_listing(self, title: str, listing: Listing) -> None:
        tables = SlideTables.fitted(listing, LAYOUTS[CAPTIONED][1])
        slides, caption = tables.slides(), [Paragraph(listing.hint)] if listing.hint else []
        for at, rows in enumerate(slides, 1):
            counted = f"{title} ({at} of {len(slides)})" if len(slides) > 1 else title
            tables.draw(self.add(CAPTIONED, counted, None, caption), rows)

    def saved(self, title: str) -> bytes:
        about, output = self.deck.core_properties, io.BytesIO()
        about.title, about.comments = writable(title), "Made with Commensura"
        about.author = about.last_modified_by = ""
        about.created = about.modified = datetime.now(UTC)
        self.deck.save(output)
        return output.getvalue()
