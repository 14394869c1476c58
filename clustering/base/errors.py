from collections.abc import Collection

from commensura.clustering.base.wording import listed, quoted

OUT_OF_MEMORY = "There is not enough memory for that. Use fewer rows or variables."


class InputError(Exception):
    """Something the user can put right. The message names the cause and the cure."""


def disk_failure(error: OSError) -> str:
    return f"A file could not be used: {error.strerror or error}. Check the disk, and try again."


def check_known(what: str, name: str, known: Collection[str]) -> str:
    if name not in known:
        names = listed(list(known), 20)
        raise InputError(f"There is no {what} called {quoted(name)}. Choose from {names}.")
    return name
