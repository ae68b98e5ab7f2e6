"""The commands, in modules named as in `api`. Each imports that late, so that --help is quick."""

from collections.abc import Callable
from typing import Annotated

import typer
from typer import Option

from limbsmith.cli.commands import curves, differential, generation, upkeep, verification
from limbsmith.cli.commands.options import Json
from limbsmith.cli.output import say, say_json
from limbsmith.errors import InputError
from limbsmith.version import VERSION

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def limbsmith(
    context: typer.Context,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
    json: Json = False,
) -> None:
    """Turn a prime into fast, constant-time field code for x86-64 and 32-bit ARM.

    \b
      limbsmith gen --prime '2^255 - 19' --name f25519 --target cortex-m4 -o f25519
      limbsmith check f25519

    Exit status: 0 done, 1 a check or a proof failed, 2 bad input, 3 a tool is missing, 4 a bug.
    """
    context.obj = json
    if version:
        if json:
            say_json({"ok": True, "version": VERSION})
        else:
            say(f"limbsmith {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        raise InputError(f"Give a command.\n\n{context.get_help()}")


COMMANDS: dict[str, Callable[..., None]] = {
    "gen": generation.gen,
    "check": verification.check,
    "prove": verification.prove,
    "bench": verification.bench,
    "diff": differential.diff,
    "status": upkeep.status,
    "update": upkeep.update,
    "curve": curves.curve,
    "list": curves.list_,
}
for _name, _command in COMMANDS.items():
    app.command(_name)(_command)
