"""A room: many browsers on one server, which serves nothing without its key."""

import secrets
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import ifaddr
from flask import Flask, redirect, request
from werkzeug import Response

COOKIE = "commensura-room"
NO_KEY = "This Commensura room needs its key. Open the link, or scan the code, that you were given."


@dataclass(frozen=True)
class Room:
    address: str  # where participants find it, ending in /
    key: str = field(default_factory=lambda: secrets.token_urlsafe(12))

    @property
    def link(self) -> str:
        return f"{self.address}?key={self.key}"

    @property
    def origin(self) -> str:
        """As a browser writes it."""
        own = urlsplit(self.address.lower())
        return (
            f"{own.scheme}://{own.netloc.removesuffix(':443' if own.scheme == 'https' else ':80')}"
        )

    def guard(self, server: Flask) -> None:
        # First of all, or Dash's own set-up would run for a stranger.
        server.before_request_funcs.setdefault(None, []).insert(0, self._admit)

    def _admit(self) -> Response | None:
        if self._opens(request.args.get("key", "")):
            # The key moves to a cookie, which keeps it out of the links that people copy.
            rest = urlencode({name: value for name, value in request.args.items() if name != "key"})
            response = redirect(f"./{request.path.rpartition('/')[2]}{'?' * bool(rest)}{rest}")
            own = urlsplit(self.address)
            response.set_cookie(
                COOKIE,
                self.key,
                path=own.path,
                httponly=True,
                samesite="Lax",
                secure=own.scheme == "https",
            )
            return response
        return None if self._opens(request.cookies.get(COOKIE, "")) else Response(NO_KEY, 403)

    def _opens(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.key.encode())


def own_address() -> str:
    """This computer's likeliest address on the local network, read from its own adapters."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    usable = [ip_address(each) for each in found if isinstance(each, str)]
    usable = [each for each in usable if not (each.is_loopback or each.is_link_local)]
    # Containers and VPNs tend to take 172 and 10, and Wi-Fi 192.168.
    return str(
        min(usable, key=lambda each: {192: 0, 10: 1}.get(each.packed[0], 2), default="127.0.0.1")
    )
