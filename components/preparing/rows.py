"""Which rows count: each cause that leaves some out, with how many, and a way back."""

from collections.abc import Iterator
from typing import Any

from dash import html

from commensura.clustering.base.wording import counted
from commensura.clustering.tables.leaving_out import NO_WEIGHT, WEIGHT_OF_ZERO
from commensura.clustering.tables.reading.options import Filter, Reading
from commensura.clustering.tables.table import Counts, Table
from commensura.components.account import sheet_choice
from commensura.components.native import aria, button, data
from commensura.components.preparing import weighting
from commensura.components.preparing.dialog import opener
from commensura.page_state.drafts.draft import FILTER
from commensura.page_state.preparing_edits import title_of

CUSTOMERS_SHOWN = 12


def draw(table: Table) -> list[Any]:
    in_use = f"{table.rows:,} of {table.file_rows:,}"
    if table.rows == table.file_rows:
        in_use = f"All {table.rows:,}"
    head = [html.H2("Rows"), html.P(f"{in_use} are in use.", className="hint")]
    if table.form.chosen_sheet:
        head.append(sheet_choice(table.form))
    head += weighting.choice(table)
    if not table.reading.drop_repeats:
        hint = "Rows that repeat an earlier row, apart from their ID"
        head.append(button("Leave out repeats", hint, "link", **data(edit="drop-repeats")))
    head.append(opener("Filter rows", FILTER, look="button"))
    causes = _causes(table.reading, table.whole.counts) if table.whole else ()
    return [html.Div(head, className="card-head"), html.Ul([*causes, *_weighing(table)])]


def _causes(reading: Reading, counts: Counts) -> Iterator[html.Li]:
    for each in reading.filters:
        yield _filter(each, counts.failing[each], counts.for_a_gap[each])
    if reading.left_out:
        titles = [title_of(each) for each in reading.left_out[-CUSTOMERS_SHOWN:]]
        chips = [
            button(
                f"{title} ×",
                "Bring back",
                "chip",
                **data(edit="let-in", value=title),
                **aria(label=f"Bring back {title}"),
            )
            for title in titles
        ]
        back = button("Bring all back", "", "link", **data(edit="let-in", value=""))
        yield _cause(counts.chosen, ["Chosen one by one", *chips], back)
    if reading.drop_repeats:
        back = button("Keep repeats", "", "link", **data(edit="drop-repeats", value="false"))
        yield _cause(counts.repeats, ["Repeat an earlier row, apart from their ID"], back)


def _weighing(table: Table) -> Iterator[html.Li]:
    if not (table.whole and table.reading.case_weight):
        return
    for reason, words in ((WEIGHT_OF_ZERO, "A case weight of 0"), (NO_WEIGHT, "No case weight")):
        if reason in table.whole.reasons:
            yield _cause(int(table.whole.reasons[reason].sum()), [words])
    yield html.Li([html.Strong("Weighted"), html.Div(weighting.effect(table))])


def _filter(each: Filter, failing: int, gaps: int) -> html.Li:
    words = [
        each.reason,
        html.Span(["keeps ", html.Code(each.condition)], className="hint", title=each.condition),
        html.Span(f"{gaps:,} for a gap", className="hint") if gaps else None,
    ]
    subject = f"the filter {each.reason or each.condition}"
    edit = data(edit="unfilter", value=each.condition)
    remove = button("Remove", "", "link", **edit, **aria(label=f"Remove {subject}"))
    return _cause(failing + gaps, words, opener("Edit", FILTER, each.condition, of=subject), remove)


def _cause(count: int, words: list[Any], *actions: html.Button) -> html.Li:
    return html.Li([html.Strong(f"{counted(count, 'row')} out"), html.Div(words), *actions])
