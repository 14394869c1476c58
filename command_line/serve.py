import os
import sys
import threading
import time
import webbrowser
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commensura.command_line.reading import overruled, reading_options

if TYPE_CHECKING:
    from commensura.server.store import Store


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 8471, or else a free one.")
@click.option("--host", help="The address to listen on. Beyond this computer, it is a room.")
@click.option("--room", is_flag=True, help="Let others join by a link and QR code with a key.")
@click.option("--public-url", default="", metavar="URL", help="A room's address behind a proxy.")
@click.option("--no-browser", is_flag=True, help="Print the link without opening it.")
@reading_options
def serve(
    file: Path | None,
    port: int | None,
    host: str | None,
    room: bool,
    public_url: str,
    no_browser: bool,
    **options: Any,
) -> None:
    """Open the dashboard, on FILE or on a synthetic sample."""
    from rich.console import Console

    with Console(stderr=True).status("Starting Commensura"):
        from commensura.clustering.results.source import Source
        from commensura.clustering.tables.reading.files import AUTOMATIC, bytes_of
        from commensura.components.dashboard import build_app
        from commensura.server.connections import allow_enough_files, most_browsers
        from commensura.server.listening import listen
        from commensura.server.store import Store

        store = Store(
            Source(bytes_of(file), file.name, overruled(AUTOMATIC, options)) if file else None,
            folder=_own_folder(),
        )
        allow_enough_files()
        server, link = listen(build_app, store, host, port, room, public_url)
        if store.opening:
            # A file with nothing to cluster is refused here, and not in the page.
            store.opening.study(store.opening.first_reading).default_recipe()
    click.echo("Commensura is ready. Press Ctrl+C to stop.")
    if store.room:
        import segno

        click.echo(f"Up to {most_browsers()} people can be active at once.")
        click.echo(f"Anyone with this link can join:\n{link}")
        if sys.stdout.isatty():
            segno.make(link, micro=False).terminal(compact=True)
        also = " and opens your file" if store.opening else ""
        click.echo(f"This one makes you the presenter{also}, so keep it to yourself:")
        link = store.room.presenter_link
    if store.opening:
        link += f"#file={store.opening_key}"
    click.echo(link)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    threading.Thread(target=_warm_up, args=[store], daemon=True).start()
    server.run()


def _own_folder() -> Path:
    """Where analyses are saved between starts."""
    return Path(os.environ.get("COMMENSURA_HOME") or click.get_app_dir("commensura", roaming=False))


def _warm_up(store: "Store") -> None:
    """While the browser loads the page. A tiny file would not compile all of the engine."""
    from commensura.command_line.progress import progress
    from commensura.page_state.state import first_state

    with progress("Loading the engine"):
        for source in filter(None, [store.sample, store.opening]):
            first_state(source)
    # The first drag that regroups anyone would wait for this. The first picture must not.
    time.sleep(2.5)
    import_module("scipy.optimize")
