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


@pytest.fixture
def room(open_room):
    open_room()
    return open_room.store.room


class Member:
    """One browser in a room."""

    def __init__(self, link):
        self.session, self._api = join(link), link.partition("?")[0] + "api/"

    def post(self, route, **body):
        reply = self.session.post(self._api + route, json=body, timeout=60)
        return None if reply.status_code == 204 else reply.json()

    def news(self, seen=0):
        return self.post(f"channel/news?seen={seen}")

    @property
    def question(self):
        return self.news()["questions"]["vote"]

    def lead(self, name, step=0, revealed=False):
        return self.post(
            "channel/lead", place=name and {"name": name, "step": step, "revealed": revealed}
        )

    def vote(self, choice):
        return self.post("channel/answer", key=self.question["key"], value=choice)

    def handout(self):
        return self.session.post(self._api + "handout", json={}).text
