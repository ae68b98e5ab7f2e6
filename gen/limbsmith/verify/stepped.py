"""Traces native calls by single steps, where the emulator lacks the folder's instructions."""

import hashlib
import struct
from collections.abc import Mapping, Sequence
from pathlib import Path

from limbsmith.verify.building.image import Image
from limbsmith.verify.calls import Call, FaultError, Layout, Outcome, Trace
from limbsmith.verify.native import NativeRunner, pointer_mask
from limbsmith.verify.native_child import STEPPING_AT

_MOST_KERNELS = 32
_HEADER = struct.Struct(f"=2Q{24 * _MOST_KERNELS}x3Q")  # struct stepping of c/stepper.c
_STEP = struct.Struct("=qQ")
_LOG_AT = STEPPING_AT + _HEADER.size
_SECONDS_A_STEP = 1e-4  # a limit, far above what a trap takes
MOST_STEPS = 700_000  # which the shared memory holds


class Stepper(NativeRunner):
    """A call from C to one of `kernels` is one step, of which the pointers are logged.

    `kernels` gives each one's number of arguments and its stack, by its name without the prefix.
    """

    def __init__(self, library: Path, prefix: str, kernels: Mapping[str, tuple[int, int]]) -> None:
        super().__init__(library, prefix)
        self._kernels = [(f"{prefix}_{name}", *x) for name, x in kernels.items()]
        self.most_steps = MOST_STEPS  # of a call that is no kernel
        self.cut: dict[str, None] = {}  # the functions of which some call had more

    def run(self, layout: Layout, calls: Sequence[Call]) -> list[Outcome]:
        outcomes = []
        for call in calls:
            try:
                outcomes.append(self._stepped(layout, call)[0])
            except FaultError as error:
                return [*outcomes, Outcome(fault=error.fault)]
        return outcomes

    def effort(self, layout: Layout, call: Call, costs: Mapping[str, float]) -> float:
        """Return the number of steps, with a kernel at its cost."""
        if layout.operation.name in costs:
            return costs[layout.operation.name]
        symbols = Image.from_elf(self._library, shared=True).symbols
        known = ((symbols.get(f"{self._prefix}_{name}"), x) for name, x in costs.items())
        weights = {at - symbols["harness_step"]: x for at, x in known if at}
        return sum(
            weights.get(pc, 1) for pc, _ in _STEP.iter_unpack(self._stepped(layout, call)[1])
        )

    def first_difference(self, layout: Layout, first: Call, second: Call, events: int) -> str:
        """Say which instruction parts two traces."""
        image = Image.from_elf(self._library, shared=True)
        origin = last = image.address("harness_step")
        logs = (_STEP.iter_unpack(self._stepped(layout, x)[1]) for x in (first, second))
        for one, other in zip(*logs, strict=False):
            if one[0] != other[0]:
                break
            last = origin + one[0]
            if one != other:
                return f"the address used at {image.place(last)}"
        return f"the branch at {image.place(last)}"

    def _stepped(self, layout: Layout, call: Call) -> tuple[Outcome, bytes]:
        symbol = layout.operation.symbol(self._prefix)
        room = MOST_STEPS if any(x[0] == symbol for x in self._kernels) else self.most_steps
        _HEADER.pack_into(self._shared, STEPPING_AT, room, len(self._kernels), 0, 0, 0)
        stride = self._write([call])
        limit = self._limit(layout, 1) + _SECONDS_A_STEP * room
        self._ask("step", limit, symbol, pointer_mask(layout), self._kernels)
        *_, count, cut, stack_bytes = _HEADER.unpack_from(self._shared, STEPPING_AT)
        if cut:
            self.cut[layout.operation.name] = None
        log = self._shared[_LOG_AT : _LOG_AT + count * _STEP.size]
        digest = int.from_bytes(hashlib.sha256(log).digest(), "little")
        return self._read(1, stride)[0]._replace(trace=Trace(digest, count, stack_bytes)), log
