import json
import os
import threading
from urllib.request import Request, urlopen

import pytest

from commensura.components.dashboard import build_app
from commensura.server import accounts
from commensura.server.listening import listen
from commensura.server.store import Store
from commensura.server.uploads import UPLOADS_A_BROWSER
from tests.examples import CAVIAR, source_of


@pytest.fixture
def server():
    return build_app(Store()).server


def browser_of(server):
    client = server.test_client()
    client.get("/")
    return client


def upload(client):
    return client.post("/api/upload", data=CAVIAR).json["table"]


def test_one_browser_cannot_reach_anothers_upload_even_with_its_key(server):
    owner, stranger = browser_of(server), browser_of(server)
    key = upload(owner)
    question = {"table": key, "state": owner.post("/api/answer", json={"table": key}).json["state"]}
    opened = {"table": key, "edition": key, "reading": {}}
    callback = {
        "output": "movers.columnDefs",
        "outputs": {"id": "movers", "property": "columnDefs"},
        "inputs": [{"id": "table-opened", "property": "data", "value": opened}],
    }
    for route in ("answer", "customer", "movers", "export/csv", "export/recipe"):
        assert "error" not in owner.post(f"/api/{route}", json=question).text
        assert stranger.post(f"/api/{route}", json=question).json["gone"]
    assert "caviar" in owner.post("/_dash-update-component", json=callback).text
    assert "caviar" not in stranger.post("/_dash-update-component", json=callback).text


def test_a_browser_keeps_only_its_latest_uploads(server):
    owner, other = browser_of(server), browser_of(server)
    kept = upload(other)
    keys = [upload(owner) for _ in range(UPLOADS_A_BROWSER + 1)]
    gone = ["gone" in owner.post("/api/answer", json={"table": key}).json for key in keys]
    assert gone == [True] + [False] * UPLOADS_A_BROWSER
    assert "error" not in other.post("/api/answer", json={"table": kept}).json


def test_other_sites_and_host_names_are_refused(server):
    client = browser_of(server)
    assert (
        client.post("/api/answer", json={}, headers={"Origin": "http://localhost"}).status_code
        == 200
    )
    assert (
        client.post("/api/answer", json={}, headers={"Origin": "http://a.test"}).status_code == 403
    )
    assert client.get("/", headers={"Host": "a.test"}).status_code == 400


@pytest.mark.skipif(not accounts.SOCKETS.exists(), reason="only Linux names a socket's account")
def test_a_file_on_the_command_line_needs_the_link_or_the_same_account(monkeypatch):
    store = Store(source_of(CAVIAR))
    running, address = listen(build_app, store)
    threading.Thread(target=running.run, daemon=True).start()

    def opened(question):
        body, headers = json.dumps(question).encode(), {"Content-Type": "application/json"}
        with urlopen(Request(address + "api/answer", body, headers)) as reply:
            return json.load(reply)["header"]["name"]

    assert opened({}) == "test.csv"
    monkeypatch.setattr(os, "getuid", lambda: 54321)
    assert opened({}) == "Synthetic sample"
    assert opened({"table": store.opening_key}) == "test.csv"
