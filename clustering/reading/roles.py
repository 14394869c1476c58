"""Which columns start in the distance, as a careful analyst would choose."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from clustering.limits import MOST_LEVELS
from clustering.parallel import in_parallel
from clustering.reading.cells import matches, probe
from clustering.reading.options import Reading, Role
from clustering.table import Column

ID_WORDS = {"id", "uuid", "guid", "rownames", "rowname"}
# These name an ID, or a code, only when the values agree.
SERIAL_WORDS = set(
    "no nr num number code key ref index row zip zipcode postcode plz phone telephone mobile "
    "customer client account member kundennummer".split()
)
CODE_WORDS = set(
    "code type class group category segment cluster status region channel gender sex education "
    "store branch country state year".split()
)
DATE_WORDS = set("date dt dob joined since born birthdate birthday signup created fecha".split())
ENDS_LIKE_ID = re.compile(r"(?<!pa)(?<!val)(?<!qu)(?<!ac)(?<!\bb)(?<!\bk)(?<!lip)id$")


def with_roles(columns: list[Column], reading: Reading) -> list[Column]:
    judged = []
    for column, (role, reason) in zip(columns, in_parallel(_role, columns), strict=True):
        if (asked := reading.of(column.name).role) and asked != role:
            role, reason = asked, reason if not column.varies else "your choice"
        judged.append(replace(column, role=role, reason=reason))
    # With under two variables there is no exchange rate to explore, so the reserves come in.
    for kinds in (("numeric", "date", "ordinal"), ("nominal", "hierarchy")):
        if sum(column.role == "cluster" for column in judged) < 2:
            free = [each for each in judged if each.usable and not reading.of(each.name).role]
            reserves = {column for column in free if column.kind in kinds}
            judged = [
                replace(each, role="cluster") if each in reserves else each for each in judged
            ]
    return judged


def names_a_date(name: str) -> bool:
    return bool(DATE_WORDS & set(name_words(name))) or name.lower().endswith("datum")


def names_a_code(name: str) -> bool:
    return name_words(name)[-1] in ID_WORDS | {"no", "nr", "code", "key", "ref", "postcode"}


def name_words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"[(\[].*", "", name))
    return re.findall(r"[^\W_]+", spaced.lower()) or [""]


def _role(column: Column) -> tuple[Role, str]:
    words = name_words(column.name)
    if not len(column.present):
        return "ignore", "empty"
    if re.fullmatch(r"Column \d+", column.name) and column.missing > 0.9 * len(column.values):
        return "ignore", "unnamed and almost empty"
    if re.fullmatch(r"Unnamed: 0|__index_level_\d__", column.name):
        return "id", "identifies a row"
    if column.kind == "text":
        return _text_role(column, words)
    if not column.varies:
        return "ignore", "the same for everyone"
    if column.kind == "numeric":
        return _number_role(column, words)
    return "profile", "date" if column.kind == "date" else "category"


def _text_role(column: Column, words: list[str]) -> tuple[Role, str]:
    some = column.cells[:10_000]
    unique = len(some.unique()) >= 0.95 * len(some)
    if ID_WORDS & {words[0], words[-1]} or (unique and matches(some, r"(\S+\s+){4}").mean() < 0.2):
        return "id", "identifies a row"
    return "ignore", "free text" if unique else f"free text, or over {MOST_LEVELS} levels"


def _number_role(column: Column, words: list[str]) -> tuple[Role, str]:
    values = column.present
    some = values[:20_000]
    if (some != np.round(some)).any():
        return "cluster", ""
    different = len(pd.unique(some))
    unique = different == len(some)
    low, high = values.min(), values.max()
    named_id = bool(ID_WORDS & {words[0], words[-1]})
    if named_id and (unique or different > 20):
        return "id", "identifies a row"
    written = probe(column.cells)
    same_length = low > 0 and len(str(int(low))) == len(str(int(high)))
    padded = bool(matches(written, r"^0\d+$").any()) and not matches(written, r"^\d\d?$").all()
    serial = words[-1] in SERIAL_WORDS or bool(ENDS_LIKE_ID.search(words[-1]))
    counts_rows = high - low + 1 == len(values) and len(values) >= (10 if low in (0, 1) else 50)
    long_code = same_length and low >= 1e4 and words[-1] in SERIAL_WORDS
    if (unique and (counts_rows or padded or serial)) or (same_length and low >= 1e15 and unique):
        return "id", "identifies a row"
    if different == 2 and (low, high) == (0, 1):
        return "profile", "yes or no"
    one_two_three = low == 1 and high == different <= 3
    named_code = words[-1] in CODE_WORDS and different <= 12 and high - low < 100 and low >= 0
    if named_id or padded or long_code or one_two_three or (named_code and len(words) <= 2):
        return "profile", "looks like a code"
    return "cluster", ""
