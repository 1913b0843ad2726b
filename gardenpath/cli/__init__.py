"""The command line: one file a command."""

import errno
import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from gardenpath.errors import GardenpathError

_COMMANDS = (
    "parse",
    "stream",
    "roles",
    "surprisal",
    "view",
    "models",
    "train",
    "distil",
    "eval",
    "oracle",
    "incrementality",
    "lexicon",
    "codes",
)


class _Commands(click.Group):
    """Imports a command when it is called, and turns what users can mend into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"gardenpath.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # Leaving by an exception, and not at once, removes any half-written file.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        # Trees are many small lists without cycles, which the collector would keep rescanning.
        gc.set_threshold(200_000)
        try:
            return super().invoke(ctx)
        except GardenpathError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # Click leaves quietly
            # Python would try to flush a failed standard output once more at exit.
            if error.filename is None and sys.stdout is sys.__stdout__:
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gardenpath")
def main() -> None:
    """Transition-based parsers that read a sentence word by word.

    \b
    Example:
      echo "Short cuts make long delays." | gardenpath parse --to pretty
    """
