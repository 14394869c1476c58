import threading

from server.turns import Turns


def test_background_work_stops_as_soon_as_an_answer_is_asked_for():
    turns, steps = Turns(), []
    answering = turns.foreground()

    def step():
        steps.append(len(steps))
        if len(steps) == 3:
            answering.__enter__()
        return True

    turns.take_steps(step)
    assert steps == [0, 1, 2]


def test_background_work_waits_for_an_answer_in_flight():
    turns, order = Turns(), []
    with turns.foreground():
        worker = threading.Thread(target=turns.take_steps, args=[lambda: order.append("work")])
        worker.start()
        worker.join(0.1)
        order.append("answer")
    worker.join()
    assert order == ["answer", "work"]
