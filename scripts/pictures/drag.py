"""The README's drag. Each frame waits for its answer, so a busy machine makes the same film."""

import math

from PIL import Image, ImageDraw

from scripts.pictures.camera import MARGIN, named, opened
from scripts.pictures.images import save_film

STEPS = 24
REACH = 0.16  # of the slider's track, which is a little over ×2
STEP_MS, REST_MS = 60, 1500
POINTER = ((0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12))


def with_pointer(frame: Image.Image, x: float, y: float) -> Image.Image:
    """A screenshot leaves the mouse out."""
    outline = [(x + across, y + down) for across, down in POINTER]
    ImageDraw.Draw(frame).polygon(outline, fill="black", outline="white")
    return frame


def drag(link: str) -> None:
    with opened(link) as page:
        track = page.box(named("Weight of Income (£)"))
        start, y = track["x"] + track["width"] / 2, track["y"] + track["height"] / 2
        shown = (0, 0, page.still().width, page.box("[data-testid=stage]")["bottom"] + MARGIN)
        page.mouse("mousePressed", start, y, is_down=True)
        frames = []
        for step in range(STEPS + 1):
            eased = (1 - math.cos(math.pi * step / STEPS)) / 2
            x = start + track["width"] * REACH * (step / STEPS + eased) / 2
            page.mouse("mouseMoved", x, y, is_down=True)
            page.settle()
            frames.append(with_pointer(page.frame().crop(shown), x, y))
    first, *between, last = frames
    out = [(each, STEP_MS) for each in between]
    # The segments depend only on the weights, so the way back has the same frames.
    save_film("drag", [(first, REST_MS // 2), *out, (last, REST_MS), *out[::-2]])
