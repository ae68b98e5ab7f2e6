"""Which combinations of a target's keys describe a core that the generator can serve."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from limbsmith.spec.target import Target
from limbsmith.spec.wording import either


def _numbered(prefix: str, first: int, last: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{i}" for i in range(first, last + 1))


@dataclass(frozen=True)
class IsaRules:
    word_bits: tuple[int, ...]
    emulators: Mapping[str, tuple[str, ...]]  # by multiplier; none where code runs natively
    registers: tuple[str, ...] = ()
    required: tuple[str, ...] = ()  # arguments and fixed operands arrive in these
    fewest_registers: int = 0
    parking: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by multiplier
    # By multiplier: the registers that it keeps for itself, each with the reason.
    taken: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    synonyms: Mapping[str, str] = field(default_factory=dict)


_X86_FIXED = ("rax", "rcx", "rdx", "rsi", "rdi")
_ARM = (*_numbered("r", 0, 12), "lr")
_ARM_SYNONYMS = {"sb": "r9", "tr": "r9", "sl": "r10", "fp": "r11", "ip": "r12", "r14": "lr"}
_ARM_SYNONYMS |= dict(zip(_numbered("v", 1, 8), _ARM[4:], strict=False))
_FPU = _numbered("s", 0, 15)  # a callee need not save these

ISAS = {
    "x86-64": IsaRules(
        word_bits=(64,),
        emulators={"adx": (), "mul": ()},
        registers=(*_X86_FIXED, "rbx", "rbp", *_numbered("r", 8, 15)),
        required=_X86_FIXED,
        fewest_registers=8,
        synonyms={"fp": "rbp", "bp": "rbp", "ebp": "rbp", "ebx": "rbx"},
    ),
    "arm": IsaRules(
        word_bits=(32,),
        emulators={"umaal": ("armv7a",), "umlal": ("arm926", "armv7a")},
        registers=_ARM,
        required=_ARM[:4],
        fewest_registers=8,
        parking={"umaal": _FPU},
        synonyms=_ARM_SYNONYMS,
    ),
    "thumb2": IsaRules(
        word_bits=(32,),
        emulators={"umaal": ("m4",), "umlal": ("m4", "m3")},
        registers=_ARM,
        required=_ARM[:4],
        fewest_registers=8,
        parking={"umaal": _FPU, "umlal": _FPU},
        synonyms=_ARM_SYNONYMS,
    ),
    "thumb1": IsaRules(
        word_bits=(32,),
        emulators={
            "halfword": ("m0plus", "m0plus-mul32", "m0", "m3"),
            "mac": ("m0plus-mac",),
            "dropin": ("m0plus-dropin",),
        },
        registers=_ARM[:8],
        required=_ARM[:4],
        fewest_registers=7,
        parking={"halfword": _ARM[8:], "mac": ("r11", "r12"), "dropin": _ARM[8:]},
        taken={
            "mac": dict.fromkeys(_ARM[8:11], "it is part of the accumulator"),
            "dropin": dict.fromkeys(_ARM[4:8], "the unit's driver needs it"),
        },
        synonyms=_ARM_SYNONYMS,
    ),
    "c": IsaRules(word_bits=(32, 64), emulators={"umaal": ()}),
}
MULTIPLIERS = tuple(dict.fromkeys(name for isa in ISAS.values() for name in isa.emulators))
EMULATORS = tuple(
    dict.fromkeys(e for isa in ISAS.values() for names in isa.emulators.values() for e in names)
)


# What well-known cores can run, as (isa, multiplier). Nothing later would notice a mismatch: the
# assembly names its own architecture, and the emulator models a larger core. Others are trusted.
_THUMB1 = (("thumb1", "halfword"),)
_RUNS = {
    **dict.fromkeys(("cortex-m0", "cortex-m1", "cortex-m23", "sc000"), _THUMB1),
    "cortex-m0plus": (*_THUMB1, ("thumb1", "mac"), ("thumb1", "dropin")),
    **dict.fromkeys(("cortex-m3", "sc300"), (*_THUMB1, ("thumb2", "umlal"))),
    **dict.fromkeys(
        ("cortex-m4", "cortex-m7", "cortex-m33", "cortex-m35p", "cortex-m55", "cortex-m85"),
        (*_THUMB1, ("thumb2", "umlal"), ("thumb2", "umaal")),
    ),
    **dict.fromkeys(
        ("arm7tdmi", "arm9tdmi", "arm920t", "arm926ej-s", "arm946e-s", "arm966e-s", "xscale"),
        (("arm", "umlal"),),
    ),
}
_NO_FPU = ("cortex-m3", "sc300")


def problems(target: Target) -> Iterator[tuple[str, str]]:
    """Yield each key that does not fit the others, with the reason."""
    rules, isa = ISAS[target.isa], f"isa {target.isa}"
    if target.word_bits not in rules.word_bits:
        yield "word_bits", f"{isa} needs word_bits {either(map(str, rules.word_bits))}."
    if target.multiplier not in rules.emulators:
        yield "multiplier", f"{isa} has no {target.multiplier}: use {either(rules.emulators)}."
        return
    core = f"{isa} with multiplier {target.multiplier}"
    if emulators := rules.emulators[target.multiplier]:
        if target.emulator not in emulators:
            yield "emulator", f"{core} needs emulator {either(emulators)}."
        if not target.cpu:
            yield "cpu", f"{isa} needs a cpu: the core's name for a compiler's -mcpu."
        yield from _cpu_problems(target)
    else:
        for key, given in (("emulator", target.emulator), ("cpu", target.cpu)):
            if given:
                yield key, f"{isa} takes no {key}: leave it empty."
    parking = rules.parking.get(target.multiplier, ())
    yield from _register_problems("registers", target.registers, rules.registers, isa)
    yield from _register_problems("parking", target.parking, parking, core)
    if missing := [name for name in rules.required if name not in target.registers]:
        yield "registers", f"{isa} cannot do without {', '.join(missing)}."
    if len(target.registers) < rules.fewest_registers:
        yield "registers", f"{isa} needs at least {rules.fewest_registers} registers."


def _cpu_problems(target: Target) -> Iterator[tuple[str, str]]:
    runs, wanted = _RUNS.get(target.cpu), (target.isa, target.multiplier)
    if runs and wanted not in runs:
        fits = either(f"{isa} with {multiplier}" for isa, multiplier in runs)
        yield "cpu", f"{target.cpu} cannot run {' with '.join(wanted)}: it takes {fits}."
    if target.cpu in _NO_FPU and target.isa == "thumb2" and target.parking:
        yield "parking", f"{target.cpu} has no FPU to park values in: write []."


def _register_problems(
    key: str, names: tuple[str, ...], allowed: tuple[str, ...], core: str
) -> Iterator[tuple[str, str]]:
    for i, name in enumerate(names):
        if not allowed:
            yield key, f"{core} takes no {key}: write []."
        elif name not in allowed:
            yield key, f"{core} cannot use {name} in {key}.\n  Expected {either(allowed)}."
        elif name in names[:i]:
            yield key, f"{name} is listed twice."
