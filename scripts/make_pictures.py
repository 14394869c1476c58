"""Remakes the pictures in docs/pictures from the real app, on the synthetic samples."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from selenium.common import TimeoutException

from scripts.chromium import obtain
from scripts.pictures import pages
from scripts.pictures.drag import drag
from scripts.pictures.tutorial import tutorial

ROOT = Path(__file__).parents[1]
SCENES: dict[str, Callable[..., None]] = {
    "drag": drag,
    "tutorial": tutorial,
    "sample": pages.sample,
    "survey": pages.survey,
    "room": pages.room,
}


@contextmanager
def links_to_app(is_room: bool) -> Iterator[list[str]]:
    """Starts it on loopback with nothing saved. A room's second link is the presenter's."""
    command = [sys.executable, "app.py", "--no-browser", "--port", "0"]
    if is_room:
        command += ["--room", "--host", "127.0.0.1"]
    with TemporaryDirectory() as home:
        settings = os.environ | {"COMMENSURA_HOME": home}
        app = subprocess.Popen(command, cwd=ROOT, env=settings, stdout=subprocess.PIPE, text=True)
        try:
            links = (line.strip() for line in app.stdout or [] if line.startswith("http"))
            yield [next(links), next(links)] if is_room else [next(links)]
        finally:
            app.kill()
            app.communicate()


@click.command()
@click.argument("scenes", nargs=-1, type=click.Choice(list(SCENES)))
def main(scenes: tuple[str, ...]) -> None:
    """Take the pictures of SCENES, or all. A scene stops where the page and the manual differ."""
    obtain()
    failed = []
    for is_room, names in groupby(scenes or SCENES, lambda name: name == "room"):
        with links_to_app(is_room) as links:
            for name in names:
                click.echo(name)
                try:
                    SCENES[name](*links)
                except TimeoutException as error:
                    failed.append(f"{name}: {error.msg}")
    if failed:
        sys.exit("\n".join(failed))


if __name__ == "__main__":
    main()
