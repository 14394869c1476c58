"""Who may lead a room, what reaches its participants, and how their votes are counted."""

import socket
import threading
from urllib.parse import urlsplit

import requests

from commensura.page_state.lessons.playing import words_of
from commensura.server import channel, listening, room_server
from commensura.server.scheduler import SCHEDULER
from tests.examples import source_of
from tests.server.conftest import Member

PRIVATE = "Surname,Salary,Debt\nOakeshott,91,4\nPemberton,12,70\nQuill,55,31\nRavenna,3,9\n"


def test_only_the_private_link_makes_a_presenter(room):
    wrong = Member(f"{room.link}&presenter=wrong")
    for participant in (Member(room.link), wrong):
        assert not participant.news()["isPresenter"]
        assert "Only the presenter" in participant.lead("hand")["error"]
        assert "Only the presenter" in participant.post("channel/vote-again")["error"]
    assert wrong.news()["shown"] is None
    assert Member(room.presenter_link).news()["isPresenter"]


def test_the_presenters_key_is_in_nothing_that_the_page_shows(room):
    presenter = requests.Session()
    page = presenter.get(room.presenter_link)
    layout = presenter.get(room.address + "_dash-layout").text
    assert room.key in layout
    assert room.presenter_key not in page.url + page.text + layout


def test_a_late_participant_gets_the_step_and_then_nothing_until_it_changes(room):
    presenter = Member(room.presenter_link)
    presenter.lead("hand", 1)
    late = Member(room.link)
    news = late.news()
    assert late.post("channel/step")["lesson"]["ask"] == words_of("hand", 1)[0]
    assert late.news(news["revision"]) is None
    presenter.lead("child")
    assert late.news(news["revision"])["shown"]["place"]["name"] == "child"
    assert presenter.news()["joined"] == 1


def test_each_browser_has_one_vote_which_it_can_change_until_reveal(room):
    presenter, ann, bob = Member(room.presenter_link), Member(room.link), Member(room.link)
    presenter.lead("hand")
    for voter, choice in ((ann, 0), (ann, 1), (ann, 1), (bob, 2)):
        assert voter.vote(choice)["questions"]["vote"]["own"] == choice
    assert (presenter.question["answered"], presenter.question["own"]) == (2, None)
    before = ann.post("channel/step")["lesson"]
    assert (ann.question["result"], before["tell"], before["right"]) == (None, "", None)
    presenter.lead("hand", revealed=True)
    assert "closed" in ann.vote(0)["error"]
    assert ann.question["result"] == {"counts": [0, 1, 1]}


def test_going_back_and_forth_loses_no_votes_and_reopens_no_question(room):
    presenter, ann = Member(room.presenter_link), Member(room.link)
    presenter.lead("hand", 1)
    ann.vote(1)
    presenter.lead("hand", 0, revealed=True)
    presenter.lead(None)
    presenter.lead("hand", 1)
    assert (ann.question["own"], ann.question["isOpen"]) == (1, True)
    presenter.lead("hand", 1, revealed=True)
    presenter.lead("hand", 1)
    assert (ann.question["isOpen"], ann.question["result"]) == (False, None)
    presenter.lead("hand", 1, revealed=True)
    assert ann.question["result"] == {"counts": [0, 1, 0]}
    presenter.lead("hand", 1)
    presenter.post("channel/vote-again")
    assert (ann.question["own"], ann.question["isOpen"]) == (None, True)


def test_a_rehearsal_closes_nothing(room):
    presenter = Member(room.presenter_link)
    presenter.lead("hand", revealed=True)
    presenter.lead("hand")
    assert Member(room.link).vote(0)["questions"]["vote"]["answered"] == 1


def test_what_is_no_choice_is_no_vote(room, monkeypatch):
    presenter, ann = Member(room.presenter_link), Member(room.link)
    presenter.lead("hand")
    for sent in (-1, 3, True, 1.5, "1", None, [0], "x" * 20_000):
        assert "error" in ann.vote(sent)
    assert "error" in ann.post("channel/answer", key="another", value=0)
    ann.session.cookies.pop("commensura")
    assert "Allow cookies" in ann.vote(0)["error"]
    assert "no such lesson" in presenter.lead("hand", 99)["error"]
    assert presenter.question["answered"] == 0
    monkeypatch.setattr(channel, "MOST_PARTICIPANTS", 2)
    assert ["error" in Member(room.link).vote(0) for _ in range(3)] == [False, False, True]
    assert presenter.news()["joined"] == 2


def test_nothing_of_the_presenters_file_reaches_a_participant(open_room):
    open_room(source_of(PRIVATE))
    store = open_room.store
    presenter, ann = Member(store.room.presenter_link), Member(store.room.link)
    own = presenter.post("answer", table=store.opening_key)
    assert "Salary" in str(own)
    assert "error" in presenter.post("channel/lead", place=None, table=store.opening_key)
    presenter.lead("hand", revealed=True)
    presenter.lead(None)
    heard = [ann.news(), ann.post("channel/step"), ann.post("answer"), ann.handout()]
    assert heard[0]["shown"] is None
    for secret in ("Salary", "Oakeshott", store.opening_key):
        assert secret not in str(heard)


def test_steps_and_votes_get_through_while_every_other_thread_is_held(open_room, monkeypatch):
    monkeypatch.setattr(listening, "ROOM_THREADS", 2)
    _, link = open_room()
    presenter, ann = Member(open_room.store.room.presenter_link), Member(link)
    held, release = threading.Semaphore(0), threading.Event()

    def hold():
        held.release()
        release.wait()
        return turn()

    turn = SCHEDULER.foreground
    monkeypatch.setattr(SCHEDULER, "foreground", hold)
    drags = [threading.Thread(target=Member(link).post, args=["answer"]) for _ in range(2)]
    try:
        for drag in drags:
            drag.start()
            assert held.acquire(timeout=30)
        presenter.lead("hand")
        assert ann.vote(1)["questions"]["vote"]["answered"] == 1
        assert ann.post("channel/step")["lesson"]["name"] == "hand"
    finally:
        release.set()
    for drag in drags:
        drag.join()


def test_idle_connections_make_way_at_once_when_the_room_is_full(open_room, monkeypatch):
    monkeypatch.setattr(listening, "most_connections", lambda: 12)
    monkeypatch.setattr(listening, "IDLE_SECONDS", 600)
    monkeypatch.setattr(room_server, "IDLE_SECONDS_WHEN_FULL", 0.5)
    address, link = open_room()
    idle = [socket.create_connection(("127.0.0.1", urlsplit(address).port)) for _ in range(12)]
    assert requests.get(link, timeout=30).status_code == 200
    for each in idle:
        each.close()
