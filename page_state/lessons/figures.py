"""The small tables beside a lesson's plots. They follow the sliders."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from commensura.clustering.base.wording import amount, percent
from commensura.clustering.choosing.counts import elbow_of
from commensura.clustering.explaining.quality import size_verdict
from commensura.clustering.explaining.thumbnails import Thumbnail
from commensura.clustering.scaling.scalers import SCALERS
from commensura.page_state.lessons.facts import Facts

ELBOW_UP_TO = 8


@dataclass(frozen=True)
class Figure:
    title: str
    headings: list[str]
    rows: list[list[str]]
    marked: str = ""  # the first cell of the row to look at
    bars: list[float] | None = None  # from 0 to 1, one a row
    pictures: dict[str, Thumbnail] | None = None  # by caption


def distances(facts: Facts) -> Figure:
    pairs = list(combinations(facts.names, 2))
    lengths = [facts.distance(*pair) for pair in pairs]
    rows = [["–".join(pair), amount(each, 2)] for pair, each in zip(pairs, lengths, strict=True)]
    return Figure("Distances now", ["Pair", "Distance"], rows, bars=_shares_of_most(lengths))


def by_scaler(title: str, measures: dict[str, Callable[[Facts], str]]) -> Callable[[Facts], Figure]:
    def figure(facts: Facts) -> Figure:
        results = {
            scaler.words: facts.under(facts.now.recipe.but(scaler=name))
            for name, scaler in SCALERS.items()
        }
        rows = [[name, *(of(each) for of in measures.values())] for name, each in results.items()]
        return Figure(title, ["Scaler", *measures], rows, SCALERS[facts.now.recipe.scaler].words)

    return figure


def against(column: str) -> Callable[[Facts], Figure]:
    def figure(facts: Facts) -> Figure:
        counts, levels = facts.against(column), facts.study.table[column].levels
        rows = [
            [level, *(str(counts[at, number] or "·") for number in facts.now.sizes)]
            for at, level in enumerate(levels, 1)
        ]
        title = f"By segment: agreement {facts.agreement(column):.2f}"
        return Figure(title, [column, *map(str, facts.now.sizes)], rows)

    return figure


def controls(facts: Facts) -> Figure:
    names = {"real": "These", "shuffled": "Shuffled", "blob": "One crowd"}
    scores = {names[name]: each.silhouette for name, each in facts.controls.trials.items()}
    rows = [[name, f"{score:.2f}"] for name, score in scores.items()]
    bars = [max(0.0, score) for score in scores.values()]
    pictures = {names[name]: facts.controls.trials[name].picture for name in ("shuffled", "blob")}
    return Figure(
        "Beside data with no groups", ["Data", "Silhouette"], rows, "These", bars, pictures
    )


def totals(facts: Facts) -> Figure:
    found = {"Now": facts.now, "Baseline": facts.comparison.baseline}
    sums = {name: result.partition.objective for name, result in found.items()}
    rows = [[name, amount(total)] for name, total in sums.items()]
    bars = _shares_of_most(list(sums.values()))
    return Figure("Squared distances", ["Centres", "Total"], rows, "Now", bars)


def objectives(facts: Facts) -> dict[int, float]:
    results = {k: facts.under(facts.now.recipe.but(k=k)).now for k in range(1, ELBOW_UP_TO + 1)}
    return {k: result.partition.objective for k, result in results.items()}


def elbow_at(facts: Facts) -> int:
    return elbow_of(objectives(facts)) or 1


def elbow(facts: Facts) -> Figure:
    left = objectives(facts)
    rows = [[str(k), amount(each)] for k, each in left.items()]
    bars = _shares_of_most(list(left.values()))
    return Figure("Spread left in the segments", ["k", "Spread"], rows, str(elbow_at(facts)), bars)


def size_verdicts(facts: Facts) -> dict[int, tuple[float, str]]:
    shares = {n: size / facts.study.table.rows for n, size in facts.now.sizes.items()}
    return {n: (share, size_verdict(share, len(shares))) for n, share in shares.items()}


def sizes(facts: Facts) -> Figure:
    rows = [[str(n), percent(share), word] for n, (share, word) in size_verdicts(facts).items()]
    return Figure("The size rule", ["Segment", "Share", "Verdict"], rows)


def means(facts: Facts, column: str) -> dict[int, float]:
    return {n: float(facts.values(column)[facts.now.segments == n].mean()) for n in facts.now.sizes}


def profile(*columns: str) -> Callable[[Facts], Figure]:
    def figure(facts: Facts) -> Figure:
        found = [means(facts, column) for column in columns]
        rows = [[str(n), *(amount(each[n], 2) for each in found)] for n in facts.now.sizes]
        return Figure("Averages", ["Segment", *columns], rows)

    return figure


def rate_of(column: str) -> Callable[[Facts], Figure]:
    def figure(facts: Facts) -> Figure:
        rates = means(facts, column)
        rows = [[str(n), percent(rate)] for n, rate in rates.items()]
        return Figure("By segment", ["Segment", column], rows, bars=list(rates.values()))

    return figure


def held_out(facts: Facts) -> Figure:
    if not facts.now.recipe.is_directed:
        return Figure("Only a tree has an outcome to explain", [], [])
    shares = {"Tree": facts.explained.directed, "k-means": facts.explained.undirected}
    bars = [max(0.0, share) for share in shares.values()]
    rows = [[name, percent(share)] for name, share in zip(shares, bars, strict=True)]
    return Figure("On held-out rows", ["Method", "Explains"], rows, bars=bars)


def _shares_of_most(values: list[float]) -> list[float]:
    return [value / (max(values) or 1) for value in values]
