"""The steps of docs/tutorial.md, in its order."""

import shutil
import subprocess
from pathlib import Path

from PIL import Image

from commensura.sample_data import TRANSACTIONS
from scripts.debian import install
from scripts.pictures.camera import Camera, named, opened
from scripts.pictures.images import save, tiled

NAMES = {1: "Coffee regulars", 2: "Kit buyers", 4: "Tea drinkers"}
SLIDES = 4


def tutorial(link: str) -> None:
    with opened(link) as page:
        _summarise(page)
        _weigh(page)
        _defend(page)
        _name(page)
        save("tutorial-deck", tiled(_slides(_deck(page)), across=2))


def _summarise(page: Camera) -> None:
    page.upload(TRANSACTIONS)
    page.expect("#notes", "240 customers over 2,018 lines")
    save("tutorial-raw", page.still())
    page.click("#notes .note button")
    page.finish()
    page.click(named("Shares by Department"))
    save("tutorial-form", page.still("details:has(#transactions)"))
    page.click("#summarise")
    page.expect("header", "240 rows")


def _weigh(page: Camera) -> None:
    page.click("#take-offers", "#aims summary")
    page.choose("#value", "Value (£)")
    page.click("#aims summary", "#pin")
    page.type(named("Type the weight of Department"), "2")
    page.choose("#axis-x", "Department: Coffee (%)")
    page.choose("#axis-y", "Recency (days)")
    page.expect("[data-testid=moved]", "57 of 240")
    save("tutorial-weigh", page.still())


def _defend(page: Camera) -> None:
    page.open_tab("robustness")
    page.expect("#verdict", "Segment 3 does not hold")
    page.expect("#remedies .button", "Use 3 segments")
    save("tutorial-holding", page.still(".card:has(#verdict)"))
    page.click("#remedies .button")
    page.expect("#verdict", "All 3 segments hold to ×2")


def _name(page: Camera) -> None:
    page.open_tab("segments")
    for number, name in NAMES.items():
        page.type(named(f"Name of segment {number}"), name)
        page.finish()
    page.script("arguments[0].scrollIntoView({block: 'end'})", page.find("#segment-overview"))
    save("tutorial-segments", page.still())


def _deck(page: Camera) -> Path:
    page.click("#export summary", "#export [data-opens=opening]")
    page.type("#report-title", "Who buys what")
    page.click("#opening [data-export=deck]")
    return Path(page.wait("the deck", lambda: next(page.folder.glob("*.pptx"), None)))


def _slides(deck: Path) -> list[Image.Image]:
    """The first few, as LibreOffice draws them."""
    if not (shutil.which("soffice") and shutil.which("pdftoppm")):
        install("libreoffice-impress-nogui", "poppler-utils")
    profile = f"-env:UserInstallation={(deck.parent / 'profile').as_uri()}"
    for command in (
        ["soffice", profile, "--headless", "--convert-to", "pdf", deck.name],
        ["pdftoppm", "-png", "-l", str(SLIDES), "-scale-to", "640", f"{deck.stem}.pdf", "slide"],
    ):
        subprocess.run(command, cwd=deck.parent, check=True, capture_output=True)
    return [Image.open(each).convert("RGB") for each in sorted(deck.parent.glob("slide-*.png"))]
