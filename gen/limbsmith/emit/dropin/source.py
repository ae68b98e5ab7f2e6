"""The text of a file of the driver's programs, and reading one back."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from limbsmith.contest.kernel_set import KernelSet
from limbsmith.emit.kernel_files.contract_text import contract_facts
from limbsmith.emit.kernel_files.core_directives import arm_directives, core_condition
from limbsmith.emit.kernel_files.source_lines import SourceLine, UnreadableError, source_lines
from limbsmith.emit.text import render
from limbsmith.ir.contract import Contract
from limbsmith.ir.kernel_file import KernelFile
from limbsmith.isa.dropin import CONSTANTS, FRAME, MOST_FRAME, SELECTS, SPAN, Place, Program, Step
from limbsmith.kernels.dropin.driver import Driver
from limbsmith.kernels.dropin.inversion import inversion
from limbsmith.maths.divsteps import inverts_on_unit
from limbsmith.maths.field import Field, digits
from limbsmith.spec.target import Target
from limbsmith.version import VERSION

_PROVED = (
    "in part: the program gives the above for all inputs and misses no wait, if each step does"
    " what it says. The driver that runs it is only tested"
)
_PURPOSES = {
    "fp_drive": "The driver. r4 points to the steps, and r12 to the frame.",
    "fp_drive_and_add": "The same, for steps whose sums take high registers.",
    "fp_invert": "r = 1 / a, or 0, by divsteps. The unit applies their matrices to d and e.",
}
_HEX = r"0x[0-9a-f]{2,8}"
_ROW = re.compile(rf"\.(byte|word) ({_HEX}(?:, ?{_HEX})*)")
_FRAME_PART = re.compile(r"sub sp, ?#(\d{1,3})")
_EQUATIONS = {
    **{"add": "{r} = {a} + {b}", "sub": "{r} = {a} - {b}", "mul": "{r} = {a} * {b}"},
    **{"sqr": "{r} = {a}^2", "copy": "{r} = {a}"},
    **{"select2": "{r} = {c} ? {b} : {a}", "select3": "{r} = {c} ? {b} : {a}", "end": "return"},
}


class _Routine(NamedTuple):
    symbol: str
    lines: Sequence[str]
    prototype: str = ""  # none for the driver
    summary: str = ""
    facts: Sequence[tuple[str, str]] = ()
    table: Sequence[str] = ()


class ReadProgram(NamedTuple):
    program: Program
    lines: Sequence[int]  # of each step


def driven_text(name: str, kernels: KernelSet, command: str, proved: bool) -> str:
    facts = {
        x.contract.name: [
            *contract_facts(x.contract, kernels.field),
            ("method", x.score.method),
            ("proved", _PROVED if proved else "no: generated with --no-prove"),
            (
                "cost",
                f"about {x.score.cost:.0f} cycles (modelled), {x.score.code_bytes} bytes with the"
                f" driver, {x.score.stack_bytes} of stack",
            ),
        ]
        for x in kernels.programs
    }
    programs = {x.contract.name: x.program for x in kernels.programs}
    return _text(name, kernels.file, kernels.target, command, programs, facts)


def _text(
    name: str,
    file: KernelFile,
    target: Target,
    command: str,
    programs: Mapping[str, Program],
    facts: Mapping[str, Sequence[tuple[str, str]]],
) -> str:
    field, fused = file.field, file.stem == "fused"
    driver = Driver(field, target, name, fused or file.serves_fused)
    own = {} if fused else driver.routines()
    if not fused and inverts_on_unit(field, target):
        own["fp_invert"] = inversion(field)
    routines = [_Routine(driver.symbol(x), y, summary=_PURPOSES[x]) for x, y in own.items()]
    for contract in file.contracts.values():
        symbol, program = driver.symbol(contract.name), programs[contract.name]
        routines.append(
            _Routine(
                symbol,
                driver.stub(program, f".L{symbol}_steps"),
                replace(contract, name=field.own(contract.name)).prototype(name, field.stem),
                contract.summary,
                [(key, text) for key, text in facts.get(contract.name, ()) if text],
                list(_table(symbol, program, contract, field)),
            )
        )
    return render(
        "asm/dropin.S.j2",
        name=name,
        command=command,
        version=VERSION,
        target=target,
        field=field,
        fused=fused,
        condition=core_condition(target),
        directives=arm_directives(target, True),
        routines=routines,
    )


def _table(symbol: str, program: Program, contract: Contract, field: Field) -> Iterator[str]:
    stems = {CONSTANTS: "k", FRAME: "t", **dict(enumerate(x.name for x in contract.parameters))}

    def named(place: Place, degree: int) -> str:
        first = place.element - (SPAN - len(program.constants)) * (place.base == CONSTANTS)
        return f"{stems.get(place.base)}{first}" + f":{first + 1}" * (degree - 1)

    yield ".p2align 2"
    for i, constant in enumerate(program.constants):
        words = ", ".join(f"{x:#010x}" for x in digits(constant, 32, field.limbs))
        yield f".word {words} /* k{i} */"
    yield f".L{symbol}_steps:"
    for step in program.steps:
        r, a, b = (named(x, step.degree) for x in (step.result, step.a, step.b))
        who = ("  wait; " if step.waits else "  core: ") if step.on_core else ""
        code = ", ".join(f"{x:#04x}" for x in step.encoded(field.limbs))
        c = stems.get(SELECTS.get(step.kind, FRAME))
        yield f".byte {code} /* {who}{_EQUATIONS[step.kind].format(r=r, a=a, b=b, c=c)} */"


def read_programs(text: str, name: str, file: KernelFile, target: Target) -> dict[str, ReadProgram]:
    """Apart from comments and spacing, the file must be what is written for those programs."""
    lines = [x for x in source_lines(text) if x.code]
    read = {x: _read_program(lines, name, file.field.own(x), file.field) for x in file.contracts}
    wanted = _text(name, file, target, "", {x: y.program for x, y in read.items()}, {})
    ending = SourceLine(text.count("\n") + 1, "", "")
    for line, code in zip_longest(lines, (x.code for x in source_lines(wanted) if x.code)):
        if (line or ending).code.replace(", ", ",") != (code or "").replace(", ", ","):
            reason = f"expected `{code or 'nothing more'}` here"
            raise UnreadableError("", (line or ending).number, reason)
    return read


def _read_program(lines: Sequence[SourceLine], name: str, own: str, field: Field) -> ReadProgram:
    start = next((i for i, x in enumerate(lines) if x.code == f"{name}_{own}:"), None)
    if start is None:
        raise UnreadableError(own, 1, "the file does not define it")
    frame_bytes, constants, steps, numbers = 0, [], [], []
    for number, code, _ in lines[start:]:
        if code.startswith(".size"):
            break
        if part := _FRAME_PART.fullmatch(code):
            frame_bytes += int(part[1])
        elif row := _ROW.fullmatch(code):
            values = tuple(int(x, 16) for x in row[2].split(","))
            if row[1] == "word":
                constants.append(sum(x << 32 * i for i, x in enumerate(values)))
                continue
            try:
                steps.append(Step.decoded(values, field.limbs))
            except ValueError:
                raise UnreadableError(own, number, "the driver has no such step") from None
            numbers.append(number)
    frame = frame_bytes // (4 * field.limbs)
    if not steps or len(constants) > SPAN or frame > MOST_FRAME:
        reason = "it has no steps, or more constants or frame than the driver reaches"
        raise UnreadableError(own, lines[start].number, reason)
    return ReadProgram(Program(tuple(steps), frame, tuple(constants)), numbers)
