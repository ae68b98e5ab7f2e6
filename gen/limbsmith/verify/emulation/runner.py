"""Runs calls in Unicorn. Jumps are always followed; a trace adds accesses and the stack."""

from collections.abc import Sequence

from limbsmith.spec.target import Target
from limbsmith.verify.arm.cores import find_core
from limbsmith.verify.building.image import AssistError, EmulationError, Image
from limbsmith.verify.calls import Call, Fault, Layout, Outcome, Trace
from limbsmith.verify.emulation.architecture import Architecture, x86_64
from limbsmith.verify.emulation.cpu import Cpu
from limbsmith.verify.emulation.memory import BUFFERS, Memory
from limbsmith.verify.emulation.probe import Probe, Stop
from limbsmith.verify.operation import Buffer, Operation

# Bytes of code that a call may run. Thumb-1 needs about 50 for each product of two words.
_LEAST_FUEL, _FUEL_PER_WORK = 1 << 20, 4000


def fuel_for(operation: Operation) -> int:
    return _LEAST_FUEL + _FUEL_PER_WORK * operation.work


def architecture_of(target: Target) -> Architecture:
    if target.isa in ("x86-64", "c"):
        return x86_64(adx=target.multiplier == "adx")
    return find_core(target.emulator).architecture


class EmulatedRunner:
    def __init__(
        self, image: Image, architecture: Architecture, prefix: str, *, traced: bool
    ) -> None:
        self._image, self._prefix, self._traced = image, prefix, traced
        self.cpu = Cpu(architecture, Memory(image), probed=True)
        self._probe = Probe(self.cpu, traced=traced)

    def has(self, name: str) -> bool:
        return f"{self._prefix}_{name}" in self._image.symbols

    def run(self, layout: Layout, calls: Sequence[Call]) -> list[Outcome]:
        """Return an outcome for each call, up to and including the first that does not return."""
        self._permit(layout)
        outcomes = []
        for call in calls:
            outcomes.append(self._call(layout, call))
            if outcomes[-1].fault:
                break
        return outcomes

    def code_run(self, layout: Layout, call: Call) -> int:
        """Return how many bytes of instructions a call runs."""
        self.run(layout, [call])
        return fuel_for(layout.operation) - int(self._probe.state.fuel)

    def first_difference(self, layout: Layout, first: Call, second: Call, events: int) -> str:
        """Say which instruction parts two traces that differ within `events`."""
        self._permit(layout)
        state = self._probe.state

        def hash_at(call: Call, event: int) -> int:
            self._call(layout, call, mark=event)
            return int(state.hash)

        same, differs = 0, events
        while differs - same > 1:
            # Gallop first: the difference is often near the start of a long trace.
            event = min(2 * same + 1, (same + differs) // 2)
            if hash_at(first, event) == hash_at(second, event):
                same = event
            else:
                differs = event
        stops = []
        for call in (first, second):
            hash_at(call, differs)
            stops.append((state.stop, state.pc if self._traced else state.address))
        stop, pc = min(stops)  # a branch before an access
        what = "the address used" if stop == Stop.MARK_ACCESS else "the branch"
        return f"{what} {'at' if self._traced else 'just before'} {self._image.place(pc)}"

    def _permit(self, layout: Layout) -> None:
        operands = [
            (BUFFERS + layout.spans[x.name].start, BUFFERS + layout.spans[x.name].stop, x.written)
            for x in layout.operation.operands
            if isinstance(x, Buffer)
        ]
        self._probe.permit([*operands, *self._probe.surroundings(len(layout.offsets))])

    def _call(self, layout: Layout, call: Call, mark: int = 0) -> Outcome:
        cpu, state = self.cpu, self._probe.state
        cpu.memory.buffers[: layout.size] = call.memory
        words = layout.addresses(call, BUFFERS, self._image)
        if wipes := layout.operation.wipes:
            cpu.memory.wipe_stack()
        self._probe.start(fuel_for(layout.operation), mark)
        try:
            entry = self._image.address(layout.operation.symbol(self._prefix))
            returned, clobbered = cpu.call(entry, words)
        except AssistError as error:
            return Outcome(fault=Fault("unit", str(error)))
        except EmulationError as error:
            return Outcome(
                fault=self._fault(layout) if state.stop else Fault("crash", f"it crashed: {error}")
            )
        if state.stop:
            return Outcome(fault=self._fault(layout))
        stack_bytes = cpu.entry_sp - state.lowest_sp if self._traced else None
        trace = Trace(state.hash, state.events, stack_bytes)
        residue = cpu.memory.used_stack() if wipes else b""
        return Outcome(returned, cpu.memory.buffers[: layout.size], clobbered, None, trace, residue)

    def _fault(self, layout: Layout) -> Fault:
        state = self._probe.state
        if state.stop == Stop.OUT_OF_FUEL:
            return Fault("hang", f"it did not return; it was at {self._image.place(state.address)}")
        if state.stop in (Stop.MARK_BRANCH, Stop.MARK_ACCESS):
            return Fault("crash", "it was stopped at a mark")
        offset = state.address - BUFFERS
        place = layout.place(offset) if 0 <= offset < layout.size else None
        deed = self._probe.describe(Stop(state.stop), place)
        message = f"the instruction at {self._image.place(state.pc)} {deed}"
        return Fault("stack" if state.stop == Stop.BELOW_SP else "memory", message)
