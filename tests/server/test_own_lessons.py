import json
from pathlib import Path

import pytest

from commensura.components.dashboard import build_app
from commensura.page_state.lessons.own import lesson_text, parse_lesson
from commensura.server.store import Store
from tests.examples import CAVIAR, HAND
from tests.server.conftest import join

FIXTURE = Path(__file__).parents[1] / "fixtures" / "lesson-3.json"
WORDS = {"ask": "<b>Who</b> moves?", "choices": ["C", "D"], "right": 0, "tell": "C & only C."}


class Teacher:
    def __init__(self, client, address=""):
        self.client, self.address, self.lesson = client, address, None
        self.place = self.ask("answer", {})

    def post(self, route, **sent):
        reply = self.client.post(f"{self.address or '/'}api/{route}", **sent)
        return json.loads(reply.text)

    def ask(self, route, question):
        return self.post(route, json=question)

    def open(self, content):
        self.place = self.ask("answer", self.post("upload", data=content))

    def edit(self, **edit):
        self.place = self.ask("answer", self.here() | {"edit": edit})

    def here(self):
        return {"table": self.place["table"], "state": self.place["state"]}

    def draft(self, what, **more):
        reply = self.ask(f"lesson/{what}", self.here() | {"lesson": self.lesson} | more)
        self.lesson = reply.get("lesson", self.lesson)
        return reply

    def add(self, **words):
        self.draft("add")
        self.lesson["steps"][-1] |= WORDS | words

    def drop(self, lesson):
        return self.post(f"lesson/open?table={self.place['table']}", data=json.dumps(lesson))

    def beats(self, name):
        """Each step before and after Reveal."""
        self.place, found = self.ask("answer", {"table": f"lesson-{name}"}), []
        while not found or self.place["lesson"] != found[-1]["lesson"]:
            found.append(self.place)
            self.edit(kind="lesson", value="next")
        return found


def teacher_at(server):
    client = server.test_client()
    client.get("/")
    return Teacher(client)


def with_two_steps(teacher):
    teacher.open(CAVIAR)
    teacher.edit(kind="scaler", value="none")
    teacher.edit(kind="pin")
    teacher.add(ask="Which groups?")
    teacher.edit(kind="drag", column="caviar", value=3.0)
    teacher.add()
    return teacher


@pytest.fixture
def teacher():
    return with_two_steps(teacher_at(build_app(Store()).server))


def seen(beats):
    return [
        (each["lesson"]["ask"], each["lesson"]["right"], each["state"]["analysis"]["recipe"]["k"])
        for each in beats
    ]


def test_a_lesson_with_its_table_plays_on_another_computer_in_the_order_given(teacher):
    teacher.draft("up", at=1)
    saved = teacher.draft("save", withTable=True)
    assert (saved["format"], saved["version"]) == ("commensura-lesson", 3)
    other = teacher_at(build_app(Store()).server)
    beats = other.beats(other.drop(saved)["name"])
    assert seen(beats) == [
        (WORDS["ask"], None, 2),
        (WORDS["ask"], 0, 2),
        ("Which groups?", None, 1),
        ("Which groups?", 0, 2),
    ]
    assert [each["lesson"]["tell"] for each in beats[:2]] == ["", WORDS["tell"]]
    weights = [each["state"]["analysis"]["recipe"]["variables"][0]["weight"] for each in beats]
    assert weights == [1, 3, 1, 1]


def test_a_lesson_holds_no_table_unless_asked_and_opens_on_the_file_on_screen(teacher):
    saved = teacher.draft("save")
    assert "rows" not in saved
    assert "7.5" not in json.dumps(saved)
    other = teacher_at(build_app(Store()).server)
    assert "Open that file, then the lesson" in other.drop(saved)["error"]
    other.open(CAVIAR)
    assert len(other.beats(other.drop(saved)["name"])) == 4


def test_a_lesson_leaves_the_saved_work_on_its_file_alone(teacher):
    key, work = teacher.place["table"], teacher.place["state"]["analysis"]
    teacher.beats(teacher.draft("play")["name"])
    teacher.edit(kind="k", value=3.0)
    assert teacher.ask("answer", {"table": key})["state"]["analysis"] == work


def test_a_lesson_has_one_table(teacher):
    teacher.open(HAND)
    assert "one table" in teacher.draft("add")["error"]
    assert "Open that file first" in teacher.draft("save")["error"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda saved: saved["steps"][1].update(ask=" "), "Step 2 needs a question"),
        (lambda saved: saved["steps"][0].update(right=2), "one of its choices"),
        (lambda saved: saved["steps"][0].update(choices=["C"]), "one choice"),
        (lambda saved: saved.update(steps=[]), "no step"),
        (lambda saved: saved.update(rows="é!"), "damaged"),
        (lambda saved: saved.update(version=99), "Upgrade"),
    ],
)
def test_a_damaged_lesson_is_refused_with_its_cause(teacher, change, words):
    saved = teacher.draft("save", withTable=True)
    change(saved)
    assert words in teacher.drop(saved)["error"]


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_room_gets_a_lessons_rows_only_if_the_table_was_put_in_it(open_room, is_shared):
    address, link = open_room()
    teacher = with_two_steps(Teacher(join(open_room.store.room.presenter_link), address))
    phone, name = Teacher(join(link), address), teacher.draft("play", withTable=is_shared)["name"]
    assert teacher.ask("channel/lead", {"place": {"name": name}}) == {}
    shown = open_room.store.room.channel.shown
    assert bool(shown) == is_shared
    assert ("error" not in phone.ask("answer", {"table": f"lesson-{name}"})) == is_shared
    teacher.ask("forget", {})
    assert "error" in phone.ask("answer", {"table": f"lesson-{name}"})


def test_a_lesson_of_version_3_opens_whole():
    saved = json.loads(FIXTURE.read_bytes())
    assert json.loads(lesson_text(parse_lesson(FIXTURE.read_bytes()))) == saved
    other = teacher_at(build_app(Store()).server)
    assert [right for _, right, _ in seen(other.beats(other.drop(saved)["name"]))] == [None, 0] * 2
