"""What variables and groups are called where room is short."""

import re
from collections import defaultdict

from commensura.clustering.base.wording import shortened
from commensura.clustering.tables.table import Table


def captions(table: Table, most: int) -> dict[str, str]:
    """Each usable column's label, cut to about `most` characters so that no two read alike."""
    return told_apart({each.name: each.shown for each in table.columns if each.usable}, most)


def told_apart(texts: dict[str, str], most: int) -> dict[str, str]:
    """Texts that the usual cut would make alike are cut to start where they differ."""
    alike = defaultdict(list)
    for key, text in texts.items():
        alike[shortened(text, most)].append(key)
    cut = {}
    for short, keys in alike.items():
        if len(keys) == 1:
            cut[keys[0]] = short
        elif start := _shared_words([texts[key] for key in keys]):
            ends = told_apart({key: texts[key][start:] for key in keys}, most)
            cut |= {key: f"…{end}" for key, end in ends.items()}
        else:
            cut |= {key: texts[key] for key in keys}
    if len(set(cut.values())) < len(set(texts.values())):
        return texts
    return {key: cut[key] for key in texts}


def _shared_words(texts: list[str]) -> int:
    """How many characters of whole words they all start with."""
    ends = (gap.end() for gap in re.finditer(r"[\W_]+(?=.)", texts[0]))
    return max((at for at in ends if all(t.startswith(texts[0][:at]) for t in texts)), default=0)
