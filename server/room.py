"""A room: many browsers on one server, which serves nothing without its key."""

import secrets
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import ifaddr
from flask import Flask, current_app, redirect, request
from werkzeug import Response

from commensura.clustering.base.errors import InputError
from commensura.server.channel import Channel

COOKIE, PRESENTER_COOKIE = "commensura-room", "commensura-presenter"
NO_KEY = "This Commensura room needs its key. Open the link, or scan the code, that you were given."


@dataclass(frozen=True)
class Room:
    address: str  # where participants find it, ending in /
    key: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    presenter_key: str = field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)
    channel: Channel = field(default_factory=Channel)

    @property
    def link(self) -> str:
        return f"{self.address}?key={self.key}"

    @property
    def presenter_link(self) -> str:
        """The only way to lead. An address proves nothing, since a proxy's is everyone's."""
        return f"{self.link}&presenter={self.presenter_key}"

    @property
    def origin(self) -> str:
        """As a browser writes it."""
        own = urlsplit(self.address.lower())
        return (
            f"{own.scheme}://{own.netloc.removesuffix(':443' if own.scheme == 'https' else ':80')}"
        )

    def is_presenter(self) -> bool:
        """Whether this request is from a browser that has opened the presenter's link."""
        return _matches(request.cookies.get(PRESENTER_COOKIE, ""), self.presenter_key)

    def guard(self, server: Flask) -> None:
        server.extensions["room"] = self
        # First of all, or Dash's own set-up would run for a stranger.
        server.before_request_funcs.setdefault(None, []).insert(0, self._admit)

    def _admit(self) -> Response | None:
        if _matches(request.args.get("key", ""), self.key):
            return self._keys_to_cookies()
        if _matches(request.cookies.get(COOKIE, ""), self.key):
            return None
        return Response(NO_KEY, 403)

    def _keys_to_cookies(self) -> Response:
        """Keeps them out of the links that people copy, and off the projector."""
        rest = request.args.to_dict()
        cookies = {COOKIE: rest.pop("key")}
        if _matches(rest.pop("presenter", ""), self.presenter_key):
            cookies[PRESENTER_COOKIE] = self.presenter_key
        page = f"./{request.path.rpartition('/')[2]}"
        response = redirect(f"{page}?{urlencode(rest)}" if rest else page)
        own = urlsplit(self.address)
        for name, key in cookies.items():
            response.set_cookie(
                name,
                key,
                path=own.path,
                httponly=True,
                samesite="Lax",
                secure=own.scheme == "https",
            )
        return response


def _matches(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(), key.encode())


def room_of(server: Flask) -> Room | None:
    return server.extensions.get("room")


def current_room() -> Room:
    if not (room := room_of(current_app)):
        raise InputError("This needs a room. Start one with commensura serve --room.")
    return room


def presenters_channel() -> Channel:
    """For a request that leads the room. Anyone but the presenter is refused."""
    room = current_room()
    if not room.is_presenter():
        raise InputError("Only the presenter can lead the room.")
    return room.channel


def own_address() -> str:
    """This computer's likeliest address on the local network, read from its own adapters."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    usable = [ip_address(each) for each in found if isinstance(each, str)]
    usable = [each for each in usable if not (each.is_loopback or each.is_link_local)]
    # Containers and VPNs tend to take 172 and 10, and Wi-Fi 192.168.
    return str(
        min(usable, key=lambda each: {192: 0, 10: 1}.get(each.packed[0], 2), default="127.0.0.1")
    )
