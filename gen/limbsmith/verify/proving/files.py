"""Reads a folder's files, whatever they hold, and quotes their lines."""

from collections.abc import Sequence
from pathlib import Path

from limbsmith.emit.kernel_files.source_lines import plain_text
from limbsmith.errors import InputError

_MOST_BYTES = 1 << 28  # well above the longest file that --unroll full writes
_QUOTED = 100  # characters of a line


def quoted_line(lines: Sequence[str], number: int) -> str:
    line = " ".join("".join(lines[number - 1 : number]).split())
    return f"{number}: {line[:_QUOTED]}{'...' * (len(line) > _QUOTED)}"


def read_source(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputError(f"{path} is missing. `limbsmith update` restores it.")
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if len(content) > _MOST_BYTES:
        raise InputError(f"{path} is larger than {_MOST_BYTES >> 20} MiB.")
    return plain_text(content.decode(errors="replace"))
