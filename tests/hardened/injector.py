"""Runs one call on an emulated Cortex-M0+, again and again, with one fault each time.

One CPU walks through the sound run and stops wherever a fault is due. A second takes over its
registers and memory, suffers the fault, and runs to the end at the emulator's full speed.
"""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

import unicorn
from unicorn import arm_const as arm

from limbsmith.verify.arm.cores import find_core
from limbsmith.verify.arm.decode import decode_block
from limbsmith.verify.arm.dropin import Unit
from limbsmith.verify.calls import Outcome
from limbsmith.verify.emulation.cpu import Cpu
from limbsmith.verify.emulation.memory import BUFFERS, RETURN, STACK_BYTES, STACK_TOP, Memory
from limbsmith.verify.emulation.probe import Probe

CORE = find_core("m0plus").architecture  # an assist changes no register's role
REGISTERS = {**CORE.registers, "sp": CORE.sp, "lr": CORE.link}
_STATE = (*REGISTERS.values(), arm.UC_ARM_REG_APSR_NZCV)
_WINDOW = slice(STACK_BYTES - (1 << 15), None)  # of the stack, with the arguments above it
_PATIENCE = 3  # a run so many times as long as the sound one has hung

KINDS = ("register", "memory", "skip")


class Fault(NamedTuple):
    time: int  # how many instructions have run
    kind: str
    choice: int  # picks the register or the byte, and the bit


class Injector:
    def __init__(self, image, symbol, layout, call, core="m0plus"):
        self._architecture = find_core(core).architecture
        self._image, self._layout, self._call = image, layout, call
        self._entry, self._words = image.address(symbol), layout.addresses(call, BUFFERS, image)
        self._faulted = Cpu(self._architecture, Memory(image), probed=True)
        self._probe = Probe(self._faulted, traced=False)
        self._clean = self._faulted.engine.context_save()
        self._blocks, self._sizes = self._record()
        self._starts = list(accumulate((len(x) for x in self._blocks), initial=0))
        self.instructions = self._starts[-1]
        self._fuel = _PATIENCE * 4 * self.instructions

    def _started(self):
        """Return a CPU that is about to run the call's first instruction."""
        cpu = Cpu(self._architecture, Memory(self._image))
        cpu.memory.buffers[: self._layout.size] = self._call.memory
        cpu.call(RETURN, self._words)  # sets the registers and the stack up, and runs nothing
        cpu.engine.reg_write(CORE.pc, self._entry)
        return cpu

    def _record(self):
        """Return the addresses in each block of the sound run, and each instruction's size."""
        cpu, keys = self._started(), []  # an assist's state lives as long as its CPU
        engine = cpu.engine
        engine.hook_add(unicorn.UC_HOOK_BLOCK, lambda _, at, size, __: keys.append((at, size)))
        engine.emu_start(self._entry, 0)
        keys = [x for x in keys if x[0] != RETURN]
        ops = {x: decode_block(bytes(engine.mem_read(*x)), x[0], thumb=True) for x in set(keys)}
        addresses = {key: tuple(x.address for x in block) for key, block in ops.items()}
        sizes = {x.address: x.size for block in ops.values() for x in block}
        return [addresses[x] for x in keys], sizes

    def times_by_address(self):
        """Return, for each instruction that runs, a function that picks one of its times."""
        starts, places = defaultdict(list), defaultdict(list)
        for block, start in zip(self._blocks, self._starts, strict=False):
            starts[block].append(start)
        for block, times in starts.items():
            for offset, address in enumerate(block):
                places[address].append((times, offset))

        def picker(found):
            def pick(random):
                times, offset = random.choices(found, [len(x) for x, _ in found])[0]
                return random.choice(times) + offset

            return pick

        return [picker(places[x]) for x in sorted(places)]

    def address_at(self, time):
        block = bisect_right(self._starts, time) - 1
        return self._blocks[block][time - self._starts[block]]

    def run(self, faults):
        """Yield each fault in order of time, what it hit, and the outcome: None if no return."""
        sound, now = self._started(), 0
        for fault in sorted(faults):
            if fault.time > now:
                sound.engine.emu_start(self.address_at(now) | 1, 0, count=fault.time - now)
            now, pc = fault.time, self.address_at(fault.time)
            assert sound.engine.reg_read(CORE.pc) == pc
            self._take_over(sound)
            what, pc = self._inject(fault, pc)
            yield fault, what, self._finish(pc)

    def _take_over(self, sound):
        engine, memory = self._faulted.engine, self._faulted.memory
        engine.context_restore(self._clean)
        for register in _STATE:
            engine.reg_write(register, sound.engine.reg_read(register))
        memory.stack[_WINDOW] = sound.memory.stack[_WINDOW]
        memory.buffers[: self._layout.size] = sound.memory.buffers[: self._layout.size]
        if isinstance(sound.assist, Unit):
            self._faulted.assist.progress[:] = sound.assist.progress

    @property
    def misused_the_unit(self):
        """Whether the unit's model stopped the last run. A real one would go on, who knows how."""
        return isinstance(self._faulted.assist, Unit) and self._faulted.assist.was_misused

    def _inject(self, fault, pc):
        """Memory is the stack in use, with the arguments above it, and the operands."""
        engine = self._faulted.engine
        if fault.kind == "skip":
            return "skipped", pc + self._sizes[pc]
        if fault.kind == "register":
            name, bit = list(REGISTERS)[fault.choice // 32 % len(REGISTERS)], fault.choice % 32
            engine.reg_write(REGISTERS[name], engine.reg_read(REGISTERS[name]) ^ 1 << bit)
            return f"bit {bit} of {name}", pc
        sp, stacked = engine.reg_read(CORE.sp), max(0, len(self._words) - len(CORE.arguments))
        places = list(range(sp, STACK_TOP + 4 * stacked))
        for span in self._layout.spans.values():
            places += range(BUFFERS + span.start, BUFFERS + span.stop)
        at, bit = places[fault.choice // 8 % len(places)], fault.choice % 8
        engine.mem_write(at, bytes([engine.mem_read(at, 1)[0] ^ 1 << bit]))
        byte = self._layout.place(at - BUFFERS) if at >= BUFFERS else f"the byte at sp + {at - sp}"
        return f"bit {bit} of {byte}", pc

    def _finish(self, pc):
        engine = self._faulted.engine
        self._probe.start(self._fuel)
        try:
            engine.emu_start(pc | 1, 0)
        except unicorn.UcError:
            return None
        if engine.reg_read(CORE.pc) != RETURN:
            return None
        return Outcome(
            engine.reg_read(CORE.result), self._faulted.memory.buffers[: self._layout.size]
        )
