import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from clustering.errors import InputError

if TYPE_CHECKING:
    from clustering.exporting.sheet import Sheet


def check_destination(path: Path, inputs: Iterable[Path | None], option: str = "--out") -> None:
    for each in filter(None, inputs):
        if path.resolve() == each.resolve() or (
            path.exists() and each.exists() and path.samefile(each)
        ):
            raise InputError(f"{option} would overwrite {each}. Choose another name.")
    is_misnamed = option == "--out" and path.suffix.lower() in (".xls", ".parquet", ".json")
    if is_misnamed or (path.exists() and not path.is_file()):
        ending = " that ends in .csv or .xlsx" * (option == "--out")
        raise InputError(f"Cannot write {path}. Give {option} a file name{ending}.")
    if not path.resolve().parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no such folder. Choose another place.")


def write_whole(path: Path, chunks: Iterable[bytes]) -> None:
    """All or nothing: a failed run leaves any earlier file as it was."""
    path = path.resolve()
    try:
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / path.name
            with draft.open("wb") as file:
                file.writelines(chunks)
            if path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def write_sheets(path: Path, sheets: Iterable["Sheet"]) -> None:
    from clustering.exporting.formats import FORMATS

    write_whole(path, FORMATS.get(path.suffix.lower().lstrip("."), FORMATS["csv"])(sheets))


def print_json(result: dict[str, object]) -> None:
    click.echo(json.dumps(result, indent=2, allow_nan=False))


def print_line(text: str) -> None:
    """Text from a file must not be able to steer the terminal."""
    click.echo("".join(each if each.isprintable() else " " for each in text))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    click.echo()
    for line in lines:
        print_line("  ".join(map(str.ljust, line, widths)).rstrip())


def print_notes(notes: Sequence[str]) -> None:
    for line in [""] * bool(notes) + [f"- {note}" for note in notes]:
        print_line(line)
