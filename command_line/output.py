import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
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


def write_whole(files: Mapping[Path, Iterable[bytes]]) -> None:
    """All or nothing: a failed run leaves every earlier file as it was."""
    drafts = {}
    try:
        with ExitStack() as folders:
            for given, chunks in files.items():
                path = given.resolve()
                drafts[path] = Path(
                    folders.enter_context(TemporaryDirectory(dir=path.parent)), "draft"
                )
                with drafts[path].open("wb") as file:
                    file.writelines(chunks)
                if path.exists():
                    drafts[path].chmod(path.stat().st_mode)
            for path, draft in drafts.items():
                draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def chunks_for(path: Path, sheets: Iterable["Sheet"]) -> Iterator[bytes]:
    from clustering.exporting.formats import FORMATS

    yield from FORMATS.get(path.suffix.lower().lstrip("."), FORMATS["csv"])(sheets)


def write_sheets(path: Path, sheets: Iterable["Sheet"]) -> None:
    write_whole({path: chunks_for(path, sheets)})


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
