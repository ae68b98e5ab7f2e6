"""Follows a page as its reader would. Each fenced block is one of three things:

- `sh`: commands, run in order as in one shell. Each must exit with 0, unless its comment starts
  with "exits with N".
- `text`: lines that the last `sh` block printed, in any order. "..." stands for anything.
- a file, which its first line names in a comment. C must also compile without a warning.

Any other block is an error, and so is a command in the prose that is never run.
"""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

from docs.markdown_pages import blocks, code_spans

_SECONDS_FOR_A_COMMAND = 600
_FILE_NAME = re.compile(r"(?:/\*|#) ([\w.]+)(?: \*/)?\n")
_ANNOUNCED = re.compile(r"\s# exits with (\d+)")


def _commands(script: str) -> list[str]:
    lines = (line.strip() for line in script.replace("\\\n", " ").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def _words(command: str) -> list[str]:
    return shlex.split(command, comments=True)


def _is_printed(line: str, output: str) -> bool:
    pattern = ".*".join(re.escape(part.strip()) for part in " ".join(line.split()).split("..."))
    return any(re.fullmatch(pattern, " ".join(x.split())) for x in output.splitlines())


class Reader:
    """A shell that starts in `root`. There, a line of `ci_script` that calls make counts as run."""

    def __init__(self, root: Path, environment: dict[str, str], ci_script: str) -> None:
        self._root = root
        self._environment = environment | {"PWD": str(root)}
        self._run_by_ci = [_words(x) for x in ci_script.splitlines() if re.match(r"make\b", x)]
        self._ran: list[list[str]] = []

    @property
    def _folder(self) -> Path:
        return Path(self._environment["PWD"])

    def follow(self, page: str) -> None:
        output, sources = "", []
        for block in blocks(page):
            if block.language == "sh":
                output = "".join(self._run(command) for command in _commands(block.text))
            elif block.language == "text":
                for line in block.text.splitlines():
                    assert _is_printed(line, output), f"not printed: {line}\n{output}"
            else:
                named = _FILE_NAME.match(block.text)
                assert named, f"this block is no command, output or named file:\n{block.text}"
                (self._folder / named[1]).write_text(block.text, encoding="utf-8")
                sources += [self._folder / named[1]] * (block.language == "c")
        for source in sources:
            self._compile(source)
        for span in code_spans(page):
            assert not self._is_unrun_command(span), f"`{span}` is never run"

    def _run(self, command: str) -> str:
        if self._folder == self._root and _words(command) in self._run_by_ci:
            return ""
        saved = self._root.parent / "environment"  # carries cd and activate to the next command
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", f"trap 'env -0 > \"$0\"' EXIT\n{command}", saved],
            cwd=self._folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=_SECONDS_FOR_A_COMMAND,
            check=False,
        )
        announced = int(match[1]) if (match := _ANNOUNCED.search(command)) else 0
        assert done.returncode == announced, f"{command}\nexited {done.returncode}:\n{done.stdout}"
        self._environment = dict(x.split("=", 1) for x in saved.read_text().split("\0") if x)
        self._ran.append(_words(command))
        return done.stdout

    def _compile(self, source: Path) -> None:
        headers = sorted({f"-I{header.parent}" for header in source.parent.rglob("*.h")})
        flags = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"]
        self._run(shlex.join(["cc", *flags, *headers, str(source)]))

    def _is_unrun_command(self, span: str) -> bool:
        """A program with arguments is a command. Prose may give only the start of one."""
        program, *arguments = span.split()
        if not (arguments and shutil.which(program, path=self._environment["PATH"])):
            return False
        start = _words(span)
        return not any(x[: len(start)] == start for x in self._ran + self._run_by_ci)
