import threading
from urllib.parse import urlsplit

import pytest
import requests

from commensura.clustering.base.errors import InputError
from commensura.components import upload
from commensura.components.page import PLOTLY_SCRIPT
from commensura.server import listening
from tests.examples import CAVIAR, HAND, source_of
from tests.server.conftest import join


def test_without_the_key_nothing_is_served(open_room):
    address, link = open_room()
    paths = ["", "learn", "assets/main.mjs", "_dash-layout", "_dash-dependencies"]
    participant = join(link)
    for path in paths:
        assert participant.get(address + path).status_code == 200
        assert requests.get(address + path).status_code == 403
        assert requests.get(address + path, params={"key": "wrong"}).status_code == 403
    assert requests.post(address + "api/answer", json={}).status_code == 403


def test_an_address_beyond_loopback_always_gets_a_key(open_room, monkeypatch):
    monkeypatch.setattr(listening, "LOOPBACK_NAMES", [])
    address, link = open_room(room=False)
    assert (requests.get(address).status_code, requests.get(link).status_code) == (403, 200)


def test_neither_uploads_nor_the_teachers_file_reach_other_participants(open_room):
    address, link = open_room(source_of(HAND))
    first, second = join(link), join(link)
    key = first.post(address + "api/upload", data=CAVIAR).json()["table"]
    assert first.post(address + "api/answer", json={"table": key}).json()["stage"]["rows"] == 4
    assert second.post(address + "api/answer", json={"table": key}).json()["gone"]
    assert second.post(address + "api/answer", json={}).json()["table"] == "sample"


def test_a_rooms_limits_are_lower(open_room):
    address, link = open_room()
    reply = join(link).post(address + "api/upload", data="a,b\n" + "1,2\n" * 100_001)
    assert "limit of 100,000 rows" in reply.json()["error"]


def test_drags_are_answered_while_files_wait_to_be_read(open_room):
    address, link = open_room()
    waiting = [
        threading.Thread(target=join(link).post, args=[address + "api/upload", CAVIAR])
        for _ in range(12)
    ]
    with upload.ONE_AT_A_TIME:
        for thread in waiting:
            thread.start()
        assert (
            join(link).post(address + "api/answer", json={}, timeout=60).json()["table"] == "sample"
        )
        assert all(thread.is_alive() for thread in waiting)
    for thread in waiting:
        thread.join()


@pytest.mark.parametrize("host", ["example.test", "Example.test", "example.test:443"])
def test_behind_a_tls_proxy_under_a_prefix(open_room, host):
    address, link = open_room(public_url=f"https://{host}/class")
    assert link.startswith(f"https://{host}/class/?key=")
    entry = requests.get(f"{address}class/?{urlsplit(link).query}", allow_redirects=False)
    assert (entry.headers["Location"], "Secure" in entry.headers["Set-Cookie"]) == ("./", True)
    assert "Path=/class/" in entry.headers["Set-Cookie"]
    as_proxied = {"cookies": dict(entry.cookies), "headers": {"Origin": "https://example.test"}}
    assert 'src="/class/assets/main.mjs' in requests.get(address + "class/", **as_proxied).text
    assert (
        requests.post(address + "class/api/answer", json={}, **as_proxied).json()["table"]
        == "sample"
    )
    for mistyped in ("example.test", "http://[bad/"):
        with pytest.raises(InputError, match="whole address"):
            open_room(public_url=mistyped)


def test_large_scripts_cross_the_rooms_network_compressed(open_room):
    address, link = open_room()
    participant = join(link)
    packed = participant.get(address + PLOTLY_SCRIPT)
    plain = participant.get(address + PLOTLY_SCRIPT, headers={"Accept-Encoding": "identity"})
    assert packed.content == plain.content
    assert int(packed.headers["Content-Length"]) < int(plain.headers["Content-Length"]) / 2
