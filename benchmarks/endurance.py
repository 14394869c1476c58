"""The server's memory over many drags and uploads, and what happens past each limit."""

import json
import re
import resource
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from urllib.request import HTTPCookieProcessor, Request, build_opener

import numpy as np

from benchmarks import page, report
from benchmarks.processes import ROOT
from benchmarks.tables import as_csv, synthetic
from commensura.clustering.base.limits import MOST_COLUMNS, MOST_LEVELS, USUAL_LIMITS

DRAGS, UPLOADS = 10_000, 100
MEMORY_CAP = 4_000_000_000
SECONDS_CAP = 60


def memory() -> None:
    with page.started("app.py", "--no-browser") as (server, link):
        browser = build_opener(HTTPCookieProcessor())
        browser.open(link).close()

        def post(route: str, body: Any) -> Any:
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
            with browser.open(
                Request(f"{link.strip()}api/{route}", data, {"Content-Type": "application/json"})
            ) as reply:
                return json.load(reply)

        def megabytes() -> str:
            found = re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())
            return f"{int(found[0]) * 1024 / 1e6:,.0f} MB"

        report.header("The server’s memory", "After a quarter", "Half", "Three quarters", "All")
        table, sizes = post("upload", as_csv(synthetic(10_000)))["table"], []
        state = post("answer", {"table": table})["state"]
        for done, weight in enumerate(np.geomspace(0.1, 10, DRAGS).tolist(), 1):
            edit = {"kind": "drag", "column": f"v{done % 8 + 1}", "value": weight}
            assert "state" in post("answer", {"table": table, "state": state, "edit": edit})
            sizes += [megabytes()] * (4 * done % DRAGS == 0)
        report.row(f"{DRAGS:,} drag answers on 10,000 rows, none repeated", *sizes)
        content, sizes = as_csv(synthetic(100_000)), []
        for done in range(1, UPLOADS + 1):
            assert "state" in post("answer", post("upload", content))
            sizes += [megabytes()] * (4 * done % UPLOADS == 0)
        report.row(f"{UPLOADS} uploads of 100,000 rows", *sizes)


def _capped(path: Path, lines: Iterable[bytes], *options: str) -> list[str]:
    with path.open("wb") as file:
        file.writelines(lines)
    start = perf_counter()
    done = subprocess.run(
        [sys.executable, "app.py", "fit", str(path), *options],
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=SECONDS_CAP,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
    )
    outcome = {
        0: "Segmented",
        2: f"“{done.stderr.removeprefix('Error: ').partition('. ')[0].strip().rstrip('.')}”",
    }
    return [
        outcome.get(done.returncode, f"Failed with status {done.returncode}"),
        f"{perf_counter() - start:.1f} s",
    ]


def limits(path: Path) -> None:
    header, _, million = as_csv(synthetic(1_000_000)).partition(b"\n")
    most = [header + b"\n", *[million] * (USUAL_LIMITS.rows // 1_000_000)]

    def levels(count: int, rows: int) -> list[bytes]:
        block = b"".join(b"L%d,%d.5\n" % (n, n % 7) for n in range(count))
        return [b"kind,x\n", block * (rows // count)]

    use_it = ("--kind", "kind=nominal", "--weight", "kind=1")
    report.header("Input", "Outcome", "Time")
    report.row("The most rows, by 8", *_capped(path, most, "--out", f"{path}.csv"))
    report.row("One row more", *_capped(path, [*most, million.partition(b"\n")[0]]))
    report.row(
        "Too many bytes",
        *_capped(path, [header, *[million] * (USUAL_LIMITS.bytes // len(million) + 1)]),
    )
    report.row(
        "The most columns", *_capped(path, [as_csv(synthetic(10_000, variables=MOST_COLUMNS))])
    )
    report.row(
        "One column more", *_capped(path, [as_csv(synthetic(10_000, variables=MOST_COLUMNS + 1))])
    )
    report.row("The most levels", *_capped(path, levels(MOST_LEVELS, 100_000), *use_it))
    report.row("One level more", *_capped(path, levels(MOST_LEVELS + 1, 100_000), *use_it))
    report.row(
        "Nearly the most coordinates", *_capped(path, levels(MOST_LEVELS, 1_490_000), *use_it)
    )
    report.row("Too many coordinates", *_capped(path, levels(MOST_LEVELS, 1_500_000), *use_it))
    report.row("Too many rows for xlsx", *_capped(path, most[:3], "--out", f"{path}.xlsx"))


def run() -> None:
    memory()
    with TemporaryDirectory() as folder:
        limits(Path(folder) / "table")
