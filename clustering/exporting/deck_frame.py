"""An empty 16:9 deck. Sizes, colours and fonts live in its master, so a theme can change them."""

from dataclasses import dataclass
from typing import Any

import pptx
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.oxml import serialize_part_xml
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.presentation import Presentation
from pptx.shapes.base import BaseShape
from pptx.util import Pt

# Lengths are in points.
WIDTH, HEIGHT = 960, 540
COLOURS = {
    "dk2": "1B1D29",
    "lt2": "EDECFC",
    "accent1": "4F46D6",
    "accent2": "E69F00",
    "accent3": "009E73",
    "accent4": "A2A7BA",
    "accent5": "56B4E9",
    "accent6": "CC79A7",
}


@dataclass(frozen=True)
class Place:
    left: int
    top: int
    width: int
    height: int
    size: int  # of its text

    def take(self, shape: BaseShape) -> None:
        shape.left, shape.top, shape.width, shape.height = map(
            Pt, (self.left, self.top, self.width, self.height)
        )


TITLE, BODY = Place(44, 20, 872, 70, 26), Place(44, 98, 872, 402, 22)
# The date, the footer and the slide's number.
FOOT = [Place(44, 508, 200, 22, 12), Place(260, 508, 440, 22, 12), Place(716, 508, 200, 22, 12)]
# These have PowerPoint's own names, by which it matches them to another theme's layouts.
COVER, TEXT, TWO, CAPTIONED = (
    "Title Slide",
    "Title and Content",
    "Two Content",
    "Content with Caption",
)
LAYOUTS = {
    COVER: [Place(80, 130, 800, 160, 44), Place(80, 296, 800, 70, 20)],
    TEXT: [TITLE, BODY],
    TWO: [TITLE, Place(44, 98, 370, 402, 20), Place(430, 98, 486, 402, 18)],
    CAPTIONED: [TITLE, Place(44, 92, 872, 374, 18), Place(44, 470, 872, 38, 12)],
}


def empty_deck() -> Presentation:
    deck = pptx.Presentation()
    deck.slide_width, deck.slide_height = Pt(WIDTH), Pt(HEIGHT)
    del deck.element.sldSz.attrib["type"]
    _set_colours(deck)
    _set_master(deck)
    for layout in list(deck.slide_layouts):
        if layout.name not in LAYOUTS:
            deck.slide_layouts.remove(layout)
            continue
        for shape, place in zip(layout.placeholders, LAYOUTS[layout.name], strict=False):
            place.take(shape)
            for style in shape.element.xpath(".//a:lvl1pPr"):
                style.set("algn", "l")
            for style in shape.element.xpath(".//a:lvl1pPr/a:defRPr"):
                style.set("sz", str(100 * place.size))
            if place is TITLE:
                shape.element.xpath(".//a:bodyPr")[0].set("anchor", "ctr")
    _set_cover(deck.slide_layouts[0])
    return deck


def _set_cover(layout: Any) -> None:
    layout.background.fill.solid()
    layout.background.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1
    for shape, place in zip(layout.placeholders, LAYOUTS[COVER], strict=False):
        style = (
            f'<a:lstStyle {nsdecls("a")}><a:lvl1pPr><a:defRPr sz="{100 * place.size}">'
            '<a:solidFill><a:schemeClr val="bg1"/></a:solidFill>'
            "</a:defRPr></a:lvl1pPr></a:lstStyle>"
        )
        shape.element.txBody.replace(shape.element.xpath(".//a:lstStyle")[0], parse_xml(style))
    layout.placeholders[0].text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM


def _set_colours(deck: Presentation) -> None:
    part = deck.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    theme = parse_xml(part.blob)
    for name, colour in COLOURS.items():
        next(theme.iter(qn(f"a:{name}")))[0].set("val", colour)
    part.blob = serialize_part_xml(theme)


def _set_master(deck: Presentation) -> None:
    master = deck.slide_master
    for shape, place in zip(master.placeholders, [TITLE, BODY, *FOOT], strict=True):
        place.take(shape)
    title, body = (
        master.element.xpath(f".//p:{kind}Style/a:lvl1pPr")[0] for kind in ("title", "body")
    )
    title.set("algn", "l")
    title.find(qn("a:defRPr")).attrib.update({"sz": str(100 * TITLE.size), "b": "1"})
    body.attrib.update({"marL": "0", "indent": "0"})
    body.find(qn("a:defRPr")).set("sz", str(100 * BODY.size))
    body.find(qn("a:spcBef"))[0].set("val", "60000")
    body.replace(body.find(qn("a:buChar")), body.makeelement(qn("a:buNone")))
    for at, style in enumerate(master.element.xpath(".//p:bodyStyle/*/a:defRPr")[1:]):
        style.set("sz", str(100 * max(12, BODY.size - 2 * (at + 1))))
