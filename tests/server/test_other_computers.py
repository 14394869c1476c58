import errno
import mimetypes
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests

from commensura.components.dashboard import build_app
from commensura.server.store import Store

ROOT = Path(__file__).parents[2]


def test_scripts_keep_their_type_whatever_the_system_says(monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    client = build_app(Store()).server.test_client()
    kinds = [
        client.get(f"/assets/{name}").mimetype
        for name in ("main.mjs", "native.js", "panels/page.css")
    ]
    assert kinds == ["text/javascript", "text/javascript", "text/css"]


def test_a_script_that_cannot_be_opened_is_not_sent_as_a_success(monkeypatch):
    def exhausted(*_, **__):
        raise OSError(errno.EMFILE, "Too many open files")

    client = build_app(Store()).server.test_client()
    monkeypatch.setattr("werkzeug.utils.send_file", exhausted)
    assert client.get("/assets/main.mjs").status_code == 503


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files")
@pytest.mark.parametrize(("hard", "people"), [(256, 32), (4096, 160)])
def test_a_room_under_256_open_files_asks_for_more_or_states_its_limit(hard, people):
    import resource

    command = [sys.executable, "app.py", "--room", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(
        [*command, "--no-browser"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard)),
    ) as room:
        crowd = []
        try:
            lines = [next(room.stdout).strip() for _ in range(4)]
            assert f"Up to {people} people can be active at once." in lines
            address, early = urlsplit(lines[-1]), requests.Session()
            early.get(lines[-1])
            crowd += [socket.create_connection(("127.0.0.1", address.port)) for _ in range(200)]
            script = early.get(f"http://{address.netloc}/assets/main.mjs", timeout=60)
            assert script.headers["Content-Type"].startswith("text/javascript")
        finally:
            room.kill()
            for each in crowd:
                each.close()
