import pytest

from commensura.clustering.recipes.slider import weight_at
from commensura.components.dashboard import build_app
from commensura.server.scheduler import SCHEDULER
from commensura.server.store import Store
from tests.examples import blobs


class Tab:
    def __init__(self, store, content=None):
        self.client = build_app(store).server.test_client()
        self.client.get("/")
        self.table = self.client.post("/api/upload", data=content).json["table"] if content else ""
        self.answer = self.client.post("/api/answer", json={"table": self.table}).json

    def post(self, route, **asked):
        place = {"table": self.answer["table"], "state": self.answer["state"]}
        return self.client.post(f"/api/{route}", json=place | asked).json

    def edit(self, kind, column="", value=""):
        self.answer = self.post("answer", edit={"kind": kind, "column": column, "value": value})
        return self.answer

    def ahead(self, *positions):
        return self.post("ahead", positions=positions)["answers"]


@pytest.fixture
def tab():
    tab = Tab(Store())
    tab.edit("touch", "Children")
    return tab


@pytest.mark.parametrize("mode", ["two", "overview", "pairs"])
def test_an_early_answer_is_what_a_drag_gives_from_anywhere_on_the_track(tab, mode):
    tab.edit("mode", value=mode)
    key = tab.edit("touch", "Children")["track"]["key"]
    for position, (early,) in [(at, tab.ahead(at)) for at in (40, -100, 3, 100)]:
        plain = tab.edit("drag", "Children", weight_at(position))
        plain["notes"]["step"] = []
        assert early == plain
        assert early["track"] == {"slider": "Children", "position": position, "key": key}


@pytest.mark.parametrize(
    "edit",
    [("k", "", 5), ("weight", "Income (£)", "2"), ("pin",), ("mode", "", "pairs"), ("keep",)],
)
def test_any_other_change_starts_another_track(tab, edit):
    before = tab.edit("drag", "Children", 2)["track"]
    tab.edit(*edit)
    assert tab.edit("drag", "Children", 2)["track"]["key"] != before["key"]


def test_early_answers_are_not_saved():
    tab = Tab(Store(), blobs(60).to_csv(index=False))
    state = tab.edit("drag", "a", 2)["state"]
    assert tab.ahead(-50)
    resumed = tab.client.post("/api/answer", json={"table": tab.table}).json
    assert resumed["state"]["analysis"] == state["analysis"]


def test_nothing_is_worked_out_early_while_an_edit_is_answered(tab):
    with SCHEDULER.foreground():
        assert tab.ahead(1) == []
    assert tab.ahead(1)


def test_nothing_is_worked_out_early_under_a_slow_method(tab):
    assert tab.edit("method", value="ward")["track"] is None
    assert tab.ahead(1) == []


def test_nothing_is_worked_out_early_in_a_room():
    store = Store()
    store.share()
    tab = Tab(store)
    assert tab.edit("touch", "Children")["track"] is None
    assert tab.ahead(1) == []


@pytest.mark.parametrize("positions", [[101], [0.5], list(range(9))])
def test_only_a_few_of_the_sliders_own_positions_can_be_asked_for(tab, positions):
    assert "positions" in tab.post("ahead", positions=positions)["error"]
