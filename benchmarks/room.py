"""A room on loopback: thirty dragging, beside the textbook app, and a hundred following."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import report
from benchmarks.crowd import Participant, crowd_of
from benchmarks.page import running, started
from benchmarks.tables import K, as_csv, synthetic
from commensura.page_state.lessons.catalogue import LESSONS

PARTICIPANTS = 30
SECONDS = 12
MOST_DRAGS = 2000
ROWS = 500
PHONES = 100
# A lesson each, since a vote that has been revealed stays closed.
DRAGGING = {"galaxy": 0, "spender": 20, "bank": PHONES}

# Moves a slider to a position, and says whether the answer was the one asked for.
Drag = Callable[[float], bool]
# No position comes twice, so no answer comes from a cache.
DRAGS = count()


def on_commensura(link: str, number: int) -> Drag:
    """Each has a file of their own, which every answer must be about."""
    person, name = Participant(link), f"participant-{number}.csv"
    table = person.post("/api/upload", as_csv(synthetic(ROWS + number)), **{"X-File-Name": name})[
        "table"
    ]
    first = person.post("/api/answer", {"table": table, "edit": {"kind": "k", "value": K}})
    place, held = {"table": table, "state": first["state"]}, set(first["stage"]["arrays"])

    def drag(position: float) -> bool:
        edit = {"kind": "drag", "column": "v1", "value": 10 ** (position / 100)}
        answer = person.post("/api/answer", place | {"edit": edit, "held": list(held)})
        if "error" in answer:
            return False
        place["state"] = answer["state"]
        held.update(answer["stage"]["arrays"])
        variables = answer["state"]["analysis"]["recipe"]["variables"]
        weight = next(each["weight"] for each in variables if each["column"] == "v1")
        seen = [answer["header"]["name"], answer["stage"]["rows"], weight]
        return seen == [name, ROWS + number, edit["value"]]

    return drag


def on_textbook(link: str, number: int) -> Drag:
    person = Participant(link)

    def drag(position: float) -> bool:
        call = {
            "output": "plot.figure",
            "outputs": {"id": "plot", "property": "figure"},
            "inputs": [{"id": "weight", "property": "value", "value": position}],
        }
        return "response" in person.post("/_dash-update-component", call)

    return drag


def load(name: str, drags: list[Drag], meanwhile: Callable[[], object] = lambda: None) -> float:
    drags[0](0.0)
    start = perf_counter()

    def keep_dragging(drag: Drag) -> list[tuple[bool, float]]:
        results: list[tuple[bool, float]] = []
        while (asked := perf_counter()) < start + SECONDS and len(results) < MOST_DRAGS:
            results.append((drag(next(DRAGS) * 0.6180339 % 120 - 60), perf_counter() - asked))
        return results

    with ThreadPoolExecutor(len(drags)) as pool:
        each_person = pool.map(keep_dragging, drags)
        meanwhile()
        right, waits = zip(*(result for results in each_person for result in results), strict=True)
    rate = sum(right) / (perf_counter() - start)
    waited = map(report.milliseconds, (median(waits), max(waits)))
    report.row(name, f"{rate:.1f}", *waited, right.count(False))
    return rate


def following() -> None:
    report.header(
        f"{PHONES} phones following and voting",
        "Step to last phone, median",
        "Longest",
        "Votes lost",
        "Drags answered a second",
    )
    with started("app.py", "--room", "--host", "127.0.0.1", "--no-browser") as (app, link):
        private_link = next(line for line in app.stdout or [] if line.startswith("http"))
        # The engine loads before anyone presents.
        Participant(private_link).post("/api/answer", {})
        for name, dragging in DRAGGING.items():
            Participant(private_link).post("/api/channel/lead", {"place": None})
            with crowd_of(link, private_link, PHONES, dragging) as crowd:
                start, delays, lost = perf_counter(), [], 0
                for step in range(len(LESSONS[name].steps)):
                    delays += [crowd.show(name, step, revealed) for revealed in (False, True)]
                    if vote := crowd.vote():
                        lost += PHONES - sum(vote["result"]["counts"])
                rate = sum(phone.drags for phone in crowd.phones) / (perf_counter() - start)
            waits = map(report.milliseconds, (median(delays), max(delays)))
            report.row(f"{dragging} of them dragging", *waits, lost, f"{rate:.0f}")


def run() -> None:
    dragging_at_once()
    following()


def dragging_at_once() -> None:
    report.header(
        "App", "Answers a second", "Median wait", "Longest wait", "Errors or wrong answers"
    )
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        path.write_bytes(as_csv(synthetic(ROWS)))
        with running("-m", "benchmarks.textbook", str(path)) as link:
            theirs = load("Textbook", [on_textbook(link, n) for n in range(PARTICIPANTS)])
    with running("app.py", "--room", "--host", "127.0.0.1", "--no-browser") as link:
        drags = [on_commensura(link, number) for number in range(PARTICIPANTS)]
        ours = load("Commensura", drags)
        large, other = as_csv(synthetic(100_000, variables=28)), Participant(link)
        name = f"Commensura, during a {len(large) / 1e6:.0f} MB upload"
        load(name, drags, lambda: other.post("/api/upload", large)["table"])
    print(f"\nRatio: {ours / theirs:.1f}x")
