"""The room sets the weights: who may lead it, and what a participant's browser is sent."""

from base64 import b64decode

import numpy as np
import pandas as pd
import pytest

from commensura.components.dashboard import build_app
from commensura.server.room import Room
from commensura.server.store import Store
from tests.examples import source_of


class Meeting:
    def __init__(self, customers=None, people=3):
        self.room = Room("http://localhost/")
        self.store = Store(None if customers is None else source_of(customers))
        self.store.share(self.room)
        server = build_app(self.store, self.room).server
        self.host, *self.phones = (server.test_client() for _ in range(people + 1))
        self.host.get(self.room.presenter_link, follow_redirects=True)
        for phone in self.phones:
            phone.get(self.room.link, follow_redirects=True)
        self.open("sample" if customers is None else self.store.opening_key)

    def open(self, table):
        state = self.host.post("/api/answer", json={"table": table}).json["state"]
        self.place = {"table": table, "state": state}

    def lead(self, route, **asked):
        return self.host.post(f"/api/opinions/{route}", json=self.place | asked).json

    @property
    def key(self):
        return self.room.channel.question("rates").key

    def answer(self, at, value):
        return self.phones[at].post("/api/channel/answer", json={"key": self.key, "value": value})

    def news(self):
        return self.phones[0].post("/api/channel/news")

    def reveal(self):
        while "progress" in (reply := self.lead("reveal")):
            pass
        return reply

    def printed(self):
        return self.room.channel.question("rates").printed(self.room.channel.answers(self.key))


def customers_of(seed):
    luck = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "Income (£)": luck.normal(5e4, 1e4, 60 + seed).round() * 100**seed,
            "Children": luck.integers(4 + seed, size=60 + seed),
            "<b>Town</b>": luck.choice([f"Secret {seed}{end}" for end in "abc"], 60 + seed),
        }
    )


def test_answers_count_once_until_the_reveal_and_become_the_range():
    meeting = Meeting()
    meeting.lead("ask", way="rate", sliders=["Children"])
    assert meeting.reveal()["error"] == "Nobody has answered yet."
    for at, value in [(0, "1"), (0, "£3,000"), (1, "9k"), (2, 27_000)]:
        assert "error" not in meeting.answer(at, value).json
    assert "above zero" in meeting.answer(0, "0").json["error"]
    assert "27000" not in meeting.news().text and "not revealed" in meeting.printed()
    headline = "To this room, 1 child is worth £3,000 to £27,000 of Income"
    assert meeting.reveal()["found"]["headline"] == headline
    assert headline in meeting.news().json["questions"]["rates"]["result"]["words"]
    assert headline in meeting.printed()
    assert "closed" in meeting.answer(0, 5).json["error"]

    meeting.place["state"]["analysis"]["title"] = "Typed since the question"
    analysis = meeting.lead("take", what="ranges")["place"]["state"]["analysis"]
    assert (analysis["latitude"]["factor"], analysis["latitude"]["factors"]) == (
        1,
        [["Children", 3]],
    )
    assert analysis["title"] == "Typed since the question"


@pytest.mark.parametrize("route", ["offer", "ask", "reveal", "take", "end"])
def test_a_participant_cannot_lead(route):
    meeting = Meeting(people=1)
    meeting.lead("ask", way="rate", sliders=["Children"])
    meeting.answer(0, 5)
    refused = meeting.phones[0].post(f"/api/opinions/{route}", json=meeting.place).json
    assert refused["error"] == "Only the presenter can lead the room."
    assert meeting.news().json["questions"]["rates"]["isOpen"]


@pytest.mark.parametrize(
    ("asked", "answers"),
    [
        ({"way": "rate", "sliders": ["Children"]}, [1e-9, 1e12, "9k"]),
        ({"way": "rate", "sliders": ["<b>Town</b>"]}, [5, 0, 1e11]),
        ({"way": "sliders", "sliders": ["Children", "<b>Town</b>"]}, [[1, 2], [1], [0.1, 10]]),
    ],
)
def test_phones_get_the_same_bytes_whatever_a_private_file_holds(asked, answers):
    def received(seed):
        meeting = Meeting(customers_of(seed))
        variables = meeting.place["state"]["analysis"]["recipe"]["variables"]
        variables.append({"column": "<b>Town</b>", "on": True})
        assert "error" not in meeting.lead("ask", **asked)
        replies = [meeting.news(), *(meeting.answer(*each) for each in enumerate(answers))]
        assert "found" in meeting.reveal() and "<b>" not in meeting.printed()
        return "".join(each.text for each in (*replies, meeting.news())).replace(meeting.key, "")

    first = received(0)
    assert first == received(1) and "Secret" not in first and '"question"' in first


def test_a_private_files_customers_are_never_compared():
    meeting = Meeting(customers_of(0), people=1)
    assert meeting.lead("offer")["isPrivate"]
    assert "would show rows" in meeting.lead("ask", way="likeness")["error"]
    assert meeting.news().json["questions"] == {}


def test_only_the_presenters_handout_has_the_reveal():
    meeting = Meeting(customers_of(0), people=1)
    meeting.lead("ask", way="rate", sliders=["Children"])
    meeting.answer(0, 5)
    headline = meeting.reveal()["found"]["headline"]
    assert headline in meeting.host.post("/api/handout", json={}).text
    assert headline not in meeting.phones[0].post("/api/handout", json={}).text


@pytest.mark.parametrize("rates", [[1], [9e5, 1e6, 1e-9], [1e-9, 1e11]])
def test_the_marks_of_any_spread_have_room_for_their_words(rates):
    meeting = Meeting()
    meeting.lead("ask", way="rate", sliders=["Children"])
    for each in enumerate(rates):
        meeting.answer(*each)
    (spread,) = meeting.reveal()["found"]["spreads"]
    assert all(0.17 < mark["at"] < 0.83 for mark in spread["marks"])
    assert len(spread["dots"]) == len(rates) and 2 <= len(spread["ticks"]) <= 8


def test_a_lessons_points_carry_their_own_names_and_disputes():
    meeting = Meeting(people=2)
    meeting.open("lesson-child")
    meeting.lead("ask", way="rate", sliders=["Children"])
    meeting.answer(0, 2_000)
    meeting.answer(1, 40_000)
    agreed = meeting.reveal()["found"]["agreed"]
    picture, names = agreed["picture"], np.array(agreed["picture"]["names"])
    children, income = (np.frombuffer(b64decode(picture[axis]), "<f4") for axis in ("xs", "ys"))
    assert names[[children.argmin(), children.argmax(), income.argmax()]].tolist() == list("CDB")
    assert set(names[np.frombuffer(b64decode(picture["fringe"]), bool)]) == {"B", "D"}
    assert agreed["title"] == "All agree on A and C"


def test_a_file_that_was_removed_is_not_revealed():
    meeting = Meeting(customers_of(0), people=1)
    meeting.lead("ask", way="rate", sliders=["Children"])
    meeting.answer(0, 5)
    meeting.host.post("/api/forget", json={"table": meeting.place["table"]})
    assert meeting.reveal()["gone"]
