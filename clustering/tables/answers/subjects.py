"""What a survey's column is about, by its name: the respondent, a count or a weight."""

import re

import numpy as np

from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.names import MEASURE_WORDS, name_words, plain_words

DEMOGRAPHIC_WORDS = set(
    "age old born birth yob gender sex education educ edu degree income salary earnings marital "
    "region country state city ethnicity race religion occupation employment children kids "
    "household hh alter geschlecht sexe sexo edad".split()
)
# With one of the above, these still ask who the respondent is.
AROUND_THEM = set(
    "q d s what which how many is are was were do have you your the of in a highest completed "
    "level group band range bracket category code cd status size year years annual monthly "
    "gross total respondent resp number num live".split()
)
COUNT_WORDS = set(
    "num number count cnt qty quantity visits orders purchases calls items children kids kidhome "
    "teenhome days weeks months years hours minutes tenure".split()
)
LONGEST_TITLE = 4  # in words. A longer name is a question or a statement.
_WEIGHT = "(weights?|weighting|wt|wgt|wght|gewicht|gewichtung|poids|peso|ponderation|pond)"
_OF_A_SAMPLE = (
    "(survey|svy|sample|sampling|samp|case|design|post|strat|stratification|final|fnl|rim|rake"
    "|raked|raking|respondent|resp|person|per|population|pop|household|hh|panel|analysis|factor"
    "|p|d|psp|an)"
)
_NAMES_A_WEIGHT = re.compile(rf"{_OF_A_SAMPLE}*{_WEIGHT}{_OF_A_SAMPLE}*\d*")
# Weights are scaled to a mean of 1, and a file may hold only some of the sample.
NEAR_ONE, NEAR_ONE_IN_A_SURVEY = 0.02, 0.5


def _words(column: Column) -> list[set[str]]:
    texts = filter(None, (column.name, column.question or column.label))
    return [set(re.findall(r"[^\d ]+", " ".join(plain_words(each)))) for each in texts]


def is_demographic(column: Column) -> bool:
    return any(
        words & DEMOGRAPHIC_WORDS and words <= DEMOGRAPHIC_WORDS | AROUND_THEM
        for words in _words(column)
    )


def is_a_count(column: Column) -> bool:
    return any(
        {"how", "many"} <= words or (len(words) <= LONGEST_TITLE and words & COUNT_WORDS)
        for words in _words(column)
    )


def is_a_measure(column: Column) -> bool:
    """Such as spend or visits."""
    words = name_words(column.question or column.name)
    is_named_so = len(words) <= LONGEST_TITLE and MEASURE_WORDS.intersection(words) - {"score"}
    return bool(is_named_so) or is_a_count(column)


def is_a_case_weight(column: Column, in_a_survey: bool) -> bool:
    """A bare “weight” may be a body's or a parcel's, so its values must average 1."""
    name = "".join(plain_words(column.name))
    if column.kind != "numeric" or column.unit or not _NAMES_A_WEIGHT.fullmatch(name):
        return False
    if not column.varies or column.present.min() < 0:
        return False
    if not re.fullmatch(rf"(final)?{_WEIGHT}\d*", name):
        return True
    is_fractional = bool((column.present != np.round(column.present)).any())
    near = NEAR_ONE_IN_A_SURVEY if in_a_survey else NEAR_ONE
    return is_fractional and abs(float(column.present.mean()) - 1) <= near
