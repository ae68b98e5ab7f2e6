"""Where text goes: results to stdout, messages and progress to stderr.

Nothing here interprets markup, and nothing that a user wrote reaches the terminal as a control.
"""

import json
import sys
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TextIO

from limbsmith.progress import Progress
from limbsmith.spec.wording import printable


def say(text: str = "") -> None:
    _write(sys.stdout, text)


def tell(message: str) -> None:
    _write(sys.stderr, message)


def say_json(document: object) -> None:
    say(json.dumps(document, indent=2))


def say_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], numeric: Collection[int] = ()
) -> None:
    """Print each row on one line, whatever the terminal's width, so that grep and awk work."""
    cells = [list(headings), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.rjust(width) if column in numeric else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        say("  ".join(padded).rstrip())


@contextmanager
def progress_bar(*, or_lines: bool = False, sparse: bool = False) -> Iterator[Progress | None]:
    """Yield a callback that draws on stderr.

    If that is no terminal, yield None, or with `or_lines` a callback that names each step once,
    or with `sparse` one that writes a line now and then.
    """
    if sparse and not sys.stderr.isatty():
        yield _sparse_lines()
        return
    if not sys.stderr.isatty():
        tell_once = cache(tell)
        yield (lambda what, done, total: tell_once(what)) if or_lines else None
        return
    from rich.console import Console
    from rich.progress import BarColumn, TextColumn, TimeElapsedColumn
    from rich.progress import Progress as Bar

    columns = BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    console = Console(stderr=True)
    with Bar(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda what, done, total: bar.update(
            task, description=printable(what), completed=done, total=total
        )


def _sparse_lines() -> Progress:
    """The lines come after 4 s, 8 s, 16 s and so on, and then one a minute."""
    start, due = time.monotonic(), 4.0

    def line(what: str, done: int, total: int) -> None:
        nonlocal due
        if (spent := time.monotonic() - start) >= due:
            due = spent + min(spent, 60)
            tell(f"[{done / total:4.0%}, {spent:.0f} s] {what}")

    return line


def _cell(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:,.1f}".removesuffix(".0")
    return f"{value:,}" if isinstance(value, int) else str(value)


def _write(stream: TextIO, text: str) -> None:
    shown, encoding = printable(text), stream.encoding or "utf-8"
    print(shown.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
