from dash import html

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.sentences import sentence
from commensura.clustering.base.wording import counted
from commensura.components.applying import model_in, sql_in
from commensura.components.cards import Card, Children, hint, ready
from commensura.components.native import aria, button, data
from commensura.components.snapshot import Snapshot

SQL_SHOWN = 20_000


def draw_model(snapshot: Snapshot) -> Children:
    is_loaded, drop = (
        bool(snapshot.extras.model),
        button("Use the present segments", "", id="drop-model"),
    )
    try:
        model = model_in(snapshot, ready)
    except InputError as error:
        if not is_loaded:
            raise
        return [html.P(str(error), className="refusal"), drop]
    customers = counted(sum(each.size for each in model.segments), "customer")
    what = f"{counted(len(model.segments), 'segment')} of {customers} in {model.table}"
    return [
        html.P(
            [html.Strong("A saved model: " if is_loaded else "The present segments: "), what, "."]
        ),
        hint(
            "New rows are measured with its means, scales and centres, so a segment keeps its "
            "meaning.",
            "It takes raw transactions too." if model.plan else "",
            *map(sentence, model.remarks),
        ),
        drop
        if is_loaded
        else button("Save the model", "To assign files on another day", **data(export="model")),
    ]


def draw_sql(snapshot: Snapshot) -> Children:
    model, query = model_in(snapshot, ready), sql_in(snapshot, ready)
    shown = (
        query if len(query) <= SQL_SHOWN else f"{query[:SQL_SHOWN]}\n… The download has the rest."
    )
    return [
        html.Pre(shown, tabIndex=0, role="region", **aria(label="The query")),
        html.Div(
            [
                button("Copy", "Put the whole query on the clipboard", id="copy-sql"),
                button("Download the SQL", "", **data(export="sql")),
                hint(
                    f"It is for the saved model of {model.table}." if snapshot.extras.model else "",
                    "The table needs the same column names, with numbers and dates stored as such.",
                    *map(sentence, model.sql_remarks),
                ),
            ],
            className="actions",
        ),
    ]


MODEL_CARD = Card("model", "The model", "", draw_model, follows=("model",), order=1)
SQL_CARD = Card(
    "sql",
    "Assign inside your database",
    "One SELECT, for any number of rows.",
    draw_sql,
    follows=("model", "dialect", "sqlTable"),
)
