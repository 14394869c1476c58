"""The choice of a case weight, and what it does to the rows."""

from dash import html

from commensura.clustering.base import weighted
from commensura.clustering.base.wording import amount, counted
from commensura.clustering.tables.case_weights import can_weigh
from commensura.clustering.tables.table import Table
from commensura.components.native import Select, data
from commensura.page_state.views.captions import told_apart

LONGEST_CHOICE = 32


def choice(table: Table) -> list[html.Label]:
    """Nothing, if no column could be one."""
    chosen = table.reading.case_weight
    columns = [c for c in table.columns if c.name == chosen or (c.usable and can_weigh(c))]
    if not columns:
        return []
    names = {"": "None"} | told_apart({c.name: c.shown for c in columns}, LONGEST_CHOICE)
    select = Select("Case weight", names, chosen, **data(edit="case-weight"))
    hint = "A survey’s column that says how many people each row stands for"
    return [html.Label(["Case weight", select], title=hint)]


def effect(table: Table) -> str:
    name, weights = table[table.reading.case_weight].shown, table.case_weights
    if weights is None:
        return f"{name} is the same for everyone, so it changes nothing."
    lightest, heaviest = (amount(float(each), 2) for each in (weights.min(), weights.max()))
    precise = counted(round(weighted.effective_size(table.rows, weights)), "unweighted row")
    return (
        f"By {name}, a row counts from {lightest} to {heaviest} times the average. "
        f"Figures are as precise as from {precise}."
    )
