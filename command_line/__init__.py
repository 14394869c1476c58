"""The `commensura` command. Each subcommand imports its libraries late, so --help is instant."""

import atexit
import gc
import os
import signal
import sys
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from commensura.clustering.base.errors import OUT_OF_MEMORY, InputError, disk_failure
from commensura.command_line.apply import apply
from commensura.command_line.compare import compare
from commensura.command_line.drift import drift
from commensura.command_line.fit import fit
from commensura.command_line.inspect import inspect
from commensura.command_line.output import print_line, write_any_text
from commensura.command_line.robustness import robustness
from commensura.command_line.serve import serve
from commensura.command_line.sql import sql
from commensura.command_line.summarise import summarise
from commensura.command_line.sweep import sweep


class Commands(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """As a program of its own."""
        write_any_text()
        # Or Python would search every library's objects for garbage, several times, as it ends.
        atexit.register(gc.freeze)
        # Leaving by an exception removes any half-written file, which holds customers' rows.
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            if (ending := getattr(signal, name, None)) and signal.getsignal(
                ending
            ) != signal.SIG_IGN:
                signal.signal(ending, lambda number, frame: sys.exit(128 + number))
        return super().__call__(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = args[0] if args else ""
        # Click's own error suggests the command that a slip of the finger meant.
        is_command = get_close_matches(first, self.commands) and first.isalpha()
        is_named = first in [*self.commands, *ctx.help_option_names] or (
            is_command and not Path(first).exists()
        )
        return super().parse_args(ctx, args if is_named else ["serve", *args])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            message = str(error)
        except MemoryError:
            message = OUT_OF_MEMORY
        except BrokenPipeError:
            raise
        except OSError as error:
            message = disk_failure(error)
        print_line(f"Error: {message}", err=True)
        ctx.exit(2)


@click.group(
    cls=Commands,
    commands=[serve, inspect, fit, compare, sweep, robustness, summarise, apply, drift, sql],
    context_settings={"help_option_names": ["-h", "--help"]},
)
def commensura() -> None:
    """Customer segmentation that shows who changes segment when the weights change.

    With no command, it opens the dashboard.
    """
    # The libraries' own threads spin while they wait, which starves ours and the browser's.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # Importing makes a million objects and no garbage, and collecting took a fifth of the start.
    gc.set_threshold(200_000)
