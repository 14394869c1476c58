"""What follows a drag: the share of the outcome explained, and each segment's own figures."""

from commensura.clustering.base.wording import percent
from commensura.clustering.explaining.purpose import (
    OutcomeFigures,
    explained_if_seen,
    explained_share,
    outcome_means,
    value_figures,
)
from commensura.clustering.results.aims import can_be_outcome, outcome_heading, outcome_of, tied_to
from commensura.clustering.tables.column import Column
from commensura.components.cards import Card, Children, UnfinishedError, ready
from commensura.components.snapshot import Json, Snapshot

# Below this, a whole percentage would hide most of what a drag does.
FINER_BELOW = 0.2

# A heading, and by segment number a figure with the detail behind it.
Figures = tuple[str, dict[int, tuple[str, str]]]


def describe(snapshot: Snapshot) -> Json:
    analysis, table, now = snapshot.state.analysis, snapshot.study.table, snapshot.now
    # A lesson tells of its own outcome, when its question has been answered.
    outcome = analysis.outcome if snapshot.state.lesson else outcome_of(analysis)
    columns: list[Figures] = []
    means = None
    if analysis.value:
        shares = value_figures(now, analysis.value).shares
        cells = {number: (percent(share), "") for number, share in shares.items()}
        columns.append((f"of {table[analysis.value].shown}", cells))
    if outcome and can_be_outcome(table[outcome]):
        means = outcome_means(now, outcome)
        columns.append(_outcome_column(table[outcome], means))
    if columns:
        sizes = {number: (percent(share), "") for number, share in now.weighted_shares.items()}
        columns.insert(0, ("size", sizes))
    try:
        explained = _explains(snapshot, means) if outcome else ""
    except UnfinishedError:
        # A tree must be grown again for each fold. That is left to the background.
        explained = None
    return {
        "explained": explained,
        "headings": [heading for heading, _ in columns],
        "figures": {n: [cells.get(n, ("–", "")) for _, cells in columns] for n in now.sizes},
    }


def _outcome_column(column: Column, means: OutcomeFigures) -> Figures:
    written = percent if means.is_share else column.text
    cells = {}
    for number, mean in means.means.items():
        detail = f"Everyone: {written(means.everyone)}"
        if interval := means.intervals.get(number):
            detail = f"95% interval: {' to '.join(map(written, interval))}. {detail}"
        cells[number] = written(mean), detail
    return outcome_heading(column), cells


def _explains(snapshot: Snapshot, means: OutcomeFigures | None = None) -> str:
    study, analysis, comparison = snapshot.study, snapshot.state.analysis, snapshot.comparison
    outcome = outcome_of(analysis)
    share = explained_if_seen(study, analysis, analysis.recipe, ready)
    if share is None:
        share = (means or outcome_means(comparison.now, outcome)).explained
    text = f"Explains {_written(share)} of {study.table[outcome].shown}"
    # A baseline that has a tree's target in its distance would be no fair match.
    is_fair = tied_to(study.table, outcome).isdisjoint(analysis.baseline.weights)
    if analysis.recipe == analysis.baseline or not (
        is_fair and can_be_outcome(study.table[outcome])
    ):
        return text
    return f"{text} (was {_written(explained_share(study, analysis, comparison.baseline, ready))})"


def _written(share: float) -> str:
    return percent(share, 1 if share < FINER_BELOW else 0) if share > 0 else "0%"


def draw(snapshot: Snapshot) -> Children:
    return [_explains(snapshot) if outcome_of(snapshot.state.analysis) else ""]


CARD = Card("explained", "The outcome explained", "", draw)
