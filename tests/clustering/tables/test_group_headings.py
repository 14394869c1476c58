"""Reports that print a heading over each group of customers. Every table here is invented."""

import pytest

from commensura.clustering.base.codes import Code
from tests.examples import table_of

PEOPLE = "Ann Lee,Bo Wu,Cy Orr,Di Fox,Ed Day,Flo Ng,Gus Roe,Hal Ito,Ida Poe".split(",")
HEADER = "Customer,Spend,Visits"
REGIONS = ("North", "South", "West")


def report(names, headings, after=lambda spend: []):
    lines = [HEADER]
    for group, heading in enumerate(headings):
        own = range(3 * group, 3 * group + 3)
        lines += [f"{heading},,"] if heading else []
        lines += [f"{names[at]},{10 + at * at},{at * 5 % 7 + 1}" for at in own]
        lines += after(sum(10 + at * at for at in own))
    return "\n".join(lines) + "\n"


def codes_in(table):
    return {note.code for note in table.file_notes}


NUMBERS = [str(7001 + 3 * at) for at in range(9)]
FIRST_NAMES = [name.split()[0] for name in PEOPLE]
REPORTS = {
    "numeric IDs": report(NUMBERS, REGIONS),
    "none over the first group": report([f"C{each}" for each in NUMBERS], ("", "", "Lapsed")),
    "full names": report(PEOPLE, REGIONS),
    "colons": report(PEOPLE, [f"Region: {each}" for each in REGIONS]),
    "capitals": report(FIRST_NAMES, [each.upper() for each in REGIONS]),
    "blank rows": report(FIRST_NAMES, REGIONS, lambda _: [",,"]),
    "subtotals": report(FIRST_NAMES, REGIONS, lambda spend: [f"Total,{spend},"]),
    "a column of their own": report([""] * 9, REGIONS),
    "repeated on their rows": report([each for each in REGIONS for _ in range(3)], REGIONS),
    "repeated headers": report(FIRST_NAMES, ("", f"South,,\n{HEADER}", "")).replace("ts,,", "ts"),
}


@pytest.mark.parametrize("content", REPORTS.values(), ids=REPORTS)
def test_headings_are_not_customers(content):
    table = table_of(content)
    assert table["Spend"].values.tolist() == [10 + at * at for at in range(9)]
    assert Code.GROUP_HEADINGS in codes_in(table)
    assert Code.DOUBTFUL_KEPT not in codes_in(table)
    assert table_of(content, extra_rows="keep").rows > 9


def test_headings_that_could_be_names_are_asked_about():
    content = report(FIRST_NAMES, REGIONS)
    assert table_of(content).rows == 12
    assert Code.DOUBTFUL_KEPT in codes_in(table_of(content))
    assert table_of(content, extra_rows="skip-doubtful").rows == 9


@pytest.mark.parametrize(
    ("names", "lone"),
    [
        (PEOPLE, ("", "Jo Ash", "Kit Orme")),
        (NUMBERS, ("7100", "7101", "X7102")),
        (["Yes"] * 9, ["I do not consent"] * 3),
        (["Male", "Female", "Male"] * 3, ("Male", "Female", "")),
    ],
)
def test_a_customer_with_only_a_name_or_one_answer_stays(names, lone):
    table = table_of(report(names, lone))
    assert table.rows == 9 + sum(map(bool, lone))
    assert Code.GROUP_HEADINGS not in codes_in(table)
