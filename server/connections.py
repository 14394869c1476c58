"""How many connections this computer lets the server hold."""

import sys

IDLE_SECONDS = 20
# select(), which Windows and macOS use, watches only 512 and 1,024 sockets.
MOST_CONNECTIONS = 480
# Each connection may also be sending a file or holding a buffer on disk.
FILES_A_CONNECTION, SPARE_FILES = 2, 64
# A browser opens six while it loads the page, and then uses two.
CONNECTIONS_A_BROWSER = 3


def allow_enough_files() -> None:
    """macOS starts a program with 256, and lets it ask for more. This changes the whole process."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_CONNECTIONS * FILES_A_CONNECTION + SPARE_FILES
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < allowed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def most_connections() -> int:
    """Past this a newcomer waits for a place, and nobody gets half a page."""
    if sys.platform != "win32":
        import resource

        if (files := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) >= 0:
            return min(MOST_CONNECTIONS, (files - SPARE_FILES) // FILES_A_CONNECTION)
    return MOST_CONNECTIONS


def most_browsers() -> int:
    return most_connections() // CONNECTIONS_A_BROWSER
