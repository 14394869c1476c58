"""How long each tab takes to fill, with every part of it unfolded."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import page, report
from benchmarks.tables import as_csv, unfamiliar
from scripts.chromium import obtain

SHAPES = ((500, 3), (10_000, 30), (10_000, 200), (100_000, 30), (1_000_000, 3))
# A tab, and the cards of it to wait for.
STAGES = {
    "Segment cards": ("segments", "[data-card=portraits]"),
    "The rest of Segments": ("segments", "#segments [data-card]"),
    "The verdict’s first sentence": ("robustness", "[data-card=verdict]"),
    "What to try next": ("robustness", "[data-card=remedies]"),
    "The rest of Robustness": ("robustness", "#robustness [data-card]"),
    "Model and SQL": ("apply", "#apply [data-card]"),
    "Data": ("data", "#data [data-card]"),
}


def run() -> None:
    obtain()
    report.header("Rows x variables", *STAGES)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows, variables in SHAPES:
            path.write_bytes(as_csv(unfamiliar(rows, variables)))
            with page.opened(path, with_background=True) as browser:
                browser.execute_script(
                    "document.querySelectorAll('main details').forEach(d => d.open = true)"
                )
                cells = []
                for tab, cards in STAGES.values():
                    start = perf_counter()
                    browser.find_element("css selector", f"[data-tab={tab}]").click()
                    page.wait_for(
                        browser, f"return !document.querySelector('{cards}[aria-busy=true]')"
                    )
                    page.wait_for(browser, page.SETTLED)
                    cells.append(f"{perf_counter() - start:.1f} s")
                report.row(f"{rows:,} x {variables}", *cells)
