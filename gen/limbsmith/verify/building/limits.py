"""Compiles a folder within its firmware's limits, and looks for a breach in the object files."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import capstone
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from limbsmith.emit.build_flags import reserving_flags
from limbsmith.spec.target import NO_LIMITS, Limits, Target
from limbsmith.spec.target_rules import ISAS
from limbsmith.verify.arm.decoder import arm_decoder
from limbsmith.verify.building.compiler import ANY_COMPILER, Compiler
from limbsmith.verify.building.toolchain import FAMILIES, VARIABLE, BuildError, Platform, Toolchain
from limbsmith.verify.calls import Fault, FaultError

_EXECUTE_ONLY = "-mpure-code"  # Clang takes it too, for -mexecute-only


class _Stretch(NamedTuple):
    section: str
    start: int
    kind: str  # "x86", or ARM's mapping symbol: "$a", "$t" for Thumb or "$d" for data
    code: bytes


def _limit_flags(target: Target) -> list[str]:
    """Return the flags that hold the C to the target's limits."""
    no_reads = target.limits.execute_only and bool(target.cpu)
    return reserving_flags(target) + [_EXECUTE_ONLY] * no_reads


def within_limits(
    platform: Platform, target: Target, compiler: Compiler
) -> tuple[Toolchain, list[str]]:
    """Return the compiler, and the flags that it has. Given a choice, the one with the most."""
    first, wanted = compiler.toolchain(platform), _limit_flags(target)
    best = first, [flag for flag in wanted if _takes(first, flag)]
    for find in FAMILIES.values() if compiler == ANY_COMPILER and not os.getenv(VARIABLE) else ():
        if best[1] != wanted and (other := find(platform)):
            flags = [flag for flag in wanted if _takes(other, flag)]
            best = max(best, (other, flags), key=lambda pair: len(pair[1]))
    return best


@cache
def _takes(toolchain: Toolchain, flag: str) -> bool:
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        source = Path(scratch, "flag.c")
        source.write_text("int answer(void) { return 42; }\n")
        try:
            return not toolchain.compile(source, source.with_suffix(".o"), [flag]).strip()
        except BuildError:
            return False


def check_limits(objects: Mapping[str, Path], target: Target, flags: Sequence[str]) -> list[str]:
    """Raise FaultError for a breach that is the folder's, and return notes on the compiler's."""
    limits, notes = target.limits, []
    if lacking := [flag for flag in _limit_flags(target) if flag not in flags]:
        notes.append(
            f"The compiler has no {' or '.join(lacking)} for this core, "
            "so only the kernels were held to that limit."
        )
    asked = replace(
        limits,
        reserved=tuple(name for name in limits.reserved if f"-ffixed-{name}" in flags),
        execute_only=_EXECUTE_ONLY in flags,
    )
    slips = []
    for source, path in objects.items() if limits != NO_LIMITS else ():
        assembly = source.endswith(".S")
        for stretch in _stretches(path):
            if limits.section and not stretch.section.startswith(f"{limits.section}."):
                place = f"in {stretch.section}, outside {limits.section}"
                raise FaultError(Fault("limit", f"{source} has code {place}"))
            if breach := next(_breaches(stretch, target, limits if assembly else asked), None):
                if assembly:
                    raise FaultError(Fault("limit", f"in {source}, {breach}"))
                slips.append(f"The compiler did not keep to its flags: in {source}, {breach}.")
    return notes + slips[:1]


def _breaches(stretch: _Stretch, target: Target, limits: Limits) -> Iterator[str]:
    section, start, kind, code = stretch
    no_reads = limits.execute_only and bool(target.cpu)
    if kind == "$d" and no_reads and any(code):  # zeros are padding
        yield f"there is data at {section}+{start:#x}, in execute-only code"
    if kind == "$d" or not (no_reads or limits.reserved):
        return
    for x in _decoder(kind).disasm(code, start):
        if (x.mnemonic, x.op_str) == ("mov", "r8, r8"):  # how GNU as pads Thumb-1
            continue
        where = f"`{x.mnemonic} {x.op_str}` at {section}+{x.address:#x}"
        for name in sorted(_written(x, target).intersection(limits.reserved)):
            yield f"{where} writes {name}, which is reserved"
        if no_reads and ("[pc" in x.op_str or x.insn_name() == "adr"):
            yield f"{where} reads execute-only code"


@cache
def _decoder(kind: str) -> capstone.Cs:
    if kind == "x86":
        decoder = capstone.Cs(capstone.CS_ARCH_X86, capstone.CS_MODE_64)
    else:
        decoder = arm_decoder(thumb=kind == "$t")
    decoder.detail = True
    return decoder


def _written(instruction: capstone.CsInsn, target: Target) -> set[str]:
    synonyms = ISAS[target.isa].synonyms
    names = map(instruction.reg_name, instruction.regs_access()[1])
    if target.cpu:
        return {synonyms.get(name, name) for name in names}
    # A write to a part, such as r9d or bpl, changes the register.
    wholes = {"bl": "rbx", "bh": "rbx", "bx": "rbx", "bpl": "rbp", **synonyms}
    return {wholes.get(name, name.rstrip("dwb")) for name in names}


def _stretches(path: Path) -> Iterator[_Stretch]:
    """Yield each section of code in parts, by ARM's mapping symbols for state and for data."""
    with path.open("rb") as stream:
        elf = ELFFile(stream)
        marks: dict[int, dict[int, str]] = {}
        for table in elf.iter_sections():
            for x in table.iter_symbols() if isinstance(table, SymbolTableSection) else ():
                if x.name[:2] in ("$a", "$t", "$d"):
                    marks.setdefault(x["st_shndx"], {})[x["st_value"]] = x.name[:2]
        for index, section in enumerate(elf.iter_sections()):
            if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR and (code := section.data()):
                kinds = marks.get(index, {0: "x86"})
                for start, end in pairwise([*sorted(kinds), len(code)]):
                    yield _Stretch(section.name, start, kinds[start], code[start:end])
