"""Notes instructions whose time depends on their operands, which no trace of addresses shows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import capstone
import unicorn
from unicorn import arm_const, x86_const

from limbsmith.diff.building.built import Program
from limbsmith.diff.running.emulator import Emulator
from limbsmith.diff.subject import Case, Function
from limbsmith.diff.tracing.traces import Trace

_DIVISIONS = ("div", "idiv", "udiv", "sdiv")
_LONG_MULTIPLIES = ("umull", "umlal", "smull", "smlal")
_MOST_SITES, _MOST_SAMPLES = 128, 256  # each sample is a call of Python


def timing_notes(
    program: Program, function: Function, traces: Sequence[Trace], cases: Sequence[Case]
) -> Iterator[str]:
    """Find such instructions in the traces, and see whether their operands differ among `cases`."""
    kinds = {_DIVISIONS: "A division"}
    if program.subject.target.emulator == "m3":
        kinds[_LONG_MULTIPLIES] = "On a Cortex-M3, a long multiply"
    spans = {range(x.start, x.end) for trace in traces for x, _ in trace.stretches()}
    listing = sorted({x for span in spans for x in program.places.listing(span)})
    for mnemonics, what in kinds.items():
        sites = [x[0] for x in listing if x[2].startswith(mnemonics)][:_MOST_SITES]
        if sites and (secret := _with_varying_operands(program, function, sites, cases)):
            others = " and by others" * (len(secret) > 1)
            yield (
                f"{what} takes a time that depends on its operands, "
                f"and the data is used by {program.place(secret[0])}{others}."
            )


def _with_varying_operands(
    program: Program, function: Function, sites: Sequence[int], cases: Sequence[Case]
) -> list[int]:
    emulator, samples = Emulator(program), list[tuple[int, tuple[int, ...]]]()

    def sample(instruction: capstone.CsInsn, engine: unicorn.Uc, *_: object) -> None:
        samples.append((instruction.address, tuple(_operands(instruction, engine))))
        if len(samples) >= _MOST_SAMPLES:
            engine.emu_stop()

    for site in sites:
        hook = partial(sample, program.places.decode(site))
        emulator.cpu.engine.hook_add(unicorn.UC_HOOK_CODE, hook, begin=site, end=site)
    first: dict[tuple[int, int], tuple[int, ...]] = {}
    varying = set()
    for case in cases:
        samples.clear()
        emulator.run(function, case)
        turns = defaultdict[int, int](int)
        for site, operands in samples:
            turns[site] += 1
            if first.setdefault((site, turns[site]), operands) != operands:
                varying.add(site)
    return sorted(varying)


def _operands(instruction: capstone.CsInsn, engine: unicorn.Uc) -> Iterator[int]:
    x86 = engine.ctl_get_arch() == unicorn.UC_ARCH_X86
    names, prefix = (x86_const, "UC_X86_REG_") if x86 else (arm_const, "UC_ARM_REG_")

    def value(register: int) -> int:
        name = instruction.reg_name(register) if register else "cpsr"
        if name == "rip":
            return int(instruction.address + instruction.size)
        return 0 if name == "cpsr" else int(engine.reg_read(getattr(names, prefix + name.upper())))

    yield from map(value, instruction.regs_access()[0])
    for x in instruction.operands if x86 else ():
        if x.type == capstone.CS_OP_MEM:
            address = value(x.mem.base) + value(x.mem.index) * x.mem.scale + x.mem.disp
            yield int.from_bytes(engine.mem_read(address % 2**64, x.size), "little")
