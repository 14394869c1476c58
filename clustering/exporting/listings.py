"""The tables that the report, the deck and the workbook share, before any of them is drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from commensura.clustering.base.sentences import sentence
from commensura.clustering.base.wording import amount, counted, listed, percent
from commensura.clustering.explaining.advice import advise
from commensura.clustering.explaining.description import Description, Portrait
from commensura.clustering.explaining.profile_table import EVERYONE, Row, key_to_ratings
from commensura.clustering.methods import METHODS
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.recipe import Variable
from commensura.clustering.results.exchange import Rate, choose_reference, is_priced, quoted_rates
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.scaling.scalers import SCALERS
from commensura.clustering.tables.table import Table

DARKEST = 3
SHADES_A_DEVIATION = 2.5
MARKS = {1: " ▲", -1: " ▼"}
OUTLIERS = {"cap": "extremes capped", "exclude": "outliers left out"}


@dataclass(frozen=True)
class Figure:
    value: float | None
    text: str
    is_share: bool = False
    shade: int = 0  # from −DARKEST, far below everyone, to DARKEST
    mark: int = 0  # 1 or −1 where it differs beyond chance

    @property
    def marked(self) -> str:
        return self.text + MARKS.get(self.mark, "")


Cell = str | Figure


@dataclass(frozen=True)
class Listing:
    """The first cell of a row heads it."""

    title: str
    hint: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def figure_columns(self) -> set[int]:
        return {at for row in self.rows for at, cell in enumerate(row) if isinstance(cell, Figure)}


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell.marked


def share_figure(share: float) -> Figure:
    return Figure(share, percent(share), is_share=True)


def numbered_name(segment: Portrait) -> str:
    return f"{segment.number}. {segment.name}"


def profile_figure(row: Row, number: int) -> Figure:
    shade = max(-DARKEST, min(DARKEST, round(SHADES_A_DEVIATION * row.z.get(number, 0))))
    value, text = row.figure("means", number), row.text("means", number)
    return Figure(value, text, row.is_share, shade, row.marks.get(number, 0))


def profile_listing(
    rows: Sequence[Row], segments: Sequence[Portrait], description: Description
) -> Listing:
    hint = "Averages and shares. The stronger the shade, the further from everyone."
    if any(not row.in_use for row in rows):
        hint += " Variables marked * did not shape the segments."
    if any(row.marks for row in rows):
        hint += " Among those, ▲ and ▼ mark differences beyond chance."
    if key := key_to_ratings(rows):
        hint += f" {key}"
    customers = description.customers - description.withheld
    numbers = [EVERYONE, *(each.number for each in segments)]
    sizes = [Figure(each.size, f"{each.size:,}") for each in segments]
    everyone = Figure(customers, f"{customers:,}")
    lines: list[list[Cell]] = [
        [row.title if row.in_use else f"{row.title}*", *(profile_figure(row, n) for n in numbers)]
        for row in rows
    ]
    if description.weighting:
        described = sum(each.share for each in description.segments if not each.is_withheld)
        shares = [min(1.0, described), *(each.share for each in segments)]
        lines.insert(0, ["Weighted share", *map(share_figure, shares)])
    headings = ["Variable", "Everyone", *map(numbered_name, segments)]
    return Listing("Profile", hint, headings, [["Customers", everyone, *sizes], *lines])


def choice_listings(
    analysis: Analysis, now: Segmentation, withheld: Sequence[int] = ()
) -> list[Listing]:
    """A few far-out customers can set a rate, so rates are rough if any segment is `withheld`."""
    table = now.space.table
    notes = (each for each in advise(now) if each.values.get("segment") not in withheld)
    settings = [*_settings(analysis, now), *(["Note", sentence(each)] for each in notes)]
    weights = list(_weights(now, analysis.reference, is_rough=bool(withheld)))
    columns = slice(None if any(line[-1] for line in weights) else -1)
    listings = [
        Listing("Method", "", ["Choice", "Setting"], settings),
        Listing(
            "Weights and exchange rates",
            "An exchange rate says how much of one variable counts as much as a step in another.",
            ["Variable", "Weight", "Share of distance", "Exchange rate", "Treatment"][columns],
            [line[columns] for line in weights],
        ),
        Listing(
            "Groups",
            "The variables of a group share one weight.",
            ["Group", "Variables"],
            [
                [name, ", ".join(table[each].shown for each in members)]
                for name, members in now.recipe.sliders.items()
                if now.recipe.group(name)
            ],
        ),
        Listing("Formulas and filters", "", ["Step", "Definition"], list(_preparation(table))),
    ]
    return [each for each in listings if each.rows]


def _settings(analysis: Analysis, now: Segmentation) -> Iterator[list[str]]:
    recipe, table = now.recipe, now.space.table
    method, scaler = METHODS[recipe.method], SCALERS[recipe.scaler]
    yield ["Data", f"{table.name}: {len(now.partition.labels):,} of {table.file_rows:,} rows"]
    yield ["Method", f"{method.label}, with seed {recipe.seed}. {method.about}"]
    yield ["Scaler", f"{scaler.label}. {scaler.assumes}"]
    aims = {"Aimed at": recipe.outcome, "Outcome": analysis.outcome, "Value": analysis.value}
    yield from ([aim, table[name].shown] for aim, name in aims.items() if name)


def _weights(now: Segmentation, preferred: str, is_rough: bool) -> Iterator[list[Cell]]:
    reference, recipe, table = choose_reference(now, preferred), now.recipe, now.space.table
    rates, shares = quoted_rates(now, reference), now.by_slider(now.shares) | now.shares

    def line(name: str, label: str, treatment: str) -> list[Cell]:
        rate = "The others are priced in this" if name == reference else ""
        if is_priced(now, name, reference):
            has_levels = name in now.shares and bool(table[name].levels)
            rate = str(_rough(rates[name], has_levels) if is_rough else rates[name])
        weight = recipe.weight_of(name)
        figures = Figure(weight, f"×{amount(weight)}"), share_figure(shares[name])
        return [label, *figures, rate, treatment]

    for name in now.by_slider(now.shares):
        members = recipe.sliders[name]
        if group := recipe.group(name):
            centred = ", each less the respondent’s own mean" if group.centred else ""
            yield line(name, name, f"group of {len(members)}{centred}")
        for member in members:
            label = f"{name}: {table[member].shown}" if group else table[member].shown
            yield line(member, label, _treatment(recipe.variable(member)))


def _rough(rate: Rate, has_levels: bool) -> Rate:
    """Nor does it name a level, which may be a small segment's alone."""
    return replace(
        rate,
        step="Another level" if has_levels else rate.step,
        before=f"about {rate.before}",
        amount=float(f"{rate.amount:.0e}"),
    )


def _treatment(variable: Variable) -> str:
    steps = [
        "logarithm" if variable.log else "",
        OUTLIERS.get(variable.outliers),
        "shared scale" if variable.unit else "",
    ]
    return ", ".join(filter(None, steps))


def _preparation(table: Table) -> Iterator[list[Cell]]:
    """Customers who were left out one by one are counted, and never named."""
    reading = table.reading
    for each in reading.columns:
        if each.missing:
            yield [f"No answer in {table[each.column].shown}", listed(each.missing, 50, "or")]
    for derived in reading.derived:
        yield [f"New column: {table[derived.name].shown}", derived.formula]
    for kept in reading.filters:
        others = f" (the others: {kept.reason})" if kept.reason else ""
        yield ["Only rows where", kept.condition + others]
    if reading.left_out:
        yield ["Left out", f"{counted(len(reading.left_out), 'customer')}, chosen one by one"]
    if reading.drop_repeats:
        yield ["Left out", "Rows that repeat an earlier row"]
