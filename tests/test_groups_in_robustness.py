"""The Robustness tab's cards speak of sliders: a group as one, and a column by its label."""

import json

import pytest

from tests.examples import blobs
from tests.test_trying_a_weight import Session, assert_promises_are_kept, parts_with


@pytest.fixture(scope="module")
def session():
    session = Session(blobs(120, 3).to_csv(index=False))
    analysis = session.state["analysis"]
    analysis["reading"]["columns"] = [{"column": "c", "label": "Basket size"}]
    analysis["recipe"]["groups"] = [{"name": "Pair", "members": ["a", "b"]}]
    session.edit(kind="pin")
    return session


def drawn(session, card):
    while True:
        [part] = session.ask("work", wanted=[["card", card]], extras={"picked": 0})["parts"]
        if "drawn" in part:
            return part["drawn"]


def test_a_group_has_one_range(session):
    rows = parts_with("data-column", drawn(session, "ranges"))
    shown = {each["data-column"]: each["children"][0] for each in rows}
    assert shown == {"Pair": "Pair", "c": "Basket size"}


def test_a_customer_is_pulled_and_moved_by_a_group_as_one(session):
    text = json.dumps(drawn(session, "why"))
    assert all(words in text for words in ("Pair", "2 variables", "Basket size"))
    assert_promises_are_kept(session, range(6))


def test_the_weak_spot_is_a_slider(session):
    text = json.dumps(drawn(session, "weak-spot"))
    assert "weight of Pair" in text or "weight of Basket size" in text
