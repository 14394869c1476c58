"""Nobody in a room can take the cores or the memory from the others."""

import gc
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.results.space import Space
from commensura.server import uploads
from commensura.server.uploads import IN_A_ROOM, Uploads
from tests.examples import CAVIAR, blobs, bytes_of, source_of
from tests.server.conftest import join

PEOPLE, MOST_SECONDS = 30, 240


@pytest.mark.slow
def test_in_a_room_of_thirty_people_dragging_everyones_cards_arrive(open_room):
    address, link = open_room()
    join(link).post(address + "api/answer", json={})
    wanted = [["card", "portraits"], ["strip", "a"]]
    served, ready, deadline = set(), threading.Barrier(PEOPLE), time.monotonic() + MOST_SECONDS

    def take_part(number):
        person = join(link)
        table = person.post(address + "api/upload", bytes_of(blobs(150, seed=number))).json()
        place = table | {"state": person.post(address + "api/answer", json=table).json()["state"]}
        ready.wait(MOST_SECONDS)
        drags = 0
        while len(served) < PEOPLE and time.monotonic() < deadline:
            drags += 1
            edit = {"kind": "drag", "column": "a", "value": 1 + drags / 1000}
            assert (
                "state" in person.post(address + "api/answer", json=place | {"edit": edit}).json()
            )
            if number not in served:
                parts = person.post(address + "api/work", json=place | {"wanted": wanted}).json()
                if all(part.get("drawn") for part in parts["parts"]):
                    served.add(number)

    with ThreadPoolExecutor(PEOPLE) as pool:
        list(pool.map(take_part, range(PEOPLE)))
    assert len(served) == PEOPLE


def test_a_job_advances_even_if_each_request_may_take_only_one_step(open_room, monkeypatch):
    monkeypatch.setattr(
        "commensura.server.scheduler.Scheduler.take_steps", lambda self, step: step()
    )
    address, link = open_room()
    person = join(link)
    state = person.post(address + "api/answer", json={}).json()["state"]
    column = state["analysis"]["recipe"]["variables"][0]["column"]
    question = {"table": "sample", "state": state, "wanted": [["strip", column]]}
    replies = (person.post(address + "api/work", json=question).json() for _ in range(50))
    assert any("drawn" in reply["parts"][0] for reply in replies)


def test_the_quota_bounds_what_changes_of_scaler_leave_in_memory(open_room, monkeypatch):
    monkeypatch.setattr(uploads, "TRIM_EVERY_SECONDS", 0)
    address, link = open_room()
    caches = 10_000_000
    open_room.store.uploads.quota = replace(IN_A_ROOM, caches=caches)
    frame = blobs(1000).assign(town=[f"town {each % 199}" for each in range(1000)])
    edits = [{"kind": "on", "column": "town", "value": True}]
    edits += [{"kind": "scaler", "value": scaler} for scaler in ("range", "mad", "iqr")]
    seen = []
    for person in [join(link) for _ in range(4)]:
        place = person.post(address + "api/upload", bytes_of(frame)).json()
        for edit in edits:
            answer = person.post(address + "api/answer", json=place | {"edit": edit}).json()
            place["state"] = answer["state"]
        seen.append((person, place, answer["segments"]))
    gc.collect()
    spaces = [each for each in gc.get_objects() if type(each) is Space and "town" in each.scales]
    assert 0 < np.sum([each.coordinates.nbytes for each in spaces]) <= caches
    person, place, segments = seen[0]
    assert person.post(address + "api/answer", json=place).json()["segments"] == segments


@pytest.fixture
def space_for():
    size = source_of(CAVIAR).bytes_held
    return lambda files, each: Uploads(
        replace(IN_A_ROOM, files=files * size, files_a_browser=each * size)
    )


def test_one_person_cannot_fill_the_room(space_for):
    room = space_for(files=4, each=2)
    keys = [room.add("keen", source_of(CAVIAR)) for _ in range(4)]
    assert [bool(room.get("keen", key)) for key in keys] == [False, False, True, True]
    assert all(room.add(other, source_of(CAVIAR)) for other in ("second", "third"))
    with pytest.raises(InputError, match="Your share"):
        room.add("keen", source_of(blobs(500)))
    assert all(room.get("keen", key) for key in keys[2:])


def test_a_full_room_refuses_a_file_and_drops_only_what_is_idle(space_for, monkeypatch):
    room = space_for(files=1, each=1)
    key = room.add("first", source_of(CAVIAR))
    with pytest.raises(InputError, match="no memory left"):
        room.add("second", source_of(CAVIAR))
    assert room.get("first", key)
    monkeypatch.setattr(uploads, "IN_USE_SECONDS", 0)
    assert room.add("second", source_of(CAVIAR))
    assert not room.get("first", key)
