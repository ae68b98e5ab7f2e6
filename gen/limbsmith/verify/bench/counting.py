"""Counts a call's operations in Fp, as entries to the kernels of the compiled program."""

from collections.abc import Mapping
from typing import NamedTuple

from limbsmith.emit.manifest import Manifest
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.verify.building.image import Image
from limbsmith.verify.calls import Call, Layout
from limbsmith.verify.emulation.memory import BUFFERS, STACK_TOP, Memory
from limbsmith.verify.emulation.recorder import Recorder
from limbsmith.verify.emulation.runner import architecture_of, fuel_for
from limbsmith.verify.reports import FieldCounts

_LINEAR = {"add", "sub", "neg", "half"}


class Counted(NamedTuple):
    counts: FieldCounts
    stack_bytes: int


class KernelCounter:
    def __init__(self, manifest: Manifest, image: Image) -> None:
        self._prefix, self._memory = manifest.name, Memory(image)
        kernels = field_contracts(manifest.field)
        self._additions = [x for x in kernels if _LINEAR.intersection(x.split("_"))]
        self._recorder = Recorder(
            architecture_of(manifest.target),
            self._memory,
            watched=[
                f"{self._prefix}_{x}" for x in (*kernels, "fp_inv") if x not in manifest.left_out
            ],
        )

    def run(self, layout: Layout, call: Call) -> Counted:
        memory, recorder = self._memory, self._recorder
        memory.buffers[: layout.size] = call.memory
        recording = recorder.call(
            memory.image.address(f"{self._prefix}_{layout.operation.name}"),
            layout.addresses(call, BUFFERS, memory.image),
            max_blocks=fuel_for(layout.operation),
        )
        # sp is seen only between blocks. A routine of one block shows by what it writes.
        written = STACK_TOP - (memory.wipe_stack() + 3 & -4)
        lowest = min(written, *(x.lowest_sp for x in recording.steps))
        return Counted(self._counts(recording.calls), recorder.entry_sp - lowest)

    def _counts(self, calls: Mapping[str, int]) -> FieldCounts:
        def total(*names: str) -> int:
            return sum(calls.get(f"{self._prefix}_{x}", 0) for x in names)

        return FieldCounts(
            products=total("fp_mul", "fp_mul_wide", "fp_sqr", "fp_sqr_wide"),
            squares=total("fp_sqr", "fp_sqr_wide"),
            reductions=total("fp_mul", "fp_sqr", "fp_reduce"),
            additions=total(*self._additions),
            inversions=total("fp_inv"),
        )
