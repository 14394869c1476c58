from collections.abc import Collection

from commensura.clustering.base.wording import listed, quoted

OUT_OF_MEMORY = "There is not enough memory for that. Use fewer rows or variables."


class InputError(ValueError):
    """Data, a file or a setting that cannot be used. The message names the cause and the cure.

    It is the one error that Commensura raises for bad input.

    Examples
    --------
    >>> import commensura
    >>> try:
    ...     commensura.Segmenter(n_clusters=99).fit(customers)
    ... except commensura.InputError as error:
    ...     print(error)
    The number of segments must be from 1 to 20.
    """


def disk_failure(error: OSError) -> str:
    return f"A file could not be used: {error.strerror or error}. Check the disk, and try again."


def check_known(what: str, name: str, known: Collection[str]) -> str:
    if name not in known:
        names = listed(list(known), 20)
        raise InputError(f"There is no {what} called {quoted(name)}. Choose from {names}.")
    return name
