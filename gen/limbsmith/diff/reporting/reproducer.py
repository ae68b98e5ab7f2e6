"""A C program that makes one failing call, and needs nothing but the subject's files."""

import re
from dataclasses import dataclass
from pathlib import Path

from limbsmith.diff.building.built import Program
from limbsmith.diff.encoding import Encoding
from limbsmith.diff.findings import Finding
from limbsmith.diff.galois.function import GfFunction
from limbsmith.diff.operations import OPS
from limbsmith.diff.reporting.recipe import recipe
from limbsmith.diff.reporting.report import problem
from limbsmith.diff.subject import Argument, Constant, Context, Function, Operand, Table
from limbsmith.emit.text import render
from limbsmith.spec.target import Target

_GUARD_BYTES, _PATIENCE_SECONDS = 256, 5
_X86_SAVED = ("rbx", "rbp", "r12", "r13", "r14", "r15")
_ARM_SAVED = tuple(f"r{i}" for i in range(4, 12))
_FPU_SAVED = tuple(f"s{i}" for i in range(16, 32))


@dataclass(frozen=True)
class _Array:
    name: str
    type: str
    count: int
    text: str
    constant: bool = False  # the call must leave it as it is


def is_reproducible(finding: Finding, target: Target) -> bool:
    """A reproducer watches the general registers, but no flag and no control register."""
    named = set(re.findall(r"\w+", finding.message))
    return finding.kind != "register" or bool(named & {*_saved_registers(target), "sp", "rsp"})


def reproducer(program: Program, function: Function, finding: Finding, file: Path) -> str:
    """Return the text for `file`, which its commands name."""
    target, setup = program.subject.target, program.subject.setup
    registers = _saved_registers(target) if finding.kind == "register" else []
    symbols = {"repro_subject": function.symbol, **({"repro_setup": setup} if setup else {})}
    for index, argument in enumerate(function.arguments):
        if isinstance(argument, Context):
            symbols[f"repro_context{index}"] = argument.symbol
    assert program.compiled
    build = recipe(program.compiled, program.subject.files, symbols.values(), file)

    call = _Call(function, finding)
    passed = [call.argument(index, x) for index, x in enumerate(function.arguments)]
    result, expected = function.result, function.expected(finding.case)
    return render(
        "diff/reproducer.c.j2",
        summary=f"{problem(function, finding).summary}.",
        build=build,
        symbols=symbols,
        objects=list(call.objects.values()),
        parameters=[kind for kind, _ in passed],
        arguments=[expression for _, expression in passed],
        output=call.holder(function.result_in),
        returned=_type(result) if function.result_in == "return" else None,
        result=_array("expected", result.word_bytes, result.store(expected)),
        loose=_loose(function, expected),
        registers=registers,
        arm=bool(target.cpu),
        thumb=target.isa.startswith("thumb"),
        hangs=finding.kind == "hang",
        crashes=finding.kind == "crash",
        guard=_GUARD_BYTES,
        patience=_PATIENCE_SECONDS,
    )


class _Call:
    """Collects the objects that the arguments point to."""

    def __init__(self, function: Function, finding: Finding) -> None:
        names, result = function.input_names, function.result
        self._aliasing, self._output = finding.aliasing, function.result_in
        self._encodings = {"r": result, **dict(zip(names, function.inputs, strict=True))}
        self._stored = dict(zip(names, function.operands(finding.case), strict=True))
        self._stored["r"] = b"\xa5" * result.size
        self.objects: dict[str, _Array] = {}

    def holder(self, name: str) -> str:
        """Operands that are one object go by the name of its first input."""
        return self._aliasing.lstrip("r")[0] if name in set(self._aliasing) else name

    def argument(self, index: int, argument: Argument) -> tuple[str, str]:
        """Return its C type and expression."""
        match argument:
            case Constant(value):
                return "uintptr_t", f"{value:#x}u"
            case Context(called=called):
                name = f"repro_context{index}"
                address = f"((uintptr_t (*)(void))&{name})()" if called else f"(uintptr_t)&{name}"
                return "uintptr_t", address
            case Table(content, writable):
                array = _array(f"argument{index + 1}", 1, content, constant=not writable)
            case Operand(name, True):
                encoding = self._encodings[name]
                limb = encoding.limbs(self._stored[name])[0]
                signed = encoding.limb_ranges[0].start < 0
                return _type(encoding)[signed:], f"{limb % 256**encoding.word_bytes:#x}u"
            case _:
                name = self.holder(argument.name)
                constant = name != self.holder(self._output)
                array = _array(name, self._encodings[name].word_bytes, self._stored[name], constant)
        self.objects[array.name] = array
        return "void *", f"repro_{array.name}.limbs"


def _type(encoding: Encoding) -> str:
    return f"uint{8 * encoding.word_bytes}_t"


def _array(name: str, word_bytes: int, stored: bytes, constant: bool = False) -> _Array:
    cuts = range(0, len(stored), word_bytes)
    words = [f"0x{stored[at : at + word_bytes][::-1].hex()}," for at in cuts]
    count = min(16, 32 // word_bytes, 96 // (2 * word_bytes + 4))
    lines = (f"    {' '.join(words[at : at + count])}" for at in range(0, len(words), count))
    return _Array(name, f"uint{8 * word_bytes}_t", len(words), "\n".join(lines), constant)


def _saved_registers(target: Target) -> list[str]:
    return [*_ARM_SAVED, *_FPU_SAVED * target.uses_fpu] if target.cpu else list(_X86_SAVED)


def _loose(function: Function, expected: int) -> dict[str, object] | None:
    """Return what loose_result.c.j2 needs, or None where only one result is right."""
    if isinstance(function, GfFunction):
        return None
    result, exact = function.result, OPS[function.op].exact
    ranges, positions, numbers = result.limb_ranges, result.positions, result.numbers
    digits = zip(ranges, positions, positions[1:], strict=False)
    tight = all(x.start >= 0 and x.stop <= 1 << end - at for x, at, end in digits)
    if tight and (exact or (numbers.start >= 0 and numbers.stop <= function.p)):
        return None
    base = sum(x.start << at for x, at in zip(ranges, positions, strict=True))
    top = sum(x[-1] << at for x, at in zip(ranges, positions, strict=True)) - base
    modulus = top + 1 if exact else function.p
    values = {
        "least": max(0, numbers.start - base),
        "most": min(top, numbers[-1] - base),
        "modulus": modulus,
        "residue": (expected - base) % modulus,
    }
    size, word = max(top, modulus).bit_length() // 8 + 2, 256**result.word_bytes
    limbs = [(x.start % word, x[-1] - x.start, at) for x, at in zip(ranges, positions, strict=True)]
    return {
        "size": size,
        "limbs": limbs[::-1] if result.highest_first else limbs,
        "numbers": {k: _array(k, 1, x.to_bytes(size, "little")).text for k, x in values.items()},
    }
