"""Runs several jobs in processes of their own, and turns Ctrl-C into a request to stop."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from limbsmith.errors import InternalError

T = TypeVar("T")
_TICK_SECONDS = 0.1
_GRACE_SECONDS = 10  # longer than a runner waits for a call that hangs
_FORK = multiprocessing.get_context("fork")


class Signals:
    """What a campaign's processes share. It must be made before they are."""

    def __init__(self, jobs: int) -> None:
        self._flags, self._parent = _FORK.RawArray("b", 2), os.getpid()
        self.cases = _FORK.RawArray("q", jobs)  # so far, of the present function

    @property
    def interrupted(self) -> bool:
        orphaned = self._parent not in (os.getpid(), os.getppid())
        return bool(self._flags[0]) or orphaned

    @property
    def finished(self) -> bool:
        """Whether the other jobs may leave the present function."""
        return bool(self._flags[1])

    def finish(self) -> None:
        self._flags[1] = 1

    def begin(self) -> None:
        self._flags[1], self.cases[:] = 0, [0] * len(self.cases)

    @contextmanager
    def catching_interrupts(self) -> Iterator[None]:
        """The first Ctrl-C sets `interrupted`, and the second is raised as usual."""
        usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if not usual or threading.current_thread() is not threading.main_thread():
            yield
            return

        def interrupt(*_: object) -> None:
            self._flags[0] = 1
            if os.getpid() == self._parent:
                signal.signal(signal.SIGINT, signal.default_int_handler)

        signal.signal(signal.SIGINT, interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def in_processes(
    job: Callable[[int], T], count: int, tick: Callable[[], object], stop: Callable[[], None]
) -> list[T]:
    """Return job(0) to job(count - 1). `stop` asks them to end; none is left running."""
    pipes, processes, results = dict[Connection, int](), [], dict[int, T]()
    try:
        for index in range(count):
            ours, theirs = _FORK.Pipe(duplex=False)
            pipes[ours] = index
            with theirs:
                process = _FORK.Process(target=_serve, args=(job, index, theirs, list(pipes)))
                process.start()
            processes.append(process)
        while waiting := [x for x, index in pipes.items() if index not in results]:
            tick()
            ready = wait(waiting, _TICK_SECONDS)
            results |= {pipes[x]: _received(x) for x in waiting if x in ready}
        return [results[index] for index in range(count)]
    finally:
        stop()
        for pipe in pipes:
            pipe.close()
        for process in processes:
            process.join(_GRACE_SECONDS)
            process.kill()
            process.join()


def _serve(job: Callable[[int], T], index: int, pipe: Connection, unused: list[Connection]) -> None:
    for other in unused:  # or a send would wait for ever, once the parent is gone
        other.close()
    answer: T | BaseException
    try:
        answer = job(index)
    except BaseException as error:
        answer = error
    with suppress(BrokenPipeError):
        pipe.send(answer)


def _received(pipe: Connection) -> Any:
    try:
        answer = pipe.recv()
    except EOFError as error:
        message = "A job's process was killed, perhaps for want of memory. Try fewer --jobs."
        raise InternalError(message) from error
    if isinstance(answer, BaseException):
        raise answer
    return answer
