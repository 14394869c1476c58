"""A column or a level, as it is called in the middle of a name or a sentence."""

import re
from collections import Counter
from collections.abc import Iterable

from commensura.clustering.results.aims import outcome_values
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.levels import NO, YES, folded
from commensura.clustering.tables.reading.names import without_unit

# "High" already says that it is an amount.
AMOUNT_PREFIXES = frozenset({"mnt", "amt", "num", "nbr", "qty", "cnt"})
_BETWEEN_WORDS = re.compile(
    r"[\s_]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-z]{2})(?:\.(?=[a-zA-Z])|(?=\d))"
)
# A question, even one cut short, or a statement in the first person. It would run into a sentence.
_SPOKEN = re.compile(r"\?|…$|\bI[ '’]\w|(?<!\S)(?:[Mm]y|[Ww]e|me|us|[Yy]our?)(?: \w|$)")


def plain_names(columns: Iterable[Column]) -> dict[str, str]:
    """A label as it was typed, or else the name in words. No two come out alike."""
    plain = {
        column: _quotation(column) or column.label or _in_words(column.name) for column in columns
    }
    counts = Counter(plain.values())
    return {
        column.name: words if counts[words] == 1 else column.name for column, words in plain.items()
    }


def _quotation(column: Column) -> str:
    """What a respondent was asked or agreed with, or the option that they could pick. Or empty."""
    is_agreed_with = any(folded(each).endswith("agree") for each in column.levels)
    is_from_a_question = bool(column.question) and column.shown.count(" ") > 2
    is_spoken = is_agreed_with or is_from_a_question or _SPOKEN.search(column.shown)
    if " " not in column.shown or not is_spoken:
        return ""
    return f"“{column.shown.rpartition('?: ')[2]}”"


def is_quotation(plain_name: str) -> bool:
    return plain_name.startswith("“")


def _in_words(name: str) -> str:
    words = [word for word in _BETWEEN_WORDS.split(without_unit(name)) if word]
    if len(words) > 1 and words[0].lower() in AMOUNT_PREFIXES and words[1].isalpha():
        words = words[2:] if words[1].lower() == "of" else words[1:]
    lowered = (word.lower() if word[1:].islower() else word for word in words)
    return " ".join(lowered) or name


def yes_level(column: Column) -> str:
    """As an outcome counts it."""
    return outcome_values(column)[1]


def answer_of(column: Column, level: str | None) -> bool | None:
    """Whether a level says yes or no, in a column that says nothing else."""
    if level is None or len(column.levels) != 2:
        return None
    if not all(folded(each) in YES | NO for each in column.levels):
        return None
    return folded(level) in YES if level in column.levels else None


def is_time(column: Column) -> bool:
    """So it is early or late, not low or high, and it has no total."""
    return column.kind == "date" or (not column.unit and column.holds_years)
