"""Lays pictures out, and saves them small."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
GAP = 12
BACKDROP = "#d9d9e3"


def tiled(pictures: Sequence[Image.Image], across: int) -> Image.Image:
    """In rows of `across`. All are equally high."""
    rows = [pictures[at : at + across] for at in range(0, len(pictures), across)]
    height = pictures[0].height + GAP
    width = sum(each.width + GAP for each in rows[0])
    sheet = Image.new("RGB", (width + GAP, len(rows) * height + GAP), BACKDROP)
    for number, row in enumerate(rows):
        left = GAP
        for picture in row:
            sheet.paste(picture, (left, GAP + number * height))
            left += picture.width + GAP
    return sheet


def save(name: str, picture: Image.Image) -> None:
    """With 256 colours, a screenshot is a third of the size and looks the same."""
    few = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    few.save(FOLDER / f"{name}.png", optimize=True)


def save_film(name: str, frames: Sequence[tuple[Image.Image, int]]) -> None:
    """Each frame has its milliseconds. With no key frames, each holds only what changed."""
    (first, *rest), times = zip(*frames, strict=True)
    first.save(
        FOLDER / f"{name}.webp",
        save_all=True,
        append_images=rest,
        duration=list(times),
        quality=70,
        kmax=0,
    )
