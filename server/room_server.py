"""waitress for a room, in which a crowd can use up neither the threads nor the connections."""

import socket
from typing import Any, cast
from wsgiref.types import WSGIApplication

from waitress.adjustments import Adjustments
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

from commensura.server.channel_routes import CHANNEL_PATH

CHANNEL_THREADS = 3
# A phone that is following asks for news more often than this.
IDLE_SECONDS_WHEN_FULL = 2


class RoomServer(TcpWSGIServer):
    def __init__(self, app: WSGIApplication, listener: socket.socket, **settings: Any) -> None:
        super().__init__(
            app,
            _sock=listener,
            adj=Adjustments(**settings),
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            bind_socket=False,
        )
        self.channel_dispatcher = ThreadedTaskDispatcher()
        self.channel_dispatcher.set_thread_count(CHANNEL_THREADS)

    def add_task(self, task: Any) -> None:
        """Steps and votes do not queue behind drags, which can hold every other thread."""
        request = task.requests[0]
        if not request.error and request.path.removeprefix(self.adj.url_prefix).startswith(
            CHANNEL_PATH
        ):
            self.channel_dispatcher.add_task(task)
        else:
            super().add_task(task)

    def maintenance(self, now: int) -> None:
        """Each browser opens six connections to load the page, and leaves most of them idle."""
        super().maintenance(now)
        if self.in_connection_overflow:
            for each in cast(dict[int, Any], self.active_channels).values():
                is_busy = each.requests or each.request or each.total_outbufs_len
                if not is_busy and each.last_activity < now - IDLE_SECONDS_WHEN_FULL:
                    each.will_close = True
