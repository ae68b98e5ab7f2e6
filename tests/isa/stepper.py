"""Assembles instructions, and runs one at a time in Unicorn."""

import unicorn
from unicorn import arm_const, x86_const

from isa.specimens import ARM_REGISTERS, CALLEE, PARKING, X86_REGISTERS
from limbsmith.isa.base import Pooled
from limbsmith.verify.building.objects import compile_files
from limbsmith.verify.building.toolchain import emulated_platform
from limbsmith.verify.emulation.cpu import Cpu, RegisterFile
from limbsmith.verify.emulation.memory import Memory
from limbsmith.verify.emulation.runner import architecture_of

_SLOT = 32  # bytes for each instruction and its constant
_X86_HEAD = "#define SYMBOL(name) name\n#define CONSTANT(name, value) 1f(%rip)"
_ARM_HEADS = {
    "thumb1": ".syntax unified\n.thumb",
    "thumb2": ".syntax unified\n.fpu fpv4-sp-d16\n.thumb",
    "arm": ".syntax unified\n.fpu vfpv3-d16\n.arm",
}


def source_text(isa, instruction):
    """In a file, a constant is named after its routine too."""
    return isa.text(instruction).replace("CONSTANT(", "CONSTANT(f, ")


def _source(isa, target, instructions):
    lines = [_ARM_HEADS.get(target.isa, _X86_HEAD), ".text", f".balign {_SLOT}"]
    lines += [f".type {CALLEE}, %function", f"{CALLEE}:"]
    for i, instruction in enumerate(instructions, 1):
        lines += [f".org {CALLEE} + {_SLOT * i}", source_text(isa, instruction)]
        if target.isa == "x86-64":
            lines += [f"1: .quad {x.value:#x}" for x in instruction.inputs if type(x) is Pooled]
        else:
            lines += ["nop", "nop", ".ltorg"]
    return "\n".join([*lines, f".space {_SLOT}", ""])


class Stepper:
    """A state maps the name of each register and modelled flag to its value."""

    def __init__(self, isa, target, instructions, scratch):
        scratch.mkdir()
        (scratch / "all.S").write_text(_source(isa, target, instructions))
        objects = compile_files([scratch / "all.S"], emulated_platform(target), [], scratch)
        image, architecture = objects.link_image(), architecture_of(target)
        self.warnings, self.thumb = objects.warnings, architecture.thumb_only
        self.callee = image.address(CALLEE) & ~1
        self.starts = {x: self.callee + _SLOT * i for i, x in enumerate(instructions, 1)}
        self._cpu = Cpu(architecture, Memory(image))
        self.memory = self._cpu.memory.buffers

        if architecture.family == unicorn.UC_ARCH_X86:
            self.registers, self.flags = (*X86_REGISTERS, "rsp"), {"CF": 0, "OF": 11}
            numbers = [getattr(x86_const, f"UC_X86_REG_{x.upper()}") for x in self.registers]
        else:
            self.registers = (*ARM_REGISTERS, "sp", *PARKING * bool(architecture.presets))
            self.flags = {"C": 29}
            numbers = [getattr(arm_const, f"UC_ARM_REG_{x.upper()}") for x in self.registers]
        status, every_flag = architecture.flags
        self._other_flags = every_flag & ~sum(1 << bit for bit in self.flags.values())
        self._file = RegisterFile(self._cpu.engine, [*numbers, status, architecture.pc])

    def step(self, instruction, state, noise):
        """Return the next state, with the pc. `noise` sets the flags that are not modelled."""
        start = self.starts[instruction] | self.thumb
        status = sum(state[x] << bit for x, bit in self.flags.items()) | self._other_flags & noise
        self._file.values[:] = [*map(state.get, self.registers), status, start]
        self._file.write()
        self._cpu.engine.emu_start(start, 0, count=1)
        self._file.read()
        *words, status, pc = self._file.values[:]
        flags = {x: status >> bit & 1 for x, bit in self.flags.items()}
        return dict(zip(self.registers, words, strict=True), **flags, pc=pc)
