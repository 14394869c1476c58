"""What reading left out is said beside the result, with options that can be pasted."""

import json
import shlex
from types import SimpleNamespace

import pytest

from commensura.command_line import reading
from commensura.command_line.reading import pasteable

REPORT = (
    "Customers in 2024\nID,gender_cd,rate,age,spend\n"
    + "".join(f"{n},{n % 3 * 4},0.3,{20 + n * 7 % 50},{10 * n}\n" for n in range(30))
    + "Total,,,,4350\n"
)
TILL = "Customer,Date,Amount,Coupon\n" + "".join(
    f"{name},2024-01-{day:02},{day * 7 % 40 + len(name)},{'X' if day == 1 else ''}\n"
    for name in ("Acme", "Bolt", "Crane", "Total")
    for day in range(1, 13)
)


def notes_of(result):
    return json.loads(result.stdout)["notes"]


def test_fit_says_what_reading_dropped_and_demoted(run):
    notes, text = notes_of(run("fit", REPORT, "--json")), run("fit", REPORT).stdout
    for words in (
        "1 title row skipped",
        "A totals row was skipped",
        "Left out of the distance: ID (identifier); gender_cd (coded); rate (constant).",
        '--role "gender_cd=cluster"',
    ):
        assert (words in " ".join(notes), words in text) == (True, True), words


def test_what_the_user_chose_is_not_reported_as_a_guess(run):
    options = "--role", "ID=id", "--role", "rate=ignore", "--weight", "gender_cd=1"
    assert "Left out" not in run("fit", REPORT, *options).stdout


def test_a_doubtful_row_names_the_option_that_skips_it(run):
    content = REPORT.replace("4350", "99")
    assert "Skip such rows with --extra-rows skip-doubtful." in run("fit", content).stdout
    assert run("fit", content, "--extra-rows", "skip-doubtful").stdout.startswith("30 rows")


@pytest.mark.parametrize("command", ["fit", "inspect"])
def test_transactions_are_called_so_and_the_cure_runs(run, command):
    warning, cure = notes_of(run(command, TILL, "--json"))[0].split(": commensura summarise in.csv")
    assert warning.startswith("This looks like transactions: 4 customers over 48 lines.")
    assert json.loads(run("summarise", TILL, *shlex.split(cure), "--json").stdout)["rows"] == 4
    assert "transactions" not in run(command, REPORT).stdout


@pytest.mark.parametrize(
    "value", ["New members", "Spend ($)=id", 'a "b"', "it's", "$x!", "a&b", ""]
)
def test_a_suggested_argument_survives_the_shell(value, monkeypatch):
    monkeypatch.setattr(reading, "os", SimpleNamespace(name="posix"))
    assert shlex.split(pasteable("--sheet", value)) == ["--sheet", value]


def test_windows_gets_double_quotes(monkeypatch):
    monkeypatch.setattr(reading, "os", SimpleNamespace(name="nt"))
    typed = pasteable("--sheet", "New members", "R&D", 'a "b"', "C:\\my data\\")
    assert typed == '--sheet "New members" "R&D" "a ""b""" "C:\\my data\\\\"'


def test_another_sheet_is_suggested_in_quotes(run):
    from tests.clustering.tables.test_forms import TYPED, workbook_of

    book = workbook_of(**{"Old": TYPED, "New members": TYPED})
    assert '--sheet "New members".' in run("inspect", book).stdout
