"""Count the cycles of a bare-metal ARM function under a timing model.

Unicorn runs the code and reports each basic block, and a core's model prices the blocks. The
counts are a model's, not a measurement of silicon.

    machine = Machine.from_elf("fp.elf", "m0plus")
    result = machine.call("fp_mul", bytes(32), a_bytes, b_bytes)
    result.cycles, result.buffers[0], result.clobbered, result.branch_hash
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from limbsmith.verify.arm.blocks import Blocks
from limbsmith.verify.arm.cores import find_core
from limbsmith.verify.arm.decode import decode_block
from limbsmith.verify.arm.dropin import Unit
from limbsmith.verify.building.image import EmulationError, Image
from limbsmith.verify.emulation.cpu import Cpu
from limbsmith.verify.emulation.memory import BUFFERS, BUFFERS_BYTES, RETURN, STACK_TOP, Memory
from limbsmith.verify.emulation.recorder import Recorder, Step

Argument = int | bytes | bytearray


@dataclass(frozen=True)
class Effects:
    returned: int  # r0
    buffers: tuple[bytes, ...]  # the buffer arguments after the call, in order
    clobbered: tuple[str, ...]  # callee-saved registers not restored


@dataclass(frozen=True)
class Result(Effects):
    """One call, from its first instruction through its return (no caller's `bl`)."""

    instructions: int
    cycles: int | None
    multiplies: int  # multiply instructions of any width
    stack_bytes: int
    rom_bytes: int
    static_ram_bytes: int
    branch_hash: str  # equal hashes: the same sequence of basic blocks
    memory_hash: str | None  # equal hashes: the same sequence of data addresses
    profile: Mapping[str, tuple[int, int]]  # function -> (entries, own cycles or instructions)
    unit_cycles: int | None = None  # in which the drop-in unit worked


class Machine:
    """One core with one program loaded. Globals persist from call to call."""

    def __init__(self, image: Image, core: str) -> None:
        self.image, self._core = image, find_core(core)
        self._memory = Memory(image)
        self._blocks = Blocks(image, self._core.model)
        self._recorders: dict[bool, Recorder] = {}

    @classmethod
    def from_elf(cls, path: str | Path, core: str) -> Machine:
        return cls(Image.from_elf(path), core)

    @cached_property
    def _untraced(self) -> Cpu:
        return Cpu(self._core.architecture, self._memory)

    def address(self, symbol: str) -> int:
        return self.image.address(symbol)

    def read(self, symbol: str, size: int) -> bytes:
        return bytes(self._untraced.engine.mem_read(self.address(symbol), size))

    def run(
        self, function: str, *args: Argument, registers: Mapping[str, Argument] | None = None
    ) -> Effects:
        """Like `call`, but at the emulator's full speed: nothing is counted, or limited."""
        words, presets, places = self._place(args, registers or {})
        returned, clobbered = self._untraced.call(self.address(function), words, presets)
        return Effects(returned, tuple(self._memory.buffers[x] for x in places), clobbered)

    def call(
        self,
        function: str,
        *args: Argument,
        registers: Mapping[str, Argument] | None = None,
        trace_memory: bool = False,
        max_blocks: int = 50_000_000,
    ) -> Result:
        """Call `function` under the AAPCS.

        An int is passed as one word; bytes are copied to RAM and passed by address.
        Passing the same `bytearray` twice aliases the two arguments. `registers`
        presets r0-r12 for a routine with a private calling convention.
        """
        if trace_memory not in self._recorders:
            self._recorders[trace_memory] = Recorder(
                self._core.architecture, self._memory, trace_memory=trace_memory
            )
        self._memory.wipe_stack()
        words, presets, places = self._place(args, registers or {})
        recording = self._recorders[trace_memory].call(
            self.address(function), words, presets, max_blocks=max_blocks
        )
        lowest_sp = min(x.lowest_sp - self._sp_dip(x) for x in recording.steps)
        price = self._blocks.price(
            {(x.source, x.target): x.times for x in recording.steps if x.source}
        )
        unit = self._recorders[trace_memory].assist
        return Result(
            returned=recording.returned,
            buffers=tuple(self._memory.buffers[x] for x in places),
            clobbered=recording.clobbered,
            instructions=price.instructions,
            cycles=sum(own for _, own in price.profile.values()) if self._core.model else None,
            multiplies=price.multiplies,
            stack_bytes=max(STACK_TOP - lowest_sp, (self._memory.wipe_stack() + 3) & -4),
            rom_bytes=self.image.rom_bytes,
            static_ram_bytes=self.image.static_ram_bytes,
            branch_hash=f"{recording.branch_hash:016x}",
            memory_hash=f"{recording.memory_hash:016x}" if trace_memory else None,
            profile=price.profile,
            unit_cycles=unit.busy_cycles if isinstance(unit, Unit) else None,
        )

    def _sp_dip(self, step: Step) -> int:
        """Return how far the step's target lowers sp. A block is decoded when it is first met."""
        address, size = divmod(step.target, 1 << 16)
        if address == RETURN:
            return 0
        if step.target not in self._blocks.known:
            code = bytes(self._untraced.engine.mem_read(address, size))
            self._blocks.learn(step.target, decode_block(code, address, thumb=step.thumb))
        return self._blocks.known[step.target].sp_dip

    def _place(
        self, args: Sequence[Argument], registers: Mapping[str, Argument]
    ) -> tuple[list[int], dict[int, int], list[slice]]:
        """Copy the buffers to RAM. Return the arguments, the presets and the buffers' places."""
        ram, cursor = self._memory.buffers, 0
        placed: list[slice] = []
        shared: dict[int, int] = {}

        def word(value: Argument) -> int:
            nonlocal cursor
            if isinstance(value, int):
                if not -(1 << 31) <= value < 1 << 32:
                    raise EmulationError(f"{value:#x} does not fit a register; pass bytes")
                return value
            offset = shared.setdefault(id(value), cursor) if type(value) is bytearray else cursor
            placed.append(slice(offset, offset + len(value)))
            if offset == cursor:
                cursor += (len(value) + 31) & -16
                if cursor > BUFFERS_BYTES:
                    raise EmulationError(f"the buffers exceed {BUFFERS_BYTES} bytes")
                ram[placed[-1]] = value
            return BUFFERS + offset

        numbers = self._core.architecture.registers
        if unknown := sorted(registers.keys() - numbers.keys()):
            raise EmulationError(f"unknown register '{unknown[0]}'")
        words = [word(value) for value in args]
        presets = {numbers[name]: word(value) for name, value in registers.items()}
        return words, presets, placed
