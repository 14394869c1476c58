"""Notes are data: they merge by code and column, and are worded only when shown."""

import ast
import io
from pathlib import Path
from string import Formatter

import pytest

from commensura.clustering.base import codes
from commensura.clustering.base.codes import OFFERS, Code
from commensura.clustering.base.notes import Choice, Note, merged
from commensura.clustering.base.sentences import offer, sentence
from commensura.clustering.tables.reading import parts
from commensura.clustering.tables.reading.expected import Doubts, Expected, File
from commensura.clustering.tables.reading.omissions import demoted_columns
from commensura.command_line.reading import worded
from tests.examples import table_of

WINE, MEAT = (f"Amount spent last year on {each}" for each in ("wine", "meat"))


@pytest.fixture
def doubts_in_parts(monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 4000)

    def doubts_in_parts(lines):
        data = "\n".join([f"id,{WINE},{MEAT}", *lines]).encode()
        file, doubts = File("later.csv", lambda: io.BytesIO(data)), Doubts()
        tables = list(Expected(file, {WINE: "numeric", MEAT: "numeric"}).tables())
        assert len(tables) > 3
        for table in tables:
            doubts.add(table)
        return doubts.notes

    return doubts_in_parts


def plain_lines():
    return [f"C{n},{n % 97},{n % 89}" for n in range(3000)]


def test_meat_is_not_lost_behind_wine_and_counts_add_up(doubts_in_parts):
    lines = plain_lines()
    lines[10], lines[1500], lines[2500] = "A,n/a,5", "B,ask,5", "C,later,soon"
    assert list(map(sentence, doubts_in_parts(lines))) == [
        f"{WINE}: a gap stands for 3 cells with no number, such as “ask”, “n/a” and “later”.",
        f"{MEAT}: a gap stands for 1 cell with no number, such as “soon”.",
    ]


@pytest.mark.parametrize("rows", [[10], [10, 1500, 2500], [1500, 2500]])
def test_the_rows_that_every_part_is_read_behind_count_once(doubts_in_parts, rows):
    lines = plain_lines()
    for row in rows:
        lines[row] = "A,5"
    (note,) = doubts_in_parts(lines)
    assert (note.code, note.values) == (Code.SHORT_ROWS, {"count": len(rows), "row": rows[0] + 2})


def test_notes_with_other_codes_stay_apart():
    notes = [Note(Code.DECIMAL_COMMA, "a"), Note(Code.SERIAL_DATES, "a")]
    assert merged(notes * 2) == notes


def test_a_column_can_be_shown_by_another_name():
    table = table_of(
        "id,flag,a,b\n" + "".join(f"{n},{n % 2},{n % 7}.5,{n % 5}.5\n" for n in range(30))
    )
    said = sentence(demoted_columns(table, ["a", "b"], 2), str.upper)
    assert said == "Left out of the distance: ID (identifier); FLAG (yes or no)."
    assert sentence(Note(Code.DECIMAL_COMMA, "a"), str.upper) == "A: read with a decimal comma."


def test_a_files_text_is_never_taken_for_a_template():
    note = Note.of(Code.GAPS, "{count}|#", count=2, what="number", cells=("{0.__class__}",))
    assert (
        sentence(note)
        == "{count}|#: a gap stands for 2 cells with no number, such as “{0.__class__}”."
    )


def test_each_interface_adds_its_own_cure():
    (note,) = table_of("day,n\n01/02/2024,1\n03/04/2024,2\n")["day"].notes
    assert (note.code, note.choice) == (Code.EITHER_DATE_ORDER, Choice("date_order", "mdy", "day"))
    assert offer(note) == "Read month first"
    assert worded(note) == f'{sentence(note)} Read month first with --date-order "day=mdy".'


def test_every_note_made_by_name_has_what_its_template_needs():
    checked = 0
    for path in Path(codes.__file__).parents[1].rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in ("Note.of", "unread.note"):
                name = ast.unparse(call.args[0])
                if name.startswith("Code."):
                    code, given = Code[name[5:]], {each.arg for each in call.keywords}
                    needed = {field for _, field, _, _ in Formatter().parse(code.value) if field}
                    # A count may be filled in afterwards.
                    assert needed - {"column", "count"} <= given, code
                    assert "choice" not in given or code in OFFERS, code
                    checked += 1
    assert checked > 40
