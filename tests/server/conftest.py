import threading

import pytest
import requests

from commensura.components.dashboard import build_app
from commensura.server import listening
from commensura.server.store import Store


@pytest.fixture
def open_room():
    """Starts a room on loopback. Returns its address there, and its link."""

    def open_room(opening=None, **options):
        open_room.store = Store(opening)
        server, link = listening.listen(
            build_app, open_room.store, "127.0.0.1", **{"room": True} | options
        )
        threading.Thread(target=server.run, daemon=True).start()
        return f"http://127.0.0.1:{server.getsockname()[1]}/", link

    return open_room


def join(link):
    participant = requests.Session()
    assert "key=" not in participant.get(link).url
    return participant
