from dash import html

from commensura.clustering.base.wording import amount, percent
from commensura.clustering.explaining.quality import SIZE_RULE, Score, quality_job, size_verdict
from commensura.components.cards import Card, Children, hint, ready, table
from commensura.components.snapshot import Snapshot
from commensura.components.workbench import named

HEADINGS = {
    "Segment": "",
    "Share": "",
    "Variance": "The sum of squared distances to the centre",
    "Average variance": "The same, for each member",
    "To its centre": "The members’ mean distance",
    "Between centres": "The mean distance to the other centres",
    "Separation": "Between centres, over the distance to its centre",
    "Silhouette": "Near 1: far from other segments. Near 0: on the border.",
}


def draw(snapshot: Snapshot) -> Children:
    quality = ready(quality_job(snapshot.study, snapshot.now))
    everyone, rows = quality.overall.size, []
    for number, score in quality.segments.items():
        verdict = size_verdict(score.mass / quality.overall.mass, len(quality.segments))
        share = percent(score.mass / quality.overall.mass) + (
            "" if verdict == "fine" else f", {verdict}"
        )
        rows.append([named(number), share, *_figures(score)])
    rows.append(["Overall", "", *_figures(quality.overall)])
    low, high = map(percent, SIZE_RULE)
    return [
        table([html.Span(title, title=meaning) for title, meaning in HEADINGS.items()], rows),
        hint(
            "Lower variance is tighter. Higher separation and silhouette are more distinct. They "
            "are measured with the present weights, so they cannot say which weights are best.",
            f"A rule of thumb wants each segment between {low} and {high} of the customers",
            "(the upper half needs four segments)."
            if len(quality.segments) < 4
            else "to be worth a campaign.",
            f"Silhouettes use a sample of {quality.scored_rows:,}."
            if quality.scored_rows < everyone
            else "",
        ),
    ]


def _figures(score: Score) -> list[str]:
    apart = score.between_centres
    return [
        amount(score.variance),
        amount(score.average_variance),
        amount(score.to_centre),
        "–" if apart is None else amount(apart),
        f"{apart / score.to_centre:,.2f}" if apart and score.to_centre > 1e-9 * apart else "–",
        "–" if score.silhouette is None else f"{score.silhouette:.2f}",
    ]


CARD = Card("quality", "Quality", "How tight and how separate each segment is.", draw)
