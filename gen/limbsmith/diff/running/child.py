"""The process of a native harness, which is trusted neither to answer nor to end."""

import os
import select
import signal
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from limbsmith.errors import MissingToolError

_POLL_SECONDS = 0.1
_KEPT_BYTES = 400  # of what it writes to stderr


class Ending(NamedTuple):
    status: int | None  # as Popen's returncode; None: it made no progress, and was killed
    last_words: str


class Child:
    """It leads a process group, so that what it starts ends with it and Ctrl-C is not a crash."""

    def __init__(self, executable: Path, shared: int) -> None:
        requests, self._requests = os.pipe()
        self._replies, replies = os.pipe()
        self._errors, errors = os.pipe()
        self._said = b""
        try:
            self._process = subprocess.Popen(
                [executable, *map(str, (shared, requests, replies))],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                pass_fds=(shared, requests, replies),
                start_new_session=True,
            )
        except OSError as error:
            self._close_pipes()
            raise MissingToolError(
                f"{executable} cannot be run: {error.strerror}.\n"
                "  Choose another folder with TMPDIR."
            ) from error
        finally:
            for descriptor in (requests, replies, errors):
                os.close(descriptor)

    def has_ended(self) -> bool:
        """It is left unreaped, so that its number still names its group and nothing else."""
        return bool(os.waitid(os.P_PID, self._process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT))

    def wake(self) -> None:
        self._said = b""
        with suppress(BrokenPipeError):
            os.write(self._requests, b"\0")

    def wait(self, progress: Callable[[], int], seconds: float) -> Ending | None:
        """Wait for its reply, as long as `progress` changes every so many seconds."""
        pipes = select.poll()
        for descriptor in (self._errors, self._replies):
            pipes.register(descriptor, select.POLLIN)
        last, idle, then = progress(), 0.0, monotonic()
        timeout = _POLL_SECONDS
        while idle < seconds:
            ready = dict(pipes.poll(1000 * timeout))
            if self._errors in ready:
                if not self._listen():
                    pipes.unregister(self._errors)
            elif self._replies in ready:
                if os.read(self._replies, 1):
                    return None
                pipes.unregister(self._replies)
                timeout = 0.001  # it is ending
            elif self.has_ended():
                return self._end(stuck=False)
            # A long gap means that this process was stopped, perhaps with the whole machine.
            now, count = monotonic(), progress()
            idle = idle + min(now - then, 2 * _POLL_SECONDS) if count == last else 0.0
            last, then = count, now
        return self._end(stuck=True)

    def _listen(self) -> bool:
        said = os.read(self._errors, 1 << 16)
        self._said = (self._said + said)[-_KEPT_BYTES:]
        return bool(said)

    def _end(self, *, stuck: bool) -> Ending:
        self._kill()
        last_line = self._said.decode(errors="replace").strip().rpartition("\n")[2]
        return Ending(None if stuck else self._process.returncode, last_line)

    def _kill(self) -> None:
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def _close_pipes(self) -> None:
        for descriptor in (self._requests, self._replies, self._errors):
            os.close(descriptor)

    def close(self) -> None:
        self._kill()
        self._close_pipes()
