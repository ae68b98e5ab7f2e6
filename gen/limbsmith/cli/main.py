"""The entry point: every outcome becomes an exit status and a message, never a traceback."""

import os
import re
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import typer

from limbsmith.cli.commands import COMMANDS, app
from limbsmith.cli.output import say_json, tell
from limbsmith.errors import INTERRUPTED, InputError, InternalError, LimbsmithError
from limbsmith.spec.wording import either
from limbsmith.version import VERSION

_PIPE_CLOSED = 128 + 13  # as a shell reports a program that SIGPIPE ended
# For the usual slips, by the command and the parser's complaint.
_ADVICE = (
    (r"(gen|prove|curve): .*extra argument", "Quote a value with spaces: --prime '2^255 - 19'"),
    (r"(check|bench|diff): No such option: -[DIOm]\b", "A compiler's flags go in --cflags='...'"),
    (
        r"update: No such option",
        "`update` keeps a folder's options. To change one, run `gen` again: the folder's\n"
        "  README.md has the command.",
    ),
    (r"limbsmith: No such command", f"Expected {either(COMMANDS)}."),
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        # Not app(): its own handlers would exit with statuses that mean something else here.
        command = typer.main.get_command(app)
        with command.make_context("limbsmith", list(arguments)) as context:
            command.invoke(context)
        return 0
    except typer.Exit as stop:
        return stop.exit_code
    except BrokenPipeError:
        _discard_stdout()
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        status, message = INTERRUPTED, "Interrupted."
    except typer.TyperException as error:
        status, message = InputError.exit_status, _usage_message(error)
    except LimbsmithError as error:
        status, message = error.exit_status, str(error)
    except OSError as error:  # such as a full disk under stdout, or no temporary folder
        place = f"{error.filename}: " if error.filename else ""
        status, message = InputError.exit_status, f"{place}{error.strerror or error}."
    except Exception as error:
        status, message = InternalError.exit_status, _bug_message(error)

    with suppress(OSError):
        tell(message)
    try:
        # The parser may have stopped before it reached the option.
        if "--json" in arguments:
            say_json({"ok": False, "status": status, "error": message})
        sys.stdout.flush()
    except OSError:
        _discard_stdout()
    return status


def _usage_message(error: typer.TyperException) -> str:
    context = getattr(error, "ctx", None)
    command = context.command_path if context else "limbsmith"
    message = error.format_message()
    advice = [text for pattern, text in _ADVICE if re.search(pattern, f"{command}: {message}")]
    return "\n  ".join([message, *advice, f"See `{command} --help`."])


def _bug_message(error: Exception) -> str:
    if os.environ.get("LIMBSMITH_TRACEBACK"):
        traceback.print_exception(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}: {error}\n"
        f"  This is a bug in limbsmith {VERSION}. Please report it with the command; "
        "LIMBSMITH_TRACEBACK=1 shows more."
    )


def _discard_stdout() -> None:
    """Python flushes stdout once more as it exits, which would fail again, loudly."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
