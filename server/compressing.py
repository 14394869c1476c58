"""The page's large scripts, compressed once, because a whole room fetches them over one Wi-Fi."""

import gzip
import threading
from functools import lru_cache

from flask import Response, request

SMALLEST_BYTES = 20_000
MOST_SCRIPTS = 32
_ONE_AT_A_TIME = threading.Lock()


@lru_cache(MOST_SCRIPTS)
def _compressed(script: bytes) -> bytes:
    return gzip.compress(script, 6)


def compress_script(response: Response) -> Response:
    is_script = response.status_code == 200 and response.mimetype in (
        "text/javascript",
        "application/javascript",
    )
    if not is_script or (response.content_length or 0) < SMALLEST_BYTES:
        return response
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        # Those who arrive together wait for the first one's work.
        with _ONE_AT_A_TIME:
            response.set_data(_compressed(response.get_data()))
        response.content_encoding = "gzip"
    return response
