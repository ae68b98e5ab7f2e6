"""The process in which a folder's code runs natively, so that a crash takes nothing else down.

It starts as a script, with the standard library alone. Each line of stdin is a JSON request and
is answered by one on stdout; the records are in a file that both processes map.
"""

import ctypes
import json
import mmap
import resource
import signal
import struct
import sys
import time
from collections.abc import Callable
from pathlib import Path

RECORDS_AT = 4096  # the count of finished calls is at 0, away from any operand
STEPPING_AT = 1 << 22  # struct stepping of stepper.c, beyond any one record

_BATCH_NS = 100_000  # long beside the cost of reading the clock, short beside a time slice


def _nanoseconds(run: Callable[[int], object], count: int) -> int:
    start = time.perf_counter_ns()
    run(count)
    return time.perf_counter_ns() - start


def _least_time(run: Callable[[int], object], seconds: float) -> float:
    """Return the nanoseconds of one call, from the quickest of many batches."""
    count = 1
    while min(_nanoseconds(run, count), _nanoseconds(run, count)) < _BATCH_NS:
        count *= 2
    overhead = min(_nanoseconds(run, 0) for _ in range(20))
    end, least = time.monotonic() + seconds, _nanoseconds(run, count)
    while time.monotonic() < end:
        least = min(least, _nanoseconds(run, count))
    return (least - overhead) / count


def _serve(library_path: str, records_path: str) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    library = ctypes.CDLL(library_path)
    with Path(records_path).open("r+b") as file:
        shared = mmap.mmap(file.fileno(), 0)
    base = ctypes.addressof(ctypes.c_char.from_buffer(shared))
    word, pointer = ctypes.c_uint64, ctypes.c_void_p
    library.harness_run.argtypes = [pointer, pointer, word, word, word, pointer]
    library.harness_repeat.argtypes = [pointer, pointer, word, word]
    library.harness_repeat_afresh.argtypes = [pointer, pointer, word, word, word]
    library.harness_spin.argtypes, library.harness_spin.restype = [word], word

    def answer(line: str) -> object:
        job, limit, *arguments = json.loads(line)
        # CPU time, so that a busy machine is not taken for an endless loop. The signal kills.
        signal.setitimer(signal.ITIMER_VIRTUAL, limit)
        if job == "has":
            return hasattr(library, arguments[0])
        if job == "clock":
            cycles = library.harness_spin(1)
            return cycles and cycles / _least_time(library.harness_spin, arguments[0])
        symbol, pointers, *rest = arguments
        function, records = library[symbol], base + RECORDS_AT
        if job == "time":
            seconds, *size = rest
            repeat = library.harness_repeat_afresh if size else library.harness_repeat
            return _least_time(lambda n: repeat(function, records, n, pointers, *size), seconds)
        if job == "step":
            entries = ((ctypes.cast(library[name], pointer).value, *x) for name, *x in rest[0])
            table = b"".join(struct.pack("=3Q", *x) for x in entries)
            shared[STEPPING_AT + 16 : STEPPING_AT + 16 + len(table)] = table
            places = map(pointer, (records, pointers, base + STEPPING_AT))
            library.harness_step(function, *places)
            return None
        library.harness_run(function, records, *rest, pointers, base)
        return None

    print("null", flush=True)
    for line in sys.stdin:
        print(json.dumps(answer(line)), flush=True)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
