"""Numbers and lists as they are written for people."""

import math
import re
from collections.abc import Sequence

_WORD_BREAK = re.compile(r"[\s_]+(?=[^\s_])|(?<=[a-z])(?=[A-Z])")


def amount(value: float, digits: int = 3) -> str:
    """At least `digits` significant figures and every whole digit: 9,459 or 0.00213."""
    if value == 0:
        return "0"
    magnitude = math.floor(math.log10(abs(value)))
    if not -7 < magnitude < 16:
        return f"{value:.{digits}g}"
    text = f"{value:,.{max(0, digits - 1 - magnitude)}f}"
    return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")


def percent(share: float, decimals: int = 0) -> str:
    """Never rounds some to none, or most to all."""
    least = 10.0**-decimals
    if 0 < 100 * share <= least / 2:
        return f"<{least:g}%"
    if 100 - least / 2 <= 100 * share < 100 - 1e-9:
        return f">{100 - least:g}%"
    return f"{100 * share:.{decimals}f}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], most: int = 3, last: str = "and") -> str:
    shown = [*names[:most], f"{len(names) - most} more"] if len(names) > most + 1 else list(names)
    return f" {last} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def shortened(name: str, most: int) -> str:
    """Cut in the middle, because long column names often differ only at the end.

    It is cut between words, unless that wastes over half of the room. A name that has lost its
    end already loses more of it.
    """
    if len(name) <= most:
        return name
    if name.endswith("…"):
        return f"{_words_within(name, most - 1) or name[: most - 1].rstrip()}…"
    breaks = [each.end() for each in _WORD_BREAK.finditer(name)]
    # The end takes up to half of the room, or its last word if that is longer.
    ends = [name[at:] for at in breaks if len(name) - at < most // 2 or at == breaks[-1]]
    if ends:
        end = f"… {ends[0]}" if " " in name else f"…{ends[0]}"
        start = _words_within(name, most - len(end))
        if start and 2 * len(start + end) >= most:
            return start + end
    half = most // 2 - 1
    return f"{name[:half]}…{name[half + 1 - most :]}"


def _words_within(text: str, most: int) -> str:
    """As many of its first words as fit."""
    ends = (each.start() for each in _WORD_BREAK.finditer(text))
    return text[: max((at for at in ends if at <= most), default=0)].rstrip(",;")


def quoted(text: str, most: int = 40) -> str:
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"
