"""The exports of Qualtrics, SurveyMonkey and Google Forms, each found by its structure."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Flags, Indices
from commensura.clustering.tables.reading.cells import blanks_in, matches
from commensura.clustering.tables.reading.header import MOST_TITLE_ROWS, Head
from commensura.clustering.tables.reading.numbers import look_like_numbers

# Names are compared in lower case, without spaces or marks.
RESPONSE_IDS = {"responseid", "respondentid", "respid"}
# Fields that only a form has. The rest could be a customer's own, so they prove nothing.
OWN_FIELDS = set(
    "collectorid durationinseconds recordeddate locationlatitude locationlongitude responseset "
    "locationaccuracy distributionchannel userlanguage recipientlastname recipientfirstname "
    "recipientemail externalreference externaldatareference responsetype".split()
)
FIELDS = OWN_FIELDS | set(
    "startdate enddate starttime endtime completiontime datecreated datemodified submitdate "
    "timestamp status progress finished duration ipaddress emailaddress firstname lastname "
    "latitude longitude customdata customdata1 timestarted datesubmitted submittedat lastpage "
    "timetaken durationseconds durationsec durationminutes interviewlength loi".split()
)
# Qualtrics' timers, display orders, browser details and fraud scores.
MEASURED_BY_FORM = re.compile(
    r".*(_| - )(First Click|Last Click|Page Submit|Click Count)|.*Meta Info - .*|.*_DO(_.+)?"
    r"|Q\d+_(Browser|Version|Operating System|Resolution)"
    r"|Q_(Recaptcha|RelevantID|BallotBox|TotalDur|Duplicate).*"
)
IMPORT_ID = re.compile(r"""\{\s*["']ImportId["']""")
QUESTION_CODE = re.compile(r"(Q|QID|V)\d+[\w.#]*", re.IGNORECASE)
ONE_ANSWER = {"response", "openendedresponse"}
# In words, or as the codes of a numeric export.
TRIAL = r"(?i)^\s*(.*\b(preview|test|spam)\b.*|1|2|8|9|12|17)\s*$"


@dataclass(frozen=True)
class Heading:
    """A header of several rows. The lists have an entry for each column."""

    program: str
    rows: range
    titles: list[str]
    questions: list[str]  # empty where the title says it all

    def trials(self, columns: list[pa.Array], rows: Indices) -> Flags:
        """Which of these rows Qualtrics marks as previews, tests or spam."""
        for title, question, cells in zip(self.titles, self.questions, columns, strict=True):
            is_its_own = _key(question) == "responsetype" or "RecordedDate" in self.titles
            if _key(title) == "status" and is_its_own:
                return matches(cells, TRIAL)[rows]
        return np.zeros(len(rows), bool)


def heading_of(head: Head) -> Heading | None:
    for top in range(min(MOST_TITLE_ROWS, len(head.cells) - 1)):
        first, second, *below = ([" ".join(c.split()) for c in row] for row in head.cells[top:])
        if any(map(IMPORT_ID.match, second)):
            return Heading("Qualtrics", range(top, top + 2), first, [""] * len(first))
        if titles := _with_sub_questions(first, second, below):
            return Heading("SurveyMonkey", range(top, top + 2), titles, [""] * len(first))
        has_ids = bool(below) and any(map(IMPORT_ID.match, below[0]))
        if has_ids or _are_questions(first, second, below):
            return Heading("Qualtrics", range(top, top + 2 + has_ids), first, second)
        if sum(map(bool, first)) > 2:
            break
    return None


def paradata_among(names: Sequence[str], questions: Sequence[str]) -> list[bool]:
    """Which columns a form recorded by itself. None does, unless the table shows that it is one."""
    keys = [{_key(name), _key(question)} for name, question in zip(names, questions, strict=True)]
    every = set[str]().union(*keys)
    is_google = "timestamp" in keys[0] and any(re.search(r"\?| \[.+\]$", name) for name in names)
    has_own_fields = len(every & OWN_FIELDS) > 1
    if not (is_google or has_own_fields or every & RESPONSE_IDS):
        return [False] * len(names)
    # Beside its question, a variable called Status may well be an answer.
    doubtful = set() if has_own_fields else {"status", "duration"}
    return [
        bool((key - doubtful) & FIELDS)
        or _key(question or name) in FIELDS
        or any(map(MEASURED_BY_FORM.fullmatch, (name, question)))
        for name, question, key in zip(names, questions, keys, strict=True)
    ]


def ticks_among(questions: list[str], columns: list[pa.Array]) -> dict[int, pa.Array]:
    """Yes or No, for each column that stands for one option of a question."""
    parts = [(at, *text.rpartition(" - ")[::2]) for at, text in enumerate(questions)]
    found: list[int] = []
    for stem, run in groupby(parts, key=lambda part: part[1]):
        if stem and len(options := {at: item for at, _, item in run}) > 1:
            found += _ticked(options, columns)
    return {at: pc.if_else(blanks_in(columns[at]), "No", "Yes") for at in found}


def _key(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()


def _figures(cells: list[str]) -> Flags:
    return look_like_numbers(pa.array(cells, pa.string()))


def _are_questions(first: list[str], second: list[str], below: list[list[str]]) -> bool:
    """Whether the second row spells out the first, as no customer's row could."""
    pairs = [(_key(a), _key(b)) for a, b in zip(first, second, strict=True) if a or b]
    if first == second or not all(title for title, _ in pairs) or _figures(second).any():
        return False
    coded = [at for at, title in enumerate(first) if QUESTION_CODE.fullmatch(title)]
    fields = [(title, text) for title, text in pairs if text in FIELDS | RESPONSE_IDS]
    if sum(title == text or bool(QUESTION_CODE.fullmatch(title)) for title, text in fields) > 1:
        return True
    if any(title == text and text in RESPONSE_IDS for title, text in fields):
        return True
    # In any language: a response always has numbers here.
    if {"progress", "durationinseconds"} <= {title for title, text in pairs if text}:
        return all(text for _, text in pairs) and len(set(second)) > len(pairs) / 2
    # With the form's own fields taken out: new sentences under Q1, Q2 and so on, and no name.
    asked = [second[at] for at in coded]
    return (
        len(set(asked)) == len(asked) > 1
        and sum(title in text for title, text in pairs) + len(coded) >= len(pairs)
        and 2 * sum(text.count(" ") > 1 or text.endswith("?") for text in asked) > len(asked)
        and not any(row[at] == second[at] for row in below for at in coded)
        and any(2 * len({row[at] for row in below}) <= len(below) for at in coded)
    )


def _with_sub_questions(
    first: list[str], second: list[str], below: list[list[str]]
) -> list[str] | None:
    """A question stands over the first of its columns, and the second row tells them apart."""
    second = ["" if sub == title else sub for title, sub in zip(first, second, strict=True)]
    continues = [bool(sub) and not title for title, sub in zip(first, second, strict=True)]
    is_grouped = [
        own or after for own, after in zip(continues, [*continues[1:], False], strict=True)
    ]
    alone = {at: sub for at, sub in enumerate(second) if sub and not is_grouped[at]}
    if not first[0] or _figures(list(alone.values())).any():
        return None
    is_new = {at: all(row[at] != sub for row in below) for at, sub in alone.items()}
    # In other languages, the word for Response shows by standing under several questions.
    repeated = [sub for at, sub in alone.items() if is_new[at]]
    marks = {
        at
        for at, sub in alone.items()
        if is_new[at] and (_key(sub) in ONE_ANSWER or repeated.count(sub) > 1)
    }
    named = sum(_key(alone[at]) in ONE_ANSWER for at in marks)
    has_grid = any(continues) and not _figures(second)[continues].all()
    lacks_id = _key(first[0]) in RESPONSE_IDS and not second[0] and all(row[0] for row in below)
    if not (named + has_grid + lacks_id > 1 or (lacks_id and marks and len(marks) == len(alone))):
        return None
    titles, question, plain = [], "", {"", *ONE_ANSWER, *(_key(alone[at]) for at in marks)}
    for title, sub in zip(first, second, strict=True):
        question = title or question
        titles.append(title if _key(sub) in plain else f"{question} - {sub}")
    return titles


def _ticked(options: dict[int, str], columns: list[pa.Array]) -> list[int]:
    """A tick is the option's own words or, in a numeric export, its place or a 1."""
    seen = {}
    for at in options:
        if len(spellings := columns[at].unique()) < 10:
            seen[at] = {" ".join(each.split()) for each in spellings.to_pylist()}
    places = {at: str(place) for place, at in enumerate(options, 1)}
    for ticks in (options, places, dict.fromkeys(options, "1")):
        fitting = [at for at in seen if seen[at] <= {ticks[at], ""}]
        found = set[str]().union(*(seen[at] for at in fitting))
        # One column may be for “Other (please specify)”.
        is_all = len(fitting) >= max(2, len(options) - 1)
        if is_all and found - {""} and ("" in found or ticks is options):
            return fitting
    return []
