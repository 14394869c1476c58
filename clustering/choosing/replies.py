"""Checks an answer against the form that asked for it, so a refusal says nothing of the table."""

from collections.abc import Mapping
from typing import Any

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import HEAVIEST
from commensura.clustering.tables.reading.numbers import typed_number

LOWEST_RATE, HIGHEST_RATE, LONGEST_RATE = 1e-9, 1e11, 40
MULTIPLES = {"k": 1e3, "m": 1e6}
WIDEST_FACTOR = 10


def checked_reply(form: Mapping[str, Any], answer: object) -> float | tuple[float, ...]:
    if form["way"] == "rate":
        return _rate(answer)
    parts = answer if isinstance(answer, list | tuple) else ()
    if form["way"] == "sliders":
        if len(parts) != len(form["labels"]):
            raise InputError("Give one weight for each slider in the question, and no others.")
        return tuple(map(_factor, parts))
    if len(parts) != len(form["comparisons"]) or any(each not in (0, 1) for each in parts):
        raise InputError("Choose one of the two customers in every comparison.")
    return tuple(map(int, parts))


def _factor(answer: object) -> float:
    if not 1 / WIDEST_FACTOR <= (factor := _number(answer)) <= WIDEST_FACTOR:
        raise InputError(f"A weight must be from ÷{WIDEST_FACTOR} to ×{WIDEST_FACTOR}.")
    return factor


def _rate(answer: object) -> float:
    rate = _typed(answer) if isinstance(answer, str) else _number(answer)
    if rate <= 0:
        raise InputError("A rate must be above zero. If it hardly matters, give a small one.")
    if not LOWEST_RATE <= rate <= HIGHEST_RATE:
        size = "small" if rate < LOWEST_RATE else "large"
        raise InputError(f"That is too {size} to be a rate. Give one that you would defend.")
    return rate


def _number(answer: object) -> float:
    # Only NaN differs from itself. math.isnan would overflow on a huge integer.
    if isinstance(answer, bool) or not isinstance(answer, int | float) or answer != answer:
        raise InputError("That is not a number. Give one such as 2 or 0.5.")
    return float(min(max(answer, -HEAVIEST), HEAVIEST))


def _typed(text: str) -> float:
    """Such as 9000, £9,000 or 9k."""
    text = " ".join(text.split())
    if not (0 < len(text) <= LONGEST_RATE and text.isprintable()):
        raise InputError("Type one number, such as 2 or 5,000.")
    digits, last = text[:-1].rstrip(), text[-1].lower()
    if last in MULTIPLES and digits[-1:].isdigit():
        return typed_number(digits) * MULTIPLES[last]
    return typed_number(text, commas_mark_thousands=True)
