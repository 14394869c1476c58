"""A file that is opened again resumes, for the browser that worked on it."""

import sys

import pytest

from commensura.components.dashboard import build_app
from commensura.server import saved_analyses
from commensura.server.store import COOKIE, Store

FILE = "customer,bread,caviar\n" + "".join(
    f"Client-{row},{700001 + row * 37 % 50},{row % 3 * 9 + row % 2}\n" for row in range(40)
)


def start(folder, is_room=False):
    store = Store(folder=folder)
    if is_room:
        store.share()
    return build_app(store).server


def browser_of(server, earlier=None):
    browser = server.test_client()
    if earlier:
        browser.set_cookie(COOKIE, earlier.get_cookie(COOKIE).value)
    browser.get("/")
    return browser


def opened(browser, content=FILE, **asked):
    table = browser.post("/api/upload", data=content).json["table"]
    return browser.post("/api/answer", json={"table": table, **asked}).json


def worked_on(browser, content=FILE):
    answer = opened(browser, content)
    for edit in (
        {"kind": "weight", "column": "bread", "value": "5"},
        {"kind": "name", "setting": "1", "value": "Gourmets"},
    ):
        question = {"table": answer["table"], "state": answer["state"], "edit": edit}
        answer = browser.post("/api/answer", json=question).json
    return answer


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


@pytest.mark.parametrize("is_room", [False, True])
def test_the_analysis_returns_after_a_restart_to_its_own_browser_only(tmp_path, is_room):
    yesterday = browser_of(start(tmp_path, is_room))
    work = worked_on(yesterday)["state"]["analysis"]
    assert yesterday.get_cookie(COOKIE).max_age > 300 * 86_400
    server = start(tmp_path, is_room)
    others = opened(browser_of(server))
    assert (others["isResumed"], "Gourmets" in str(others)) == (False, False)
    own = opened(browser_of(server, yesterday))
    assert (own["isResumed"], own["state"]["analysis"]) == (True, work)


def test_a_changed_file_and_an_untouched_one_are_not_resumed(tmp_path):
    browser = browser_of(start(tmp_path))
    worked_on(browser)
    next_month = FILE + "Client-40,700009,3\n"
    assert [opened(browser, next_month)["isResumed"] for _ in range(2)] == [False, False]


def test_a_fresh_start_lasts(tmp_path):
    browser = browser_of(start(tmp_path))
    first = opened(browser)["state"]
    worked_on(browser)
    assert opened(browser, afresh=True)["state"] == first
    assert not opened(browser)["isResumed"]


def test_no_row_reaches_the_disk_and_removal_leaves_no_trace(tmp_path):
    server = start(tmp_path)
    browser, neighbour = browser_of(server), browser_of(server)
    worked_on(neighbour, FILE.replace("caviar", "cheese"))
    table = worked_on(browser)["table"]
    assert b"caviar" in on_disk(tmp_path)
    for private in ("Client-", "70000", browser.get_cookie(COOKIE).value):
        assert private.encode() not in on_disk(tmp_path)
    if sys.platform != "win32":
        assert (tmp_path / "analyses.sqlite").stat().st_mode & 0o077 == 0
    browser.post("/api/forget", json={"table": table})
    assert (b"caviar" in on_disk(tmp_path), b"cheese" in on_disk(tmp_path)) == (False, True)
    assert not opened(browser)["isResumed"]


def test_only_the_latest_files_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_analyses, "MOST_FILES_A_BROWSER", 1)
    browser = browser_of(start(tmp_path))
    worked_on(browser)
    worked_on(browser, FILE + "\n")
    assert opened(browser, FILE + "\n")["isResumed"]
    assert not opened(browser)["isResumed"]


def test_a_folder_that_cannot_be_written_costs_only_the_resuming(tmp_path):
    (tmp_path / "taken").touch()
    browser = browser_of(start(tmp_path / "taken"))
    assert "Gourmets" in str(worked_on(browser)["state"])
    assert opened(browser)["isResumed"] is False
