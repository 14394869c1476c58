"""In a room, the link and QR code by which others join."""

import segno
from dash import html

from commensura.components.native import aria, button
from commensura.server.room import Room


def layout(room: Room | None) -> html.Div:
    if not room:
        return html.Div(hidden=True)
    code = segno.make(room.link, micro=False).svg_data_uri(light="white")
    card = [
        html.H2("Join from your own laptop or phone"),
        html.Img(src=code, alt="The link as a QR code"),
        html.P(room.link, id="room-link"),
        html.P("Everyone has their own sliders and files.", className="hint"),
        button("Close", "", id="close-invitation"),
    ]
    return html.Div(
        [
            button("Invite", "Show the room’s link and QR code", id="invite"),
            html.Dialog(card, id="invitation", className="invitation card", **aria(label="Invite")),
        ]
    )
