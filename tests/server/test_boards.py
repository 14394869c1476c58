"""commensura.explore: who gets in, who may frame it, and what comes back."""

import gc
import json
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from queue import Queue
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest
import requests

import commensura
from commensura.components import notebook
from commensura.components.notebook import board as board_module
from commensura.components.notebook import jupyter
from commensura.server import accounts

FRAME = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 2)), columns=["bread", "caviar"])
HEAVY_BREAD = {"kind": "weight", "column": "bread", "value": "5"}


@pytest.fixture
def explore(monkeypatch):
    boards, links = [], Queue()
    monkeypatch.setattr(webbrowser, "open", lambda link: links.put(link) or True)

    def explore(frame=FRAME, **options):
        boards.append(commensura.explore(frame, **options))
        return boards[-1]

    explore.links = links
    yield explore
    for board in boards:
        board.close()


@pytest.fixture
def kernel(monkeypatch, tmp_path):
    """Stands in for a kernel that the Jupyter server on port 8899 started, beside another."""
    for pid, port in ((41, 8899), (42, 8900)):
        description = {"pid": pid, "url": f"http://localhost:{port}/"}
        (tmp_path / f"jpserver-{pid}.json").write_text(json.dumps(description))
    monkeypatch.setenv("JPY_PARENT_PID", "41")
    kernel = SimpleNamespace(run=jupyter.CellRun("a", "1", ()), outputs=[])

    def display(output, **options):
        kernel.outputs.append(output)
        return SimpleNamespace(update=lambda new, raw: (output.clear(), output.update(new)))

    paths = SimpleNamespace(jupyter_runtime_dir=lambda: tmp_path)
    monkeypatch.setitem(sys.modules, "jupyter_core.paths", paths)
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(display=display))
    for module in (notebook, board_module):
        monkeypatch.setattr(module, "current_run", lambda: kernel.run)
    return kernel


def answer(board, **question):
    return requests.post(requests.get(board.url).url + "api/answer", json=question).json()


def framers(board):
    policy = requests.get(board.url).headers["Content-Security-Policy"]
    return policy.partition("frame-ancestors ")[2].partition(";")[0].split()


def test_what_the_page_shows_comes_back_as_a_model_and_opens_in_a_second_tab(explore):
    board, other = explore(), explore()
    assert {explore.links.get(timeout=5) for _ in range(2)} == {board.url, other.url}
    before = board.model
    shown = answer(board, edit=HEAVY_BREAD)
    expected = commensura.Segmenter(4, weights={"bread": 5}).fit(FRAME).labels_
    assert len(set(zip(board.model.labels_, expected, strict=True))) == 4
    assert list(board.model.predict(FRAME)) == list(board.model.labels_)
    assert list(other.model.labels_) == list(before.labels_) != list(board.model.labels_)
    assert answer(board)["state"] == shown["state"]


def test_it_starts_from_a_segmenter_or_from_a_recipe_file(explore, tmp_path):
    unfitted = commensura.Segmenter(3, weights={"caviar": 4})
    board = explore(recipe=unfitted)
    assert not hasattr(unfitted, "labels_")
    assert list(board.model.labels_) == list(unfitted.fit(FRAME).labels_)
    shown = answer(board, edit={"kind": "name", "setting": "1", "value": "Gourmets"})
    question = {"table": shown["table"], "state": shown["state"]}
    exported = requests.post(requests.get(board.url).url + "api/export/recipe", json=question)
    (tmp_path / "recipe.json").write_bytes(exported.content)
    for start in (board.model, tmp_path / "recipe.json"):
        again = explore(recipe=start)
        assert list(again.model.labels_) == list(board.model.labels_)
        assert "Gourmets" in str(answer(again)["segments"])


def test_nothing_is_served_without_the_key_or_to_another_site(explore):
    board = explore()
    address, page = board.url.partition("?")[0], requests.get(board.url)
    assert (page.status_code, dict(page.cookies), framers(board)) == (200, {}, ["'none'"])
    for path in ("", "?key=wrong", "?key=é", "_dash-layout", "assets/main.mjs"):
        assert requests.get(address + path).status_code == 403
    assert requests.post(address + "api/answer", json={}).status_code == 403
    for link in (board.url, page.url):
        renamed = requests.get(link, headers={"Host": "a.test"}, allow_redirects=False)
        assert renamed.status_code == 400
    foreign = requests.post(page.url + "api/answer", json={}, headers={"Origin": "http://a.test"})
    assert foreign.status_code == 403


@pytest.mark.skipif(not accounts.SOCKETS.exists(), reason="only Linux names a socket's account")
def test_the_key_in_a_saved_notebook_admits_no_other_account(explore, kernel, monkeypatch):
    board = explore()
    path = urlsplit(requests.get(board.url).url).path
    assert path not in str(kernel.outputs)
    monkeypatch.setattr(os, "getuid", lambda: 54321)
    assert requests.get(board.url).status_code == 403


@pytest.mark.skipif(sys.platform == "win32", reason="a kernel is not told its server's process")
def test_only_the_kernels_own_server_may_frame_it(explore, kernel):
    sites = [each for each in framers(explore()) if each not in jupyter.EDITORS]
    assert sites == ["http://127.0.0.1:8899", "http://localhost:8899"]


def test_running_a_cell_again_or_deleting_it_closes_only_its_boards(explore, kernel):
    first, second = explore(), explore()
    first._ipython_display_()
    assert len(kernel.outputs) == 2
    kernel.run = jupyter.CellRun("b", "2", ())
    elsewhere = explore()
    kernel.run = jupyter.CellRun("a", "3", ())
    again = explore()
    assert [each.is_open for each in (first, second, elsewhere)] == [False, False, True]
    assert "key=" not in str(kernel.outputs[:2])
    kernel.run = jupyter.CellRun("c", "4", ("b",))
    explore()
    assert (elsewhere.is_open, again.is_open, explore.links.empty()) == (False, True, True)


def test_closing_frees_the_port_and_the_threads_and_keeps_the_model(explore):
    threads = set(threading.enumerate())
    with explore() as board:
        answer(board, edit=HEAVY_BREAD)
        labels = list(board.model.labels_)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(board.url).port))
    for thread in set(threading.enumerate()) - threads:
        thread.join(5)
        assert not thread.is_alive()
    assert list(board.wait().labels_) == labels


def test_it_changes_no_setting_of_the_process_and_prints_nothing(explore, capfd):
    def settings():
        loggers = map(logging.getLogger, ("", "waitress", "waitress.queue", "dash.dash"))
        return (
            [(each.level, [*each.handlers]) for each in loggers],
            [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)],
            (gc.get_threshold(), gc.get_freeze_count(), sys.getswitchinterval()),
            dict(os.environ),
        )

    logging.getLogger("dash.dash").setLevel(logging.NOTSET)
    before = settings()
    answer(explore(), edit=HEAVY_BREAD)
    assert (settings(), capfd.readouterr()) == (before, ("", ""))


def test_a_table_with_nothing_to_cluster_is_refused_in_python(explore):
    with pytest.raises(commensura.InputError, match="no column to measure"):
        explore(pd.DataFrame({"same": [1, 1, 1]}))
