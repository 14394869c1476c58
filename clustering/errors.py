from collections.abc import Collection

from clustering.wording import listed, quoted


class InputError(Exception):
    """Something the user can put right. The message names the cause and the cure."""


def check_known(what: str, name: str, known: Collection[str]) -> str:
    if name not in known:
        names = listed(list(known), 20)
        raise InputError(f"There is no {what} called {quoted(name)}. Choose from {names}.")
    return name
