"""A hundred phones at once, on a server in its own process."""

import re
import sys
from pathlib import Path

import pytest

from benchmarks.crowd import crowd_of
from benchmarks.page import started

PHONES = 100
STEPS = [(name, step) for name in ("child", "galaxy") for step in range(3)]
MOST_GROWTH_KB = 150_000


def usage(process, name):
    return int(re.search(rf"{name}:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It reads the server's memory from /proc.")
def test_a_hundred_phones_follow_vote_and_drag():
    """More are dragging than the server has threads, and steps and votes still get through."""
    with started("app.py", "--room", "--host", "127.0.0.1", "--no-browser") as (app, link):
        private_link = next(line for line in app.stdout if line.startswith("http"))
        with crowd_of(link, private_link, PHONES, dragging=PHONES) as crowd:
            for revealed in (False, True):
                crowd.show("hand", 0, revealed)
            memory, threads = usage(app, "VmRSS"), usage(app, "Threads")
            for name, step in STEPS:
                for revealed in (False, True):
                    crowd.show(name, step, revealed)
                counts = crowd.vote()["result"]["counts"]
                assert (counts[:2], sum(counts)) == ([PHONES // 2] * 2, PHONES)
            assert usage(app, "VmHWM") - memory < MOST_GROWTH_KB
            assert usage(app, "Threads") <= threads
        assert all(phone.drags for phone in crowd.phones)
