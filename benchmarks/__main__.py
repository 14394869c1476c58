import click

from benchmarks import (
    api,
    commands,
    endurance,
    engine,
    files,
    methods,
    page,
    preparing,
    robustness,
    room,
    shapes,
    tabs,
    verdict,
)

PARTS = {
    part.__name__.removeprefix("benchmarks."): part.run
    for part in (
        engine,
        shapes,
        page,
        tabs,
        commands,
        api,
        methods,
        robustness,
        verdict,
        files,
        preparing,
        room,
        endurance,
    )
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def benchmarks(parts: tuple[str, ...]) -> None:
    """Print the tables of docs/benchmarks.md. Run it on an idle machine."""
    for part in parts or PARTS:
        PARTS[part]()


benchmarks()
