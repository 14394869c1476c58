from pathlib import Path

import pytest

from commensura.components.dashboard import build_app
from commensura.server.store import Store
from tests.examples import CAVIAR

LINK_1 = (Path(__file__).parents[1] / "fixtures" / "link-1.txt").read_text().strip()


@pytest.fixture
def client():
    client = build_app(Store()).server.test_client()
    client.get("/")
    return client


def test_a_version_1_link_opens_its_picture(client):
    answer = client.post("/api/answer", json={"link": LINK_1}).json
    assert (answer["lesson"]["name"], answer["headline"]["count"]) == ("hand", "2")
    assert {row["name"]: row["typed"] for row in answer["weights"]["figures"]} == {
        "x": "10",
        "y": "0.1",
    }


@pytest.mark.parametrize(
    ("link", "cause"), [(LINK_1[:60], "cut short"), ("99" + LINK_1[1:], "newer"), ("£", "damaged")]
)
def test_a_link_that_cannot_be_opened_is_explained(client, link, cause):
    assert cause in client.post("/api/answer", json={"link": link}).json["error"]


def test_an_upload_has_no_link(client):
    key = client.post("/api/upload", data=CAVIAR).json["table"]
    state = client.post("/api/answer", json={"table": key}).json["state"]
    assert (
        "cannot carry"
        in client.post("/api/export/link", json={"table": key, "state": state}).json["error"]
    )
