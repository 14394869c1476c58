"""Whatever comes in, the only outcomes are a result or a clear message."""

import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commensura.clustering.base.errors import InputError
from commensura.clustering.exporting.segmented import sheet_of
from commensura.clustering.methods import METHODS
from commensura.clustering.models.dialects import DIALECTS
from commensura.clustering.models.model import parse_model
from commensura.clustering.models.sql import sql_for
from commensura.clustering.scaling.scalers import SCALERS
from commensura.clustering.tables.reading.dates import parse_dates
from commensura.clustering.tables.reading.numbers import parse_numbers, typed_number
from commensura.components.background import CARDS
from commensura.components.dashboard import build_app
from commensura.page_state.edits import EDITS, apply_edit
from commensura.page_state.link import squeezed, unpacked
from commensura.page_state.state import Edit, first_state
from commensura.sample_data import CUSTOMERS
from commensura.server.store import Store
from tests.examples import source_of
from tests.models import applied
from tests.slow import slow_but

FIXTURES = Path(__file__).with_name("fixtures")
MANY = settings(max_examples=300)
AWKWARD = {
    "one column": "x\n" + "".join(f"{n * n % 17}.5\n" for n in range(30)),
    "two rows": "x,y\n1.5,2\n3.5,9\n",
    "duplicates": "x,y\n" + "1.5,2\n" * 29 + "3.5,9\n",
    "categories": "x,y\n" + "a,p\nb,q\na,q\nc,\n" * 6,
    "near 1e15": "x,y\n" + "".join(f"{10**15 + n * n % 17}.5,-{n % 7}.25e15\n" for n in range(30)),
    "gaps and an outlier": "x,y\n,1\n2,\n,\n1e9,3\n"
    + "".join(f"{n % 5}.5,{n % 4}\n" for n in range(25)),
}
ODD_VALUES = st.sampled_from(
    [
        None,
        True,
        0,
        -1,
        1,
        2,
        21,
        255,
        10**30,
        1e308,
        -1e308,
        1e-320,
        0.5,
        "",
        "x",
        "Children",
        "\ud800",
        [],
        [1],
        [[1]],
        {},
    ]
)


def pieces(*parts):
    return st.lists(st.sampled_from(parts) | st.characters(codec="utf-8"), max_size=7).map("".join)


@MANY
@given(
    st.lists(
        pieces(*"0 1 25 000 9e9 e308 . , - − ( ) % £ kr ' = \" ４ ٣".split(), " ", "9" * 30),
        min_size=1,
        max_size=4,
    )
)
def test_any_cells_are_numbers_or_gaps(cells):
    values = parse_numbers(pa.array(cells)).values
    assert len(values) == len(cells) and not np.isinf(values).any()
    with suppress(InputError):
        assert np.isfinite(typed_number(f"÷{cells[0]}"))


@MANY
@given(
    st.lists(
        pieces(
            *"0 1 02 13 31 99 2024 0000 9999 2024-02-30 1/2/ / - . : T pm Feb mär z +01 ٣".split(),
            " ",
        ),
        min_size=1,
        max_size=4,
    )
)
def test_any_cells_are_dates_or_gaps(cells):
    days = parse_dates(pa.array(cells)).values
    assert len(days) == len(cells) and not (np.abs(days) > 3e6).any()


@st.composite
def damaged(draw, document):
    """One value somewhere in it is replaced or removed."""
    root = parent = json.loads(json.dumps(document))
    while True:
        key = draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
        if not (isinstance(parent[key], dict | list) and parent[key] and draw(st.integers(0, 7))):
            break
        parent = parent[key]
    if draw(st.integers(0, 5)):
        parent[key] = draw(ODD_VALUES)
    else:
        del parent[key]
    return root


@pytest.fixture(scope="module")
def client():
    app = build_app(Store())
    app.server.testing = True
    client = app.server.test_client()
    client.get("/")
    return client


def ask(client, route, **question):
    """A fault raises here, and NaN is no JSON."""
    reply = client.post(f"/api/{route}", data=json.dumps(question), content_type="application/json")
    return json.loads(reply.data, parse_constant=pytest.fail)


MODEL = json.loads((FIXTURES / "model-1.json").read_text())


@MANY
@given(damaged(MODEL["work"]))
def test_a_damaged_recipe_opens_or_is_refused(client, analysis):
    text = json.dumps({"format": "commensura-recipe", "version": 1, **analysis})
    assert ask(client, "answer", edit={"kind": "recipe", "value": text}).keys() & {"error", "state"}


def link_document():
    table, state = unpacked((FIXTURES / "link-1.txt").read_text().strip())
    return {"table": table, "state": state.model_dump()}


@MANY
@given(damaged(link_document()))
def test_a_damaged_link_opens_or_is_refused(client, document):
    assert ask(client, "answer", link=squeezed(document)).keys() & {"error", "state"}


@MANY
@given(damaged(MODEL), st.sampled_from(list(DIALECTS)))
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_damaged_model_works_or_is_refused(document, dialect):
    with suppress(InputError):
        model = parse_model(json.dumps(document))
        found = applied(model, CUSTOMERS.read_bytes()[:2000].rpartition(b"\n")[0])
        assert found.sheet(model).rows == len(found.segments)
        assert sql_for(model, "t", dialect).startswith("SELECT")


@MANY
@given(
    st.lists(
        st.tuples(
            st.sampled_from(list(EDITS)),
            st.sampled_from(["x", "y", ""]),
            ODD_VALUES | st.sampled_from(["1", "tree", "y", ["x"]]),
            st.sampled_from(["", "1", "kind", "rank"]),
        ),
        max_size=4,
    )
)
@pytest.mark.slow
def test_any_edits_are_made_or_refused(client, edits):
    key = client.post("/api/upload", data=AWKWARD["gaps and an outlier"]).json["table"]
    state = ask(client, "answer", table=key)["state"]
    for edit in edits:
        reply = ask(
            client,
            "answer",
            table=key,
            state=state,
            edit=dict(zip(("kind", "column", "value", "setting"), edit, strict=True)),
        )
        state = reply.get("state", state)
        assert "state" in reply or reply["error"]


def test_a_table_of_one_repeated_row_is_refused():
    with pytest.raises(InputError, match="no column to measure customers by"):
        first_state(source_of("x,y\n" + "1,2\n" * 20))


@pytest.mark.parametrize("method", slow_but(("kmeans", "ward", "tree"), METHODS))
@pytest.mark.parametrize("content", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_every_method_scaler_and_treatment_on_awkward_tables(content, method):
    source, results = source_of(content), 0
    for scaler in SCALERS:
        for treatment in ("keep", "cap", "exclude"):
            edits = [("scaler", "", scaler), ("outliers", "x", treatment), ("method", "", method)]
            with suppress(InputError):
                state = first_state(source)
                for kind, column, value in edits:
                    state = apply_edit(source, state, Edit(kind=kind, column=column, value=value))
                study, results = state.study_of(source), results + 1
                now = study.segment(state.recipe)
                assert np.isfinite([now.partition.objective, *now.partition.centres.flat]).all()
                assert (
                    sum(now.sizes.values()) + now.unassigned == sheet_of(study, state.analysis).rows
                )
    assert results >= len(SCALERS) or (method, content) == ("tree", AWKWARD["one column"])


@pytest.mark.parametrize("method", ["kmeans", "tree", "single"])
@pytest.mark.parametrize("content", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.slow
def test_every_card_and_download_copes_with_awkward_tables(client, content, method):
    key = client.post("/api/upload", data=content).json["table"]
    later = client.post("/api/attach/later", data=content).json["key"]
    state = ask(client, "answer", table=key)["state"]
    for edit in ({"kind": "method", "value": method}, {"kind": "k", "value": 1}):
        state = ask(client, "answer", table=key, state=state, edit=edit).get("state", state)
        place = {"table": key, "state": state, "extras": {"picked": 1, "later": later}}
        wanted = [["card", name] for name in CARDS]
        while wanted:
            parts = ask(client, "work", **place, wanted=wanted)["parts"]
            wanted = [each for each, part in zip(wanted, parts, strict=True) if "drawn" not in part]
        for what in ("report", "model", "firmness", "applied"):
            assert (
                client.post(f"/api/export/{what}", json=place).mimetype
                == "application/octet-stream"
            )
