"""Phones in a room on loopback. They make the page's requests, and draw nothing."""

import json
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from http.client import HTTPConnection
from time import perf_counter, sleep
from typing import Any
from urllib.parse import urlsplit

# As in assets/core/room.mjs.
POLL_SECONDS = 0.5
# The shortest time between two of one hand's drags.
DRAG_SECONDS = 0.05
PATIENCE_SECONDS = 60


class Participant:
    def __init__(self, link: str) -> None:
        address = urlsplit(link.strip())
        self._connection = HTTPConnection("127.0.0.1", address.port, timeout=120)
        self._cookies: list[str] = []
        self._send("GET", f"/?{address.query}")
        self._send("GET", "/")

    def post(self, path: str, body: object, **headers: str) -> Any:
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        return json.loads(self._send("POST", path, content, **headers) or "null")

    def on_another_connection(self) -> "Participant":
        """The same browser, which can wait for two things at once."""
        twin = copy(self)
        twin._connection = HTTPConnection("127.0.0.1", self._connection.port, timeout=120)
        return twin

    def _send(self, method: str, path: str, body: bytes | None = None, **headers: str) -> bytes:
        headers |= {"Content-Type": "application/json", "Cookie": "; ".join(self._cookies)}
        try:
            self._connection.request(method, path, body, headers)
            reply = self._connection.getresponse()
        except ConnectionError:
            # The server closes an idle connection, and a browser then opens another.
            self._connection.close()
            self._connection.request(method, path, body, headers)
            reply = self._connection.getresponse()
        self._cookies += [each.split(";")[0] for each in reply.headers.get_all("Set-Cookie", [])]
        return reply.read()


class Phone:
    """Follows the presenter. It votes on each question, and then changes its vote."""

    def __init__(self, link: str, number: int) -> None:
        self.number, self._browser = number, Participant(link)
        self.step: Any = None  # the answer that it shows
        self.arrived = 0.0
        self.voted_on = ""
        self.drags = 0

    def shows(self, place: dict[str, Any]) -> bool:
        return bool(self.step) and place.items() <= self.step["state"]["lesson"].items()

    def follow(self, ending: threading.Event) -> None:
        seen = 0
        while not ending.wait(POLL_SECONDS):
            if not (news := self._browser.post(f"/api/channel/news?seen={seen}", {})):
                continue
            seen, vote = news["revision"], news["questions"].get("vote")
            if news["shown"] and not self.shows(news["shown"]["place"]):
                step = self._browser.post("/api/channel/step", {})
                self.arrived, self.step = perf_counter(), step
            if vote and vote["isOpen"]:
                for choice in (self.number + 1, self.number):
                    sent = {"key": vote["key"], "value": choice % 2}
                    assert "error" not in self._browser.post("/api/channel/answer", sent)
                self.voted_on = vote["key"]

    def drag(self, ending: threading.Event) -> None:
        hand = self._browser.on_another_connection()
        while not ending.wait(DRAG_SECONDS):
            if not (step := self.step):
                continue
            column = step["state"]["analysis"]["recipe"]["variables"][0]["column"]
            # No weight comes twice, so no answer comes from a cache.
            weight = 1 + self.number / 100 + self.drags / 1e6
            asked = {
                "table": step["table"],
                "state": step["state"],
                "edit": {"kind": "drag", "column": column, "value": weight},
                "held": list(step["stage"]["arrays"]),
            }
            assert "state" in hand.post("/api/answer", asked)
            self.drags += 1


@dataclass(frozen=True)
class Crowd:
    presenter: Participant
    phones: list[Phone]

    def show(self, name: str, step: int, revealed: bool) -> float:
        """The seconds until the last phone has the step. It returns once all have voted."""
        place, start = {"name": name, "step": step, "revealed": revealed}, perf_counter()
        assert self.presenter.post("/api/channel/lead", {"place": place}) == {}
        self._wait_for(lambda phone: phone.shows(place))
        if (vote := self.vote()) and vote["isOpen"]:
            self._wait_for(lambda phone: phone.voted_on == vote["key"])
        return max(phone.arrived for phone in self.phones) - start

    def vote(self) -> Any:
        return self.presenter.post("/api/channel/news", {})["questions"].get("vote")

    def _wait_for(self, condition: Callable[[Phone], bool]) -> None:
        deadline = perf_counter() + PATIENCE_SECONDS
        while not all(map(condition, self.phones)):
            assert perf_counter() < deadline, "Some phones were left behind."
            sleep(0.02)


@contextmanager
def crowd_of(link: str, presenter_link: str, phones: int, dragging: int) -> Iterator[Crowd]:
    crowd = Crowd(Participant(presenter_link), [Phone(link, number) for number in range(phones)])
    ending = threading.Event()
    with ThreadPoolExecutor(phones + dragging) as pool:
        running = [pool.submit(phone.drag, ending) for phone in crowd.phones[:dragging]]
        for phone in crowd.phones:
            running.append(pool.submit(phone.follow, ending))
            # Real phones do not ask at the same instant.
            sleep(POLL_SECONDS / phones)
        try:
            yield crowd
        finally:
            ending.set()
            for each in running:
                each.result()
