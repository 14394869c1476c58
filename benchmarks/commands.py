"""Each command as a whole process, and the wait for a first picture."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from selenium.webdriver import Chrome
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks import page, report
from benchmarks.processes import Cost, timed
from benchmarks.tables import SIZES, K, as_csv, synthetic, unfamiliar, write_transactions
from scripts.chromium import chromium_options, obtain

RUNS, STARTS = 5, 9
# How many times as quick as the script `fit --out` should be, by rows.
TARGETS = {1_000_000: 4}
# Each app keeps its usual port, so the browser can keep both apps' scripts.
DASH_PORT = "8050"
LINES = (500_000, 5_000_000)
OTHER_SHAPES = ((10_000, 3, 20), (100_000, 30, 2), (10_000, 200, 6))
COMMANDS = {
    "inspect": "inspect FILE",
    "fit --model": "fit FILE -k K --model MODEL",
    "fit --report": "fit FILE -k K --report REPORT",
    "sweep": "sweep FILE -k K --vary v1",
    "robustness": "robustness FILE -k K --out OUT",
    "apply": "apply MODEL FILE --out OUT",
    "drift": "drift MODEL FILE --out OUT",
}


def _cell(cost: Cost) -> str:
    return f"{cost.seconds:.1f} s, {cost.megabytes:,.0f} MB"


def _middle(costs: list[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2]


def against_the_script(folder: Path, sizes: tuple[int, ...] = SIZES[2:], runs: int = RUNS) -> None:
    report.header(f"Rows, median of {runs}", "The script", "`fit --out`", "Ratio", "Target")
    for rows in sizes:
        path, out = str(folder / f"{rows}.csv"), str(folder / "out.csv")
        script = ("-m", "benchmarks.textbook_script", path, str(K), out)
        fit = ("app.py", "fit", path, "-k", str(K), "--out", out)
        # The first run compiles what an installation has compiled already.
        timed(*fit)
        pairs = [(timed(*script), timed(*fit)) for _ in range(runs)]
        theirs, ours = (_middle(list(side)) for side in zip(*pairs, strict=True))
        ratio = f"{theirs.seconds / ours.seconds:.1f}x"
        target = f"at least {TARGETS[rows]}x" if rows in TARGETS else ""
        report.row(f"{rows:,}", _cell(theirs), _cell(ours), ratio, target)


def every_command(folder: Path, tables: dict[str, tuple[Path, int]]) -> None:
    """`tables` gives each column's heading, file and k."""
    costs: dict[str, list[Cost]] = {name: [] for name in COMMANDS}
    for path, k in tables.values():
        given = {word: str(folder / word.lower()) for word in ("MODEL", "REPORT", "OUT")}
        given |= {"FILE": str(path), "K": str(k)}
        for name, command in COMMANDS.items():
            arguments = (given.get(word, word) for word in command.split())
            costs[name].append(timed("app.py", *arguments))
    report.header("Command", *tables)
    for name, each in costs.items():
        report.row(f"`{name}`", *map(_cell, each))


def other_commands(folder: Path) -> None:
    """With the model that was fitted last."""
    model, out = str(folder / "model"), ("--out", str(folder / "out.csv"))
    report.header("Other commands", "Cost")
    report.row("`--help`", report.milliseconds(timed("app.py", "--help").seconds))
    report.row("`sql`", _cell(timed("app.py", "sql", model, "--table", "t", "--dialect", "spark")))
    for lines in LINES:
        write_transactions(path := folder / "lines.csv", lines)
        cost = timed(
            "app.py",
            "summarise",
            str(path),
            "--customer",
            "CustomerID",
            "--shares",
            "Country",
            *out,
        )
        report.row(
            f"`summarise`, {lines:,} lines ({path.stat().st_size / 1e6:.0f} MB)", _cell(cost)
        )
    header, _, body = (folder / f"{SIZES[-1]}.csv").read_bytes().partition(b"\n")
    with (path := folder / "huge.csv").open("wb") as file:
        file.writelines([header, b"\n", *[body] * 20])
    cost = timed("app.py", "apply", model, str(path), *out)
    report.row(
        f"`apply`, {20 * SIZES[-1]:,} rows ({path.stat().st_size / 1e6:,.0f} MB)", _cell(cost)
    )


def first_picture(browser: Chrome, drawn: str, *command: str) -> float:
    browser.get("about:blank")
    start = perf_counter()
    with page.running(*command) as link:
        browser.get(link)
        WebDriverWait(browser, 60, 0.02).until(lambda _: browser.execute_script(drawn))
        return perf_counter() - start


def start_up(path: Path) -> None:
    obtain()
    with Chrome(options=chromium_options()) as browser:
        runs = [
            (
                first_picture(
                    browser, page.TEXTBOOK_DRAWN, "-m", "benchmarks.textbook", str(path), DASH_PORT
                ),
                first_picture(browser, page.SETTLED, "app.py", str(path), "--no-browser"),
            )
            for _ in range(STARTS + 1)
        ]
    report.header("From the command to a first picture", "Textbook", "Commensura")
    report.row(
        f"{SIZES[0]} rows", *(f"{median(side[1:]):.2f} s" for side in zip(*runs, strict=True))
    )


def run() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for rows in SIZES:
            (folder / f"{rows}.csv").write_bytes(as_csv(synthetic(rows)))
        start_up(folder / f"{SIZES[0]}.csv")
        against_the_script(folder)
        every_command(folder, {f"{rows:,} rows": (folder / f"{rows}.csv", K) for rows in SIZES})
        other_commands(folder)
        others = {}
        for rows, variables, k in OTHER_SHAPES:
            (path := folder / f"{variables}.csv").write_bytes(as_csv(unfamiliar(rows, variables)))
            others[f"{rows:,} x {variables}, k = {k}"] = path, k
        every_command(folder, others)
