"""The card that says why a customer is in their segment, asked for as the page asks."""

import json

import pytest

from commensura.components.dashboard import build_app
from commensura.server.store import Store
from tests.examples import blobs


class Session:
    def __init__(self, content):
        self.client = build_app(Store()).server.test_client()
        self.client.get("/")
        self.table = self.client.post("/api/upload", data=content).json["table"]
        self.state = None
        self.state = self.ask("answer")["state"]

    def ask(self, route, **question):
        place = {"table": self.table, "state": self.state}
        return self.client.post(f"/api/{route}", json=place | question).json

    def edit(self, **edit):
        self.state = self.ask("answer", edit=edit)["state"]

    def segment_of(self, row, **place):
        return self.ask("customer", row=row, **place)["record"]["to"]

    def why(self, row):
        while True:
            [part] = self.ask("work", wanted=[["card", "why"]], extras={"picked": row})["parts"]
            if "drawn" in part:
                return part["drawn"]


def parts_with(attribute, drawn):
    """The properties of the card's parts that have this attribute, in reading order."""
    if isinstance(drawn, list):
        return [found for each in drawn for found in parts_with(attribute, each)]
    if not isinstance(drawn, dict):
        return []
    own = [drawn["props"]] if attribute in drawn["props"] else []
    return own + parts_with(attribute, drawn["props"].get("children"))


def tried(session, rows):
    """For each customer whom a weight can move: their segment, the one promised, the one got."""
    for row in rows:
        for line in session.why(row):
            for button in parts_with("data-edit", line):
                edit = {"kind": button["data-edit"], "column": button["data-column"]}
                there = session.ask("answer", edit=edit | {"value": button["data-value"]})["state"]
                promised = parts_with("data-segment", line)[0]["data-segment"]
                yield session.segment_of(row), promised, session.segment_of(row, state=there)


def assert_promises_are_kept(session, rows):
    outcomes = list(tried(session, rows))
    assert len(outcomes) > len(rows) / 2
    assert [each for each in outcomes if not each[0] != each[1] == each[2]] == []


def test_try_it_lands_where_it_promised_while_now_differs_from_the_baseline():
    session = Session(blobs(200, variables=3).to_csv(index=False))
    session.edit(kind="k", value=6)
    session.edit(kind="drag", column="a", value=2.5)
    assert_promises_are_kept(session, range(0, 200, 7))


@pytest.mark.slow
@pytest.mark.reference
def test_try_it_moves_the_mall_customers(public):
    session = Session((public / "tables/Mall_Customers.csv").read_bytes())
    session.edit(kind="k", value=5)
    assert_promises_are_kept(session, range(2, 200, 4))


def test_a_customer_who_was_set_aside_is_there_for_that_reason():
    session = Session(blobs(200).to_csv(index=False))
    session.edit(kind="aside", value=session.segment_of(7))
    drawn = session.why(7)
    assert "when it was set aside" in json.dumps(drawn)
    assert "runner-up" not in json.dumps(drawn)
    [button] = parts_with("data-edit", drawn)
    session.edit(kind=button["data-edit"], value=button["data-value"])
    assert "runner-up" in json.dumps(session.why(7))


def test_a_customer_in_no_segment_is_told_why():
    table = blobs(200)
    table.loc[3, "b"] = 500
    session = Session(table.to_csv(index=False))
    session.edit(kind="outliers", column="b", value="exclude")
    assert "excluded as an outlier in b" in json.dumps(session.why(3))


@pytest.mark.parametrize(
    ("typed", "found"), [("2", "0002"), ("row 2", "C9"), ("#2", "C9"), ("3", "0002"), ("c9", "C9")]
)
def test_a_search_finds_an_id_first_and_otherwise_a_row(typed, found):
    session = Session("id,x,y\nA1,1.5,2\nC9,5.5,1\n0002,2.5,7\n")
    assert session.ask("customer", search=typed)["title"] == f"id {found}"
