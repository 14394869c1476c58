"""What a room is doing: the step on show, the questions put to it, and its anonymous answers."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from commensura.clustering.base.errors import InputError
from commensura.page_state.state import LessonPlace

Json = dict[str, Any]

MOST_PARTICIPANTS = 1000
# Past this, the question that was put longest ago is forgotten.
MOST_QUESTIONS = 300
MOST_STEPS = 300
# A phone in a pocket is silent, and its owner is still in the room.
PRESENT_SECONDS = 15 * 60
CLOSED = "That question has closed, so your answer was not counted."


@dataclass(frozen=True)
class RoomQuestion:
    kind: str  # one question of each kind is up at a time
    key: str  # a question that is put again under the same key keeps its answers
    public: Json  # sent to every participant
    # Takes what a browser sent, and returns the small JSON value to keep or raises InputError.
    checked: Callable[[Any], Any]
    # Takes the answers, and returns HTML for the presenter's handout, with all text escaped.
    printed: Callable[[list[Any]], str] | None = None


@dataclass(frozen=True)
class ShownStep:
    table: str
    place: LessonPlace
    answer: bytes = b""  # what a page needs to draw it, worked out once for the whole room


@dataclass
class _Ballot:
    question: RoomQuestion
    answers: dict[str, Any] = field(default_factory=dict)  # by browser
    is_open: bool = True
    result: Json | None = None


class Channel:
    """No method waits, and none tells one browser what another answered."""

    def __init__(self) -> None:
        self.revision = 1  # rises whenever participants have something new to draw
        self.shown: ShownStep | None = None
        self._ballots: OrderedDict[str, _Ballot] = OrderedDict()
        self._up: dict[str, _Ballot] = {}  # by kind
        self._revealed: dict[tuple[str, int], None] = {}
        self._last_heard: OrderedDict[str, float] = OrderedDict()
        # Hold it around several changes that participants must see as one.
        self.lock = threading.RLock()

    def show(self, step: ShownStep | None) -> None:
        with self.lock:
            self.shown = step
            if step and step.place.revealed:
                self._revealed[step.place.name, step.place.step] = None
            if len(self._revealed) > MOST_STEPS:
                del self._revealed[next(iter(self._revealed))]
            self.revision += 1

    def revealed_steps(self) -> list[tuple[str, int]]:
        """Each as its lesson's name and its place there, in the order first shown."""
        with self.lock:
            return list(self._revealed)

    def ask(self, question: RoomQuestion) -> None:
        """Puts a question up. One that was closed stays closed, unless nobody had answered."""
        with self.lock:
            ballot = self._ballots.pop(question.key, None)
            if not (ballot and ballot.answers):
                ballot = _Ballot(question)
            ballot.question = question
            self._ballots[question.key] = self._up[question.kind] = ballot
            if len(self._ballots) > MOST_QUESTIONS:
                self._ballots.popitem(last=False)
            self.revision += 1

    def close(self, kind: str) -> list[Any]:
        """Takes no more answers to the question that is up, and returns those it has."""
        with self.lock:
            if not (ballot := self._up.get(kind)):
                return []
            ballot.is_open = False
            self.revision += 1
            return list(ballot.answers.values())

    def publish(self, kind: str, result: Json | None) -> None:
        """Every participant gets `result` with the question that is up."""
        with self.lock:
            if ballot := self._up.get(kind):
                ballot.result = result
                self.revision += 1

    def start_again(self, kind: str) -> None:
        """Opens the question that is up, with no answers."""
        with self.lock:
            if ballot := self._up.get(kind):
                ballot.answers.clear()
                self.ask(ballot.question)

    def withdraw(self, kind: str) -> None:
        """Takes the question down. Its answers are kept."""
        with self.lock:
            self._up.pop(kind, None)
            self.revision += 1

    def question(self, kind: str) -> RoomQuestion | None:
        ballot = self._up.get(kind)
        return ballot.question if ballot else None

    def questions(self) -> list[RoomQuestion]:
        """All that have been put, the latest last."""
        with self.lock:
            return [ballot.question for ballot in self._ballots.values()]

    def answers(self, key: str) -> list[Any]:
        with self.lock:
            ballot = self._ballots.get(key)
            return list(ballot.answers.values()) if ballot else []

    def answer(self, browser: str, key: str, sent: Any) -> None:
        """Replaces this browser's earlier answer.

        One that was on its way as the question was taken down still counts, unless it had closed.
        """
        if not (ballot := self._ballots.get(key)):
            raise InputError(CLOSED)
        value = ballot.question.checked(sent)
        with self.lock:
            if not (ballot := self._ballots.get(key)) or not ballot.is_open:
                raise InputError(CLOSED)
            if browser not in ballot.answers and len(ballot.answers) >= MOST_PARTICIPANTS:
                raise InputError(f"A question takes {MOST_PARTICIPANTS:,} answers at most.")
            ballot.answers[browser] = value

    def hear_from(self, browser: str) -> None:
        with self.lock:
            self._last_heard[browser] = monotonic()
            self._last_heard.move_to_end(browser)
            if len(self._last_heard) > MOST_PARTICIPANTS:
                self._last_heard.popitem(last=False)

    def news(self, browser: str) -> Json:
        """As RoomNews in assets/core/room.d.ts."""
        with self.lock:
            shown, since = self.shown, monotonic() - PRESENT_SECONDS
            return {
                "revision": self.revision,
                "joined": sum(at > since for at in self._last_heard.values()),
                "shown": shown and {"table": shown.table, "place": shown.place.model_dump()},
                "questions": {
                    kind: {
                        "key": ballot.question.key,
                        "public": ballot.question.public,
                        "isOpen": ballot.is_open,
                        "answered": len(ballot.answers),
                        "own": ballot.answers.get(browser),
                        "result": ballot.result,
                    }
                    for kind, ballot in self._up.items()
                },
            }
