import threading

import pytest

from commensura.server import scheduler as scheduling
from commensura.server.scheduler import Scheduler


@pytest.fixture
def unhurried(monkeypatch):
    """So that a slow computer runs out of no allowance."""
    for name in ("SLICE_SECONDS", "PATIENCE_SECONDS", "OVERRUN_SECONDS"):
        monkeypatch.setattr(scheduling, name, 60)


def test_background_work_stops_as_soon_as_an_answer_is_asked_for(unhurried):
    turns, steps = Scheduler(), []
    answering = turns.foreground()

    def step():
        steps.append(len(steps))
        if len(steps) == 3:
            answering.__enter__()
        return True

    turns.take_steps(step)
    assert steps == [0, 1, 2]


def test_background_work_waits_for_an_answer_in_flight(unhurried):
    turns, order = Scheduler(), []
    with turns.foreground():
        worker = threading.Thread(target=turns.take_steps, args=[lambda: order.append("work")])
        worker.start()
        worker.join(0.1)
        order.append("answer")
    worker.join()
    assert order == ["answer", "work"]


def test_a_step_that_never_ends_holds_nobody_else_up():
    turns, started, over, done = (
        Scheduler(),
        threading.Event(),
        threading.Event(),
        threading.Event(),
    )

    def endless():
        started.set()
        over.wait()

    threading.Thread(target=turns.take_steps, args=[endless], daemon=True).start()
    started.wait()
    threading.Thread(target=turns.take_steps, args=[done.set], daemon=True).start()
    assert done.wait(20)
    over.set()


def test_answers_that_never_end_hold_up_neither_answers_nor_work():
    turns, done = Scheduler(), threading.Event()

    def another_person():
        with turns.foreground():
            pass
        turns.take_steps(done.set)

    with turns.foreground(), turns.foreground():
        threading.Thread(target=another_person, daemon=True).start()
        assert done.wait(20)
