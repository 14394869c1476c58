import os
from tempfile import TemporaryDirectory

import click

from benchmarks import (
    api,
    commands,
    delivering,
    endurance,
    engine,
    files,
    large_shapes,
    latent,
    learning,
    methods,
    page,
    page_tables,
    preparing,
    questionnaire,
    robustness,
    room,
    shapes,
    suggesting,
    surveys,
    tabs,
    verdict,
    waits,
)

PARTS = {
    part.__name__.removeprefix("benchmarks."): part.run
    for part in (
        engine,
        shapes,
        large_shapes,
        page,
        page_tables,
        tabs,
        commands,
        api,
        methods,
        latent,
        robustness,
        verdict,
        learning,
        suggesting,
        files,
        preparing,
        surveys,
        questionnaire,
        waits,
        delivering,
        room,
        endurance,
    )
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def benchmarks(parts: tuple[str, ...]) -> None:
    """Print the tables of docs/benchmarks.md. Run it on an idle machine."""
    with TemporaryDirectory() as home:
        # Or the app would save these tables' settings among the user's own.
        os.environ["COMMENSURA_HOME"] = home
        for part in parts or PARTS:
            PARTS[part]()


benchmarks()
