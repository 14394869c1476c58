"""Admits one person to a board, without the cookies that a browser withholds from a frame."""

import secrets
from dataclasses import dataclass, field
from wsgiref.types import WSGIApplication

from werkzeug import Request, Response
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.utils import redirect

from commensura.server.accounts import may_be_own_account
from commensura.server.guards import LOOPBACK_NAMES

NO_KEY = "This dashboard opens only from the link that commensura.explore gave. Run that again."
OTHER_ACCOUNT = "This dashboard opens only in a browser run by the account that runs its Python."


@dataclass(frozen=True)
class Entrance:
    """The link's key leads to the secret path that the app is served under.

    A notebook saves the key in its file. The path is never saved.
    """

    framers: tuple[str, ...] = ()  # the origins that may frame the page
    key: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    path: str = field(default_factory=lambda: f"/{secrets.token_urlsafe(16)}/")

    def before(self, app: WSGIApplication) -> WSGIApplication:
        return DispatcherMiddleware(Request.application(self._admit), {self.path[:-1]: app})

    def _admit(self, request: Request) -> Response:
        request.trusted_hosts = LOOPBACK_NAMES
        has_key = secrets.compare_digest(request.args.get("key", "").encode(), self.key.encode())
        if not has_key:
            return Response(NO_KEY, 403)
        if not may_be_own_account(request.environ):
            return Response(OTHER_ACCOUNT, 403)
        # Reading the host refuses any name but loopback's.
        return redirect(f"http://{request.host}{self.path}")
