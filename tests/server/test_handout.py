import re
from dataclasses import replace

import numpy as np
import pytest
from lxml import html

from commensura.components.dashboard import build_app
from commensura.page_state.lessons.catalogue import LESSONS
from commensura.page_state.lessons.choices import Choices
from commensura.page_state.lessons.playing import words_of
from commensura.server.channel import RoomQuestion
from commensura.server.store import Store
from tests.server.conftest import Member, join
from tests.server.test_own_lessons import Teacher, with_two_steps

MARKUP = '<img src="x" onerror="alert(1)"> & {{ 7 * 7 }}'


@pytest.fixture(scope="module")
def alone():
    client = build_app(Store()).server.test_client()
    return lambda *steps: client.post("/api/handout", json={"steps": steps}).text


def test_it_has_the_revealed_steps_in_order_with_the_rooms_tallies(room):
    presenter, voters = Member(room.presenter_link), [Member(room.link) for _ in range(3)]
    presenter.lead("hand", 1)
    for voter, choice in zip(voters, (1, 1, 2), strict=True):
        voter.vote(choice)
    for step in (1, 0):
        presenter.lead("hand", step, revealed=True)
    presenter.lead("hand", 2)
    voters[0].vote(0)
    for reader in (presenter, voters[0]):
        page = html.fromstring(reader.handout())
        assert page.xpath("//h3/text()") == [f"{n + 1}. {words_of('hand', n)[0]}" for n in (0, 1)]
        assert page.xpath("//*[@class='answer']/text()") == [words_of("hand", n)[1] for n in (0, 1)]
        assert page.xpath("//*[@class='tally']//td[1]/text()") == ["0", "2", "1"]


def test_other_questions_print_their_results_for_the_presenter_alone(room):
    presenter, ann = Member(room.presenter_link), Member(room.link)
    room.channel.ask(RoomQuestion("age", "a", {}, int, lambda ages: f"<p>Oldest: {max(ages)}</p>"))
    assert "nothing for a handout" in presenter.handout()
    ann.post("channel/answer", key="a", value=41)
    assert "<p>Oldest: 41</p>" in presenter.handout()
    assert "Oldest" not in ann.handout()


def test_without_a_room_it_has_the_tabs_own_steps_and_needs_no_other_file(alone):
    page = html.fromstring(alone(["child", 0], ["gone", 0], ["child", 99], ["wine", 1]))
    assert page.xpath("//h2/text()") == [LESSONS[name].title for name in ("child", "wine")]
    assert page.xpath("//li") and not page.xpath("//*[@class='tally']")
    assert not page.xpath("//script | //link | //@src | //@href")
    assert "nothing for a handout" in alone()


def test_its_pictures_keep_equal_aspect(alone):
    """In Hand's example, a point is 2 from its neighbour across and 20 from the one below."""
    paths = html.fromstring(alone(["hand", 0])).xpath("//path[contains(@class, 'dots')]/@d")
    points = np.array(re.findall(r"M([\d.]+) ([\d.]+)", "".join(paths)), dtype=float)
    across, up = np.ptp(points, axis=0)
    assert (len(points), up / across) == (4, pytest.approx(10, rel=0.02))


def test_a_teachers_words_stay_text(alone, monkeypatch):
    hand = LESSONS["hand"]
    step = replace(hand.steps[0], ask=MARKUP, tell=MARKUP, choices=Choices((MARKUP, "No"), 0))
    monkeypatch.setitem(LESSONS, "markup", replace(hand, title=MARKUP, steps=(step,)))
    page = html.fromstring(alone(["markup", 0]))
    assert (page.xpath("//img"), page.text_content().count(MARKUP)) == ([], 4)


def test_a_private_lessons_steps_are_in_its_teachers_handout_alone(room):
    teacher = with_two_steps(Teacher(join(room.presenter_link), room.address))
    wanted = {"steps": [[teacher.draft("play", withTable=False)["name"], 0]]}
    Member(room.presenter_link).lead("hand", revealed=True)
    handouts = [
        html.fromstring(reader.post(room.address + "api/handout", json=wanted).text)
        for reader in (teacher.client, join(room.link))
    ]
    assert [len(page.xpath("//h2")) for page in handouts] == [2, 1]


def test_a_kept_drawing_is_not_served_to_someone_who_may_not_see_its_table(room):
    teacher = with_two_steps(Teacher(join(room.link), room.address))
    wanted = {"steps": [[teacher.draft("play", withTable=False)["name"], 0]]}
    route = room.address + "api/handout"
    assert "<svg" in teacher.client.post(route, json=wanted).text
    assert "nothing for a handout" in join(room.link).post(route, json=wanted).text
