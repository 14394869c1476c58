"""The profile table: every variable, by segment, as means, an index or totals."""

from collections.abc import Iterator
from itertools import groupby

from dash import html

from commensura.clustering.base.wording import percent
from commensura.clustering.explaining.description import profile_in
from commensura.clustering.explaining.profile_table import Row, Shows, condensed, key_to_ratings
from commensura.clustering.explaining.profiles import profiles_job
from commensura.components.cards import Card, Children, hint, ready, shaded
from commensura.components.native import aria, button, data
from commensura.components.snapshot import Snapshot
from commensura.components.workbench import named

# The z-score that gets the strongest colour.
STRONGEST = 1.5
MOST_CELLS = 1400
VIEWS: dict[Shows, str] = {
    "means": "Averages, and shares of each segment",
    "index": "Against everyone, who is 100",
    "totals": "Sums, and counts of customers",
}
MARKS = {1: " ▴", -1: " ▾"}


def draw(snapshot: Snapshot) -> Children:
    study, analysis, shows = snapshot.study, snapshot.state.analysis, snapshot.extras.profileShows
    now = study.compare(analysis).now
    numbers, profile = list(now.sizes), profile_in(study, analysis, ready(profiles_job(study, now)))
    # A rating has no total, so there its levels are counted.
    profile = profile if shows == "totals" else tuple(condensed(profile))
    variables = [list(rows) for _, rows in groupby(profile, lambda row: row.column)]
    shown = list(_within(variables, MOST_CELLS // (len(numbers) + 2)))
    headings: Children = ["Variable", "Everyone", *map(named, numbers)]
    sizes = [f"{size:,}" for size in (sum(now.sizes.values()), *now.sizes.values())]
    bases = [html.Tr([html.Th("Customers", scope="row"), *map(html.Td, sizes)])]
    if now.is_weighted:
        shares = map(percent, (1, *now.weighted_shares.values()))
        bases.append(html.Tr([html.Th("Weighted share", scope="row"), *map(html.Td, shares)]))
    parts = [
        html.Thead(html.Tr([html.Th(each, scope="col") for each in headings])),
        html.Tbody(bases),
    ]
    for in_use, some in groupby(shown, lambda rows: rows[0].in_use):
        title = "These shaped the segments" if in_use else "These only describe them"
        lines = [line for rows in some for line in _lines(rows, numbers, shows)]
        parts.append(html.Tbody([_heading(title, numbers, "part"), *lines]))
    is_tested = len(numbers) > 1 and any(rows[0].is_tested for rows in shown)
    key = hint(
        f"{VIEWS[shows]}. Violet is above everyone, and orange below.",
        key_to_ratings(profile) if shows == "means" else "",
        "These are all weighted." if now.is_weighted and shows == "totals" else "",
        "▴ and ▾ are beyond chance. Only variables that had no say in the segments are tested."
        if is_tested
        else "",
        f"{len(variables) - len(shown):,} more variables are not shown."
        if shown != variables
        else "",
    )
    return [
        html.Div([_switch(shows), key], className="actions"),
        html.Div(html.Table(parts, className="figures heat"), className="wide", tabIndex=0),
    ]


def _within(variables: list[list[Row]], most: int) -> Iterator[list[Row]]:
    for rows in variables:
        yield rows
        most -= len(rows)
        if most <= 0:
            return


def _switch(shows: Shows) -> html.Div:
    buttons = [
        button(
            view.capitalize(),
            about,
            **data(extra="profileShows", value=view),
            **aria(pressed=str(view == shows).lower()),
        )
        for view, about in VIEWS.items()
    ]
    return html.Div(buttons, className="joined", role="group", **aria(label="Show the profile as"))


def _heading(title: str, numbers: list[int], kind: str) -> html.Tr:
    return html.Tr(html.Th(html.Span(title), colSpan=len(numbers) + 2), className=kind)


def _lines(rows: list[Row], numbers: list[int], shows: Shows) -> Iterator[html.Tr]:
    has_levels = len(rows) > 1
    if has_levels:
        yield _heading(rows[0].variable, numbers, "has-levels")
    for row in rows:
        level = row.level if row.level is not None else f"Average (1–{len(row.scale)})"
        title = html.Th(level if has_levels else row.title, scope="row", title=row.title)
        cells = (_cell(row, number, shows) for number in numbers)
        yield html.Tr(
            [title, html.Td(row.text(shows)), *cells], className="level" if has_levels else ""
        )


def _cell(row: Row, number: int, shows: Shows) -> html.Td:
    z, mark = row.z.get(number, 0), MARKS.get(row.marks.get(number, 0), "")
    meaning = f"z-score {z:+.2f}" + (", beyond chance" if mark else "")
    return shaded(row.text(shows, number) + mark, z / STRONGEST, meaning)


CARD = Card(
    "heat-map",
    "Profile",
    "Every variable, by segment.",
    draw,
    follows=("profileShows",),
)
