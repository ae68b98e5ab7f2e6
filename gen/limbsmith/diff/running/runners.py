"""Chooses how a program runs."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from limbsmith.diff.building.built import Program
from limbsmith.diff.running.batches import BatchRunner
from limbsmith.diff.running.emulator import Emulator
from limbsmith.diff.running.native import NativeRunner


@contextmanager
def open_runner(program: Program) -> Iterator[BatchRunner]:
    """Give the fastest Runner. Each process must open its own."""
    if program.native:
        with closing(NativeRunner(program)) as runner:
            yield runner
    else:
        yield Emulator(program)
