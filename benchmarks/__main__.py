import click

from benchmarks import engine, files, methods, page, robustness, room

PARTS = {
    "engine": engine.run,
    "page": page.run,
    "files": files.run,
    "room": room.run,
    "methods": methods.run,
    "robustness": robustness.run,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def benchmarks(parts: tuple[str, ...]) -> None:
    """Print the tables of docs/benchmarks.md. Run it on an idle machine."""
    for part in parts or PARTS:
        PARTS[part]()


benchmarks()
