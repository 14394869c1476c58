"""The verdict, in several cards, so that its first sentence does not wait for the rest."""

from dash import html

from commensura.clustering.base.wording import listed, percent, shortened
from commensura.clustering.explaining.weighting import weighting_sentence
from commensura.clustering.robustness.holding import FACTORS
from commensura.clustering.robustness.noise import stability_text
from commensura.clustering.robustness.remedies import Remedy
from commensura.clustering.robustness.survival import STABLE
from commensura.clustering.robustness.verdict import holds_text, promise
from commensura.components.cards import Card, Children, hint, meter, table
from commensura.components.native import badge, button, data
from commensura.components.robustness import findings_in
from commensura.components.snapshot import Snapshot


def draw_headline(snapshot: Snapshot) -> Children:
    found = findings_in(snapshot)
    return [html.H2(found.headline), *map(html.P, found.caveats)]


def reach(factor: float | None, segment: int = 0) -> Children:
    """A bar with a step for each factor that is survived, and its words."""
    survived = sum(each <= (factor or 1) for each in FACTORS)
    return [meter(survived / len(FACTORS), segment), holds_text(factor)]


def draw_each_segment(snapshot: Snapshot) -> Children:
    now = snapshot.now
    if not now.is_divided:
        return []
    found = findings_in(snapshot)
    if found.weights_matter:
        heading, notes = "Holds to", found.holding.notes
        cells = {number: reach(each, number) for number, each in found.holding.tested.items()}
        runs = "random weights in that range, and in each narrower one"
    else:
        heading, notes, stability = "Stability", found.noise_sampling, found.noise.stability
        cells = {
            n: [meter(each, n), stability_text(stability.get(n))]
            for n, each in found.overlaps.items()
        }
        runs = "resamples of the rows"
    rows = [
        [badge(number), percent(share), cells.get(number, "set aside")]
        for number, share in now.weighted_shares.items()
    ]
    return [
        table(["Segment", "Size", heading], rows),
        hint(
            f"A segment must overlap itself by {percent(STABLE)}, on average, over {runs}.",
            *notes,
            weighting_sentence(now),
        ),
    ]


def draw_weak_spot(snapshot: Snapshot) -> Children:
    if not snapshot.now.is_divided:
        return []
    found = findings_in(snapshot)
    if not (spot := found.weak_spot):
        return []
    edit = data(edit="try-weight", column=spot.slider, value=repr(spot.weight))
    see = button("Try that weight", "", "link", **edit) if spot.overlap < 1 else ""
    return [html.H3("What breaks first"), html.P([found.first_break, " ", see])]


def draw_remedies(snapshot: Snapshot) -> Children:
    if not snapshot.now.is_divided:
        return []
    found = findings_in(snapshot)
    offers: Children = [_offer(snapshot, each) for each in found.remedies]
    if not offers and found.way_forward:
        offers = [html.P(found.way_forward)]
    others = html.A("Compare other segmentations", href="compare", className="link")
    return [html.H3("What to try next"), *offers, others]


def _offer(snapshot: Snapshot, remedy: Remedy) -> html.Div:
    columns = [snapshot.study.table[name].shown for name in remedy.columns]
    edit = data(edit="remedy", setting=remedy.cure, value=remedy.k)
    words = [html.Span(promise(remedy).capitalize() + ".")]
    if columns:
        some = listed([shortened(name, 30) for name in columns])
        words.append(html.Span(f" It changes {some}.", className="hint"))
    return html.Div(
        [button(remedy.action, listed(columns, 20), **edit), html.P(words)], className="remedy"
    )


def draw_groups(snapshot: Snapshot) -> Children:
    return [html.P(findings_in(snapshot).groups.sentence)]


CARD = Card(
    "verdict",
    "Do the segments hold?",
    "Nobody knows the right weights, so others are tried.",
    draw_headline,
    order=1,
)
WEAK_SPOT_CARD = Card("weak-spot", "What breaks first", "", draw_weak_spot, order=2)
SEGMENTS_CARD = Card("holding", "How far each holds", "", draw_each_segment, order=3)
REMEDIES_CARD = Card("remedies", "What to try next", "", draw_remedies, order=5)
GROUPS_CARD = Card(
    "reasons",
    "Are there natural groups?",
    "A separate question: segments can hold with or without them.",
    draw_groups,
    order=4,
)
