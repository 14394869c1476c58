import codecs
import io
import json
import secrets
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from commensura.clustering.base.errors import InputError

if TYPE_CHECKING:
    from commensura.clustering.tables.sheet import Sheet

PLAIN_SIGNS = str.maketrans("−–×÷“”‘’", "--x/\"\"''")


def check_destination(path: Path, inputs: Iterable[Path | None], option: str = "--out") -> None:
    for each in filter(None, inputs):
        if path.resolve() == each.resolve() or (
            path.exists() and each.exists() and path.samefile(each)
        ):
            raise InputError(f"{option} would overwrite {each}. Choose another name.")
    is_misnamed = option == "--out" and path.suffix.lower() in (".xls", ".parquet", ".json")
    if is_misnamed or (path.exists() and not path.is_file()):
        ending = " that ends in .csv or .xlsx" if option == "--out" else ""
        raise InputError(f"Cannot write {path}. Give {option} a file name{ending}.")
    if not path.resolve().parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no such folder. Choose another place.")


def write_whole(files: Mapping[Path, Iterable[bytes]]) -> None:
    """All or nothing: a failed run leaves every earlier file as it was."""
    drafts: dict[Path, Path] = {}
    try:
        for given, chunks in files.items():
            path = given.resolve()
            # Beside its destination and not by tempfile, so that it has that folder's permissions.
            draft = drafts[path] = path.with_name(f".commensura-{secrets.token_hex(8)}")
            with draft.open("xb") as file:
                if path.exists():
                    draft.chmod(path.stat().st_mode)
                file.writelines(chunks)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    finally:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()


def chunks_for(path: Path, sheets: Iterable["Sheet"]) -> Iterator[bytes]:
    from commensura.clustering.exporting.delimited import guard_note
    from commensura.clustering.exporting.formats import FORMATS

    ending, note = path.suffix.lower().lstrip("."), None

    def watched() -> Iterator["Sheet"]:
        nonlocal note
        for sheet in sheets:
            note = note or (None if ending == "xlsx" else guard_note(sheet))
            yield sheet

    yield from FORMATS.get(ending, FORMATS["csv"])(watched())
    if note:
        print_line(note, err=True)


def write_sheets(path: Path, sheets: Iterable["Sheet"]) -> None:
    write_whole({path: chunks_for(path, sheets)})


def print_json(result: dict[str, object]) -> None:
    click.echo(json.dumps(result, indent=2, allow_nan=False))


def write_any_text() -> None:
    """Where the output's encoding lacks a character, a sign is made plain and a letter escaped."""

    def spelt_out(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        lacking = error.object[error.start : error.end].translate(PLAIN_SIGNS)
        return lacking.encode("ascii", "backslashreplace").decode(), error.end

    codecs.register_error("spelt-out", spelt_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spelt-out")


def printable(text: str) -> str:
    """Text from a file must not be able to steer the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)


def print_line(text: str, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    click.echo()
    for line in lines:
        print_line("  ".join(map(str.ljust, line, widths)).rstrip())


def print_notes(notes: Sequence[str]) -> None:
    if notes:
        print_line("")
    for note in notes:
        print_line(f"- {note}")
