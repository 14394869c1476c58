"""One row for each variable and group: on or off, its weight, its share and its exchange rate.

assets/panels/weight_row.mjs builds the rows, since groups come and go with any answer.
"""

from dash import Dash, Output, html

from commensura.clustering.base.wording import amount, counted, percent
from commensura.clustering.explaining.agreeing import ratings
from commensura.clustering.recipes.slider import STEPS
from commensura.clustering.results.exchange import Rate, choose_reference, is_priced, quoted_rates
from commensura.components import groups, menu, questionnaire
from commensura.components.native import Input, aria, data
from commensura.components.snapshot import TABLE_OPENED, Json, Snapshot, opened_table
from commensura.page_state.views.captions import captions

SEARCHABLE_FROM = 12
GROUPABLE_FROM = 3
# With more sliders than this, a rate is shown only for the one in hand.
MOST_WITH_RATES = 4
STRIP_KEY = "Strips show how many would change segment."


def layout() -> html.Section:
    changes = [
        html.Button(menu.item("New group…", "Several variables, one slider"), id="new-group"),
        html.Button(menu.item("All ×1", "Put every weight back to 1"), **data(edit="level")),
        html.Button(menu.item("Tick all", "Use every variable in the list"), id="tick-all"),
        html.Button(menu.item("Tick none", "Clear the ticks, to choose afresh"), id="tick-none"),
    ]
    head = [
        html.H2("Weights"),
        menu.layout("weights-menu", "Edit", changes, "link"),
        Input("Find a variable", type="search", id="find", placeholder="Find"),
        html.Span("Share", title="Share of the distance between customers", className="hint"),
    ]
    rows = [
        questionnaire.offer(),
        groups.offer(),
        html.Div(id="rows"),
        html.Div(id="left-out"),
    ]
    return html.Section(
        [
            html.Div(head, className="weights-head"),
            html.P(id="ticks-cleared", className="ticks-cleared", role="status"),
            html.Div(rows, id="variables", className="variables"),
            html.P(STRIP_KEY, id="strip-key", className="strip-key hint"),
            html.Label(
                ["Exchange rates in", html.Select(id="reference", **data(edit="reference"))],
                className="reference",
            ),
            groups.editor(),
            questionnaire.editor(),
        ],
        className="weights",
        **aria(label="Weights"),
    )


def left_out(opened: Json) -> html.Div:
    rows = [
        html.P([html.Span(c.shown), html.Span(c.reason, className="hint")], className="left-out")
        for c in opened_table(opened).columns
        if not c.usable
    ]
    children = [html.H3("Left out"), *rows] if rows else []
    return html.Div(children, key=opened["edition"], **data(edition=opened["edition"]))


def describe(snapshot: Snapshot) -> Json:
    now, table = snapshot.now, snapshot.study.table
    recipe, reference = now.recipe, choose_reference(now, snapshot.state.analysis.reference)
    rates, shares = quoted_rates(now, reference), now.shares | now.by_slider(now.shares)
    priced = {name: rate for name, rate in rates.items() if is_priced(now, name, reference)}
    figures = [
        {
            "name": name,
            "weight": recipe.weight_of(name),
            "typed": amount(recipe.weight_of(name)).replace(",", ""),
            "share": percent(shares[name]),
            "log": recipe.variable(name).log,
            "centred": any(map(now.space.is_centred, recipe.sliders.get(name, ()))),
            "rate": vars(rate) | {"amount": amount(rate.amount)} if name in priced else None,
        }
        for name, rate in rates.items()
    ]
    rows, names = _rows(snapshot), captions(table, 30)
    is_few = len(recipe.sliders) <= MOST_WITH_RATES
    return {
        "rows": rows,
        "figures": figures,
        "steps": STEPS,
        "reference": reference,
        "inUse": [(name, names[name]) for name in now.space.scales],
        "showsRates": is_few,
        "key": STRIP_KEY if is_few else _rate_in_hand(snapshot, priced),
        "isSearchable": len(names) >= SEARCHABLE_FROM,
        "isGroupable": len(names) >= GROUPABLE_FROM and not snapshot.state.lesson,
        "offers": groups.offers(snapshot),
        "scales": questionnaire.scales(snapshot),
    }


def _rate_in_hand(snapshot: Snapshot, rates: dict[str, Rate]) -> str:
    """Until a slider with a rate is touched, the first one's stands above the key."""
    table, touched = snapshot.study.table, snapshot.state.view.touched
    sliders = snapshot.now.by_slider(snapshot.now.shares)
    name = touched if touched in rates else next((each for each in sliders if each in rates), "")
    if not name:
        return STRIP_KEY
    words = f"{captions(table, 24).get(name, name)}: {rates[name]}"
    return words if name == touched else f"{words}\n{STRIP_KEY}"


def _rows(snapshot: Snapshot) -> list[Json]:
    """In order: each group with its members, then the variables, then the other columns."""
    table, recipe = snapshot.study.table, snapshot.state.recipe
    rated = {each.name for battery in ratings(table) for each in battery}
    # Questions that have given way to their scale go below it.
    scales = [each for each in recipe.variables if rated.intersection(each.replaces)]
    is_main = {item: False for each in scales for item in each.replaces}
    is_main |= {each.column: True for each in scales}
    columns = {
        each.name: {
            "name": each.name,
            "label": each.shown,
            "remark": each.reason,
            "takesLog": each.kind == "numeric",
            "isOther": not is_main.get(each.name, each.role == "cluster"),
        }
        for each in table.columns
        if each.usable
    }
    rows: list[Json] = []
    for group in recipe.groups:
        if members := [name for name in group.members if name in columns]:
            remark = counted(len(members), "variable")
            rows.append(
                {
                    "name": group.name,
                    "label": group.name,
                    "remark": remark,
                    "members": members,
                    "takesCentring": group.centred or rated.issuperset(members),
                }
            )
            rows += [
                columns.pop(name) | {"group": group.name, "isOther": False} for name in members
            ]
    return rows + sorted(columns.values(), key=lambda row: bool(row["isOther"]))


def register(app: Dash) -> None:
    app.callback(Output("left-out", "children"), TABLE_OPENED, prevent_initial_call=True)(left_out)
