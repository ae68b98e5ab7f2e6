"""Puts a firmware's limits on a target, or says why its kernels cannot keep to them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from limbsmith.errors import InputError
from limbsmith.spec.target import Limits, Target
from limbsmith.spec.target_rules import ISAS
from limbsmith.spec.wording import either, shown

_SECTION = re.compile(r"\.?[A-Za-z_]\w*(\.\w+)*", re.ASCII)
# Assemblers and linkers give these names a meaning of their own, whatever the section's flags.
_NOT_CODE = re.compile(
    r"\.([ls]?(ro)?data1?|[lst]?bss|tdata|noinit|persistent|comment|note|got|plt|dynamic|interp"
    r"|(pre)?init_array|fini_array|[cd]tors|eh_frame|rela?|(sym|str|shstr)tab|ARM|gnu)(\.|$)"
    r"|\.z?debug|\.stab"
)
_ARM_FIXED = {
    "r12": "a linker's veneers overwrite it at any call",
    "lr": "every call writes its return address there",
    **dict.fromkeys(("sp", "r13"), "it is the stack pointer"),
    **dict.fromkeys(("pc", "r15"), "it is the program counter"),
}
_X86_FIXED = {
    "rax": "results are returned in it",
    "rsp": "it is the stack pointer",
    "rip": "it is the program counter",
}


def limited(
    target: Target, reserve: Iterable[str], execute_only: bool, section: str | None
) -> Target:
    """`reserve` may hold any name of a register; the limits hold one name for each, in order."""
    synonyms = ISAS[target.isa].synonyms
    reserved = tuple(sorted({synonyms.get(name, name) for name in reserve}))
    if target.isa == "c" and (reserved or execute_only):
        raise InputError(
            f"--{'reserve' if reserved else 'execute-only'} has no use with {target.id}, which is "
            "portable C: your compiler decides that.\n  Give it an option such as "
            f"{'-ffixed-r9' if reserved else '-mpure-code'}, or choose a target with assembly."
        )
    for name in reserved:
        _check_register(target, name)
    if section is not None:
        _check_section(section)
    target = replace(target, limits=Limits(reserved, execute_only, section))
    if (left := len(target.free_registers)) < (fewest := ISAS[target.isa].fewest_registers):
        raise InputError(
            f"--reserve {','.join(reserved)} leaves {target.id} only {left} registers for "
            f"arithmetic, and its kernels need {fewest}.\n"
            f"  Reserve at most {len(target.registers) - fewest} of "
            f"{', '.join(x for x in target.registers if x in _reservable(target))}."
        )
    return target


def _fixed(target: Target) -> dict[str, str]:
    rules = ISAS[target.isa]
    fixed = dict.fromkeys(rules.required, "the ABI passes arguments in it")
    fixed |= rules.taken.get(target.multiplier, {})
    return fixed | (_X86_FIXED if target.isa == "x86-64" else _ARM_FIXED)


def _reservable(target: Target) -> list[str]:
    rules = ISAS[target.isa]
    names = (*rules.registers, *rules.parking.get(target.multiplier, ()))
    return [name for name in names if name not in _fixed(target)]


def _check_register(target: Target, name: str) -> None:
    if name not in (allowed := _reservable(target)):
        reason = _fixed(target).get(name, f"{target.id} has no such register for kernels")
        raise InputError(
            f"--reserve: {shown(name)} cannot be reserved: {reason}.\n  Expected {either(allowed)}."
        )


def _check_section(section: str) -> None:
    if not _SECTION.fullmatch(section):
        raise InputError(
            f"--section '{shown(section)}' is not the name of a section.\n"
            "  Put single dots between ASCII letters, digits and _, as in .ramfunc or .text.crypto"
        )
    if _NOT_CODE.match(section):
        raise InputError(
            f"--section {section} cannot hold code: assemblers and linkers keep that name for "
            "something else.\n  Choose one of your own, such as .ramfunc, and place it in the "
            "linker script."
        )
