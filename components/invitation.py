"""In a room, the link and QR code by which others join."""

import segno
from dash import html

from commensura.components.native import aria, button
from commensura.server.room import Room


def layout(room: Room | None) -> html.Button | None:
    if not room:
        return None
    return button("Invite", "Show the room’s link and QR code", id="invite")


def dialog(room: Room | None) -> html.Dialog | None:
    """Apart from its button, because Present hides the header."""
    if not room:
        return None
    code = segno.make(room.link, micro=False).svg_data_uri(light="white")
    card = [
        html.H2("Join from your own phone or laptop"),
        html.Img(src=code, alt="The link as a QR code"),
        html.P(room.link, id="room-link"),
        html.P(id="joined", role="status"),
        button("Close", "", id="close-invitation"),
    ]
    return html.Dialog(card, id="invitation", className="invitation card", **aria(label="Invite"))
