"""Each segment's size and its change, and the flows between segments."""

from dash import html

from commensura.clustering.base.wording import percent
from commensura.clustering.explaining.names import segment_names
from commensura.components import lesson
from commensura.components.native import aria
from commensura.components.snapshot import Json, Snapshot

MOST_FLOWS = 12


def layout() -> html.Section:
    return html.Section(
        [
            html.H2("Segments now"),
            html.Div(id="aim-headings", className="aim-figures hint", **aria(hidden="true")),
            html.Div(id="sizes", className="sizes"),
            html.Div(
                [
                    html.H2("From → to"),
                    html.Div(id="flows", className="flows"),
                    html.P(id="more-flows", className="hint"),
                ],
                className="flow-list",
            ),
            lesson.figure_layout(),
        ],
        className="segments card",
    )


def describe(snapshot: Snapshot) -> Json:
    comparison = snapshot.comparison
    before, after = comparison.baseline.sizes, comparison.now.sizes
    names, sizes = segment_names(snapshot.study, snapshot.state.analysis, comparison.now), []
    shares = comparison.now.weighted_shares
    for number in sorted(before | after):
        size = after.get(number, 0)
        change = size - before.get(number, 0)
        sizes.append(
            {
                "number": number,
                "name": names.get(number, "Gone"),
                "size": f"{size:,}",
                "share": percent(shares.get(number, 0)),
                "length": shares.get(number, 0) / max(shares.values()),
                "change": f"{change:+,}".replace("-", "−") if change else "",
            }
        )
    flows, rest = comparison.flows[:MOST_FLOWS], comparison.flows[MOST_FLOWS:]
    more = f"{sum(flow.rows for flow in rest):,} more in smaller flows" if rest else ""
    return {
        "sizes": sizes,
        "flows": [
            {
                "source": flow.source,
                "target": flow.target,
                "size": f"{flow.rows:,}",
                "length": flow.share / flows[0].share,
            }
            for flow in flows
        ],
        "more": more if flows else "Nobody has moved.",
    }
