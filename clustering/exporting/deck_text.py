"""Text on a slide. A slide cannot grow, so its length is estimated and it is made to fit."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import east_asian_width

from pptx.enum.text import MSO_AUTO_SIZE
from pptx.shapes.autoshape import Shape

from commensura.clustering.exporting.deck_frame import Place

# In units of the font's size. They allow for a font that is a little wider than the theme's.
LINE, PARAGRAPH_GAP = 1.2, 0.7
NARROW, USUAL, CAPITAL, WIDE = 0.3, 0.53, 0.64, 1.0
INSETS = 15  # points
SCALES = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3)
UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""  # in bold, before the text
    is_aside: bool = False  # in italics


def writable(text: str) -> str:
    """XML cannot hold control characters."""
    return UNWRITABLE.sub(" ", text)


def width_of(text: str, size: float) -> float:
    def ems(letter: str) -> float:
        if east_asian_width(letter) in "WF" or letter in "▲▼%MWmw":
            return WIDE if not letter.isascii() else 0.85
        return NARROW if letter in " .,:;iljtf" else CAPITAL if letter.isupper() else USUAL

    return size * sum(map(ems, text))


def lines_of(text: str, size: float, width: float) -> int:
    lines = 0
    for line in text.split("\n"):
        lines, used = lines + 1, 0.0
        for word in line.split():
            length = width_of(word, size)
            if used and used + length > width:
                lines, used = lines + 1, 0.0
            broken = max(0, math.ceil(length / width) - 1)
            lines, used = lines + broken, used + length - broken * width + NARROW * size
    return lines


def fill(shape: Shape, place: Place, paragraphs: Sequence[Paragraph]) -> None:
    """Text that is too long shrinks as PowerPoint's own does, so its size stays the theme's."""
    frame = shape.text_frame
    for at, each in enumerate(paragraphs):
        paragraph = frame.add_paragraph() if at else frame.paragraphs[0]
        if each.lead:
            lead = paragraph.add_run()
            lead.text, lead.font.bold = _one_line(f"{each.lead} "), True
        run = paragraph.add_run()
        run.text, run.font.italic = _one_line(each.text), each.is_aside or None
    scale = next((s for s in SCALES if _fits(paragraphs, place, s * place.size)), SCALES[-1])
    if scale < 1:
        frame.auto_size = MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE
        shape.element.xpath(".//a:normAutofit")[0].set("fontScale", str(round(scale * 100_000)))


def _one_line(text: str) -> str:
    return writable(text).replace("\n", " ")


def _fits(paragraphs: Sequence[Paragraph], place: Place, size: float) -> bool:
    texts = (_one_line(f"{each.lead} {each.text}") for each in paragraphs)
    lines = sum(lines_of(text, size, place.width - INSETS) for text in texts)
    return (
        size * (LINE * lines + PARAGRAPH_GAP * (len(paragraphs) - 1)) <= place.height - INSETS / 2
    )
