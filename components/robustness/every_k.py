"""How far the segments hold at each number of them."""

from dash import html

from commensura.clustering.base.wording import percent
from commensura.clustering.choosing.counts import holdings_job
from commensura.clustering.robustness.holding import WELL, Holding
from commensura.clustering.robustness.verdict import holds_text
from commensura.components.cards import Card, Children, hint, ready, table
from commensura.components.native import aria, button, data
from commensura.components.robustness.verdict import reach
from commensura.components.snapshot import Snapshot

NO_TEST = "Weights are no test of these segments."


def _tested(snapshot: Snapshot, in_full: bool) -> dict[int, Holding]:
    holdings = ready(holdings_job(snapshot.study, snapshot.now, in_full))
    return {k: each for k, each in holdings.items() if each.tested}


def _notes(holdings: dict[int, Holding]) -> list[str]:
    """On the smallest sample."""
    sampled = (each for each in holdings.values() if each.sampled_rows)
    return min(sampled, key=lambda each: each.sampled_rows, default=Holding({})).notes


def draw_in_brief(snapshot: Snapshot) -> Children:
    if not (holdings := _tested(snapshot, in_full=False)):
        return [hint(NO_TEST)]
    tiles = [
        html.Button(
            [html.Strong(f"{k} segments"), *reach(each.weakest)],
            type="button",
            className="button",
            **data(edit="k", value=k),
            **aria(pressed=str(k == snapshot.state.recipe.k).lower()),
        )
        for k, each in holdings.items()
    ]
    well = [k for k, each in holdings.items() if min(each.tested.values()) >= WELL]
    return [
        html.H3("How far the weights can be off before a segment breaks"),
        html.Div(tiles, className="tiles"),
        hint(
            f"The most segments that all hold to ×{WELL:g} is {max(well)}."
            if well
            else f"At none of these do all the segments hold to ×{WELL:g}.",
            "The Robustness tab gives each segment’s figure.",
            *_notes(holdings),
        ),
    ]


def draw_in_full(snapshot: Snapshot) -> Children:
    if not (holdings := _tested(snapshot, in_full=True)):
        return [hint(NO_TEST)]
    rows = [
        [
            f"{k} segments (now)"
            if k == snapshot.state.recipe.k
            else button(f"Use {k} segments", "", "link", **data(edit="k", value=k)),
            reach(each.weakest),
            _each_segment(snapshot, k, each),
        ]
        for k, each in holdings.items()
    ]
    headings = ["Number", "All hold to", "Each segment holds to (with its size)"]
    return [table(headings, rows), hint("Those in bold break first.", *_notes(holdings))]


def _each_segment(snapshot: Snapshot, k: int, holding: Holding) -> html.Div:
    """By size, because a segment's number is not known until its k is chosen."""
    shares = snapshot.study.segment(snapshot.state.recipe.but(k=k)).weighted_shares
    parts = []
    for number, factor in holding.tested.items():
        kind = html.Strong if number in holding.first_broken else html.Span
        share = html.Span(f" ({percent(shares[number])})", className="hint")
        parts.append(html.Span([kind(holds_text(factor)), share]))
    return html.Div(parts, className="each-segment")


BRIEF_CARD = Card("holding-by-k", "How far each number holds", "", draw_in_brief, order=7)
CARD = Card(
    "every-k",
    "Would another number of segments hold?",
    "Each segment, at each number.",
    draw_in_full,
)
