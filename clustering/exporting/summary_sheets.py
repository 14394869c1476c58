"""The sheets that follow the rows in a workbook: the segments, the profile and the choices."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from commensura.clustering.base.jobs import Waiter
from commensura.clustering.explaining.description import Description, Portrait, describe
from commensura.clustering.exporting.listings import (
    Cell,
    Figure,
    Listing,
    choice_listings,
    profile_listing,
    share_figure,
    text_of,
)
from commensura.clustering.exporting.worksheets import Exact, write_text
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.workbook import SUMMARY_SHEETS
from commensura.clustering.tables.table import Table

Summaries = Mapping[str, Sequence[Listing]]  # by the name of their sheet

SHADES = {1: "#EAE9FA", 2: "#D5D3F5", 3: "#BCB9EF", -1: "#FCF3E0", -2: "#F9E8C2", -3: "#F6DB9E"}
NARROWEST, WIDEST = 14, 60


def summaries_of(study: Study, analysis: Analysis, wait_for: Waiter) -> Summaries:
    """Nothing is withheld, since the rows stand beside them."""
    description = describe(study, analysis, wait_for)
    listings = (
        [_segments(description)],
        [_profile(description, study.table)],
        choice_listings(analysis, study.compare(analysis).now),
    )
    return dict(zip(SUMMARY_SHEETS, listings, strict=True))


def _segments(description: Description) -> Listing:
    value, outcome = description.value, description.outcome
    headings = ["Segment", "Name", "Customers"]
    headings += ["Weighted share" if description.weighting else "Share of customers"]
    headings += [f"Total {value.title}", f"Share of {value.title}"] if value else []
    headings += [outcome.title] if outcome else []

    def line(segment: Portrait) -> list[Cell]:
        cells: list[Cell] = [
            Figure(segment.number, str(segment.number)),
            segment.name,
            Figure(segment.size, str(segment.size)),
            share_figure(segment.share),
        ]
        if value:
            worth = segment.value
            cells += (
                [Figure(worth.total, worth.text), share_figure(worth.share)] if worth else ["", ""]
            )
        if outcome:
            own = segment.outcome
            cells.append(Figure(own.mean, own.text, outcome.is_share) if own else "")
        return [*cells, segment.sentence, segment.description, segment.action]

    headings += ["What sets it apart", "Description", "Action"]
    return Listing(
        "Segments", description.weighting, headings, list(map(line, description.segments))
    )


def _profile(description: Description, table: Table) -> Listing:
    """A mean date is written as text, as its figure counts days."""
    listing = profile_listing(description.profile, description.segments, description)
    head = len(listing.rows) - len(description.profile)
    sizes, lines = listing.rows[:head], listing.rows[head:]
    rows = [
        list(map(text_of, line)) if table[row.column].kind == "date" else line
        for row, line in zip(description.profile, lines, strict=True)
    ]
    return replace(listing, rows=[*sizes, *rows])


def write_listings(book: Workbook, page: Worksheet, listings: Sequence[Listing]) -> None:
    """One below another, each under its title and any hint."""
    title, hint = (
        book.add_format({"bold": True, "font_size": 13}),
        book.add_format({"italic": True}),
    )
    heading = book.add_format({"bold": True, "bottom": 1, "text_wrap": True})
    words = book.add_format({"text_wrap": True, "valign": "top"})

    @cache
    def style(code: str, shade: int) -> Format:
        fill = {"bg_color": SHADES[shade]} if shade else {}
        return book.add_format({"num_format": code, "valign": "top", **fill})

    widest = max(listings, key=lambda each: len(each.headings))
    for at in range(len(widest.headings)):
        cells = (row[at] for each in listings for row in each.rows if at < len(row))
        longest = max(len(text_of(cell)) for cell in cells)
        page.set_column(at, at, min(WIDEST, max(NARROWEST, longest + 2)))
    row = 0
    for listing in listings:
        write_text(page, row, 0, listing.title, title)
        write_text(page, row + 1, 0, listing.hint, hint)
        row += 2
        if len(listings) == 1:
            page.freeze_panes(row + 1, 1)
        for line in [listing.headings, *listing.rows]:
            for at, cell in enumerate(line):
                if isinstance(cell, str):
                    write_text(page, row, at, cell, heading if line is listing.headings else words)
                elif cell.value is not None:
                    page.write_number(row, at, Exact(cell.value), style(_code(cell), cell.shade))
            row += 1
        row += 1


def _code(figure: Figure) -> str:
    """Shows as many decimals as the figure's text has, and any mark."""
    decimals = sum(map(str.isdigit, figure.text.partition(".")[2]))
    digits = "#,##0" if "," in figure.text else "0"
    code = "0.0%" if figure.is_share else f"{digits}.{'0' * decimals}".rstrip(".")
    return f'{code}"{figure.marked.removeprefix(figure.text)}"' if figure.mark else code
