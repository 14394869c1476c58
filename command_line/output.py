import json
from collections.abc import Iterable, Sequence

import click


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
