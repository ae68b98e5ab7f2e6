"""The source file of a field's kernels: assembly, or C on the portable targets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from limbsmith.backend.pools import pooled_constants
from limbsmith.backend.portable import DISCARDED
from limbsmith.contest.kernel_set import Kernel, KernelSet
from limbsmith.emit.dropin.source import driven_text
from limbsmith.emit.kernel_files.contract_text import contract_facts, field_paragraphs
from limbsmith.emit.kernel_files.core_directives import arm_directives, core_condition
from limbsmith.emit.text import render
from limbsmith.ir.form import NOTE
from limbsmith.ir.kernel_file import KernelFile
from limbsmith.isa.base import Instruction, MachineIsa, Pooled
from limbsmith.maths.field import digits
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.spec.target import Target
from limbsmith.version import VERSION

_TAG_COLUMN = 32
_PROVED = "yes: the above for all inputs, fixed addresses, no branches, and the ABI"
_UNPROVED = ("no: generated with --no-prove", "no: portable C is only tested")


@dataclass(frozen=True)
class _Listing:
    symbol: str
    public: bool
    prototype: str
    summary: str
    facts: list[tuple[str, str]]
    lines: list[str]
    constants: list[Pooled]

    @property
    def pool(self) -> list[tuple[str, str]]:
        """The name and limbs of each constant. The widest go first, so that all are aligned."""
        return [
            (str(x), ", ".join(map(hex, digits(x.value, 64, x.bits // 64 or 1))))
            for x in sorted(self.constants, key=lambda x: -x.bits)
        ]

    @property
    def pool_alignment(self) -> int:
        """As a power of two."""
        return max(64, *(x.bits for x in self.constants)).bit_length() - 4


def kernel_file_name(name: str, stem: str, target: Target) -> str:
    return f"{name}_{stem}_kernels.{'c' if target.isa == 'c' else 'S'}"


def kernel_files(
    name: str, kernels: KernelSet, command: str, proved: bool, why_not: str = ""
) -> dict[str, str]:
    """Return the text of each file, by its name."""
    file = kernel_file_name(name, kernels.file.stem, kernels.target)
    if kernels.file.driven:
        return {file: driven_text(name, kernels, command, proved)}
    unproved = f"no: {why_not}" if why_not else _UNPROVED[kernels.target.isa == "c"]
    verdict = _PROVED if proved else unproved
    listings = [_listing(name, x, kernels, verdict) for x in (*kernels.helpers, *kernels.kernels)]
    field, target, galois = kernels.field, kernels.target, []
    if isinstance(field, GaloisField):
        galois = field_paragraphs(field, target.id, kernels.constant_time)
    text = _render(name, kernels.file, target, command, listings, galois=galois)
    return {file: text}


def skeleton(
    name: str,
    file: KernelFile,
    target: Target,
    routines: list[tuple[str, list[Pooled]]],
    guarded: bool,
) -> str:
    """Return the file that has these routines and their constants, but no instructions.

    Earlier releases wrote files that are not `guarded`: with no test of the core, and no CET.
    """
    field, public = file.field, file.contracts
    listings = [
        _Listing(f"{name}_{field.own(x)}", x in public, "", "", [], [], ys) for x, ys in routines
    ]
    return _render(name, file, target, "", listings, guarded)


def _render(
    name: str,
    file: KernelFile,
    target: Target,
    command: str,
    listings: list[_Listing],
    guarded: bool = True,
    galois: Sequence[str] = (),  # what is said first of a binary or ternary field
) -> str:
    machine = "x86" if target.isa == "x86-64" else "arm"
    return render(
        "c/kernels.c.j2" if target.isa == "c" else f"asm/{machine}.S.j2",
        name=name,
        command=command,
        version=VERSION,
        target=target,
        field=file.field,
        galois=galois,
        fused=file.stem == "fused",
        guarded=guarded,
        condition=core_condition(target),
        directives=arm_directives(target, guarded),
        routines=listings,
    )


def _listing(name: str, kernel: Kernel, kernels: KernelSet, verdict: str) -> _Listing:
    contract, score, routine = kernel.contract, kernel.score, kernel.lowered.routine
    field, isa, unit = kernels.field, kernels.isa, kernels.target.timing.unit
    symbol = f"{name}_{field.own(contract.name)}"
    cost = f"{score.cost:.0f} {unit}{' (modelled)' * (unit == 'cycles')}"
    if score.code_bytes is not None:
        cost += f", {score.code_bytes} bytes of code, {score.stack_bytes} of stack"
    facts = [
        *contract_facts(contract, field),
        ("method", score.method),
        ("proved", verdict),
        ("cost", cost),
    ]
    machine = isinstance(isa, MachineIsa)
    if machine and not routine.public:
        facts.append(("calling", "private to this file; it may overwrite any register"))

    def lines(instruction: Instruction) -> list[str]:
        tags = instruction.tags
        if instruction.form.timing == "call":
            callee = f"{name}_{field.own(instruction.label)}"
            instruction = Instruction(instruction.form, instruction.inputs, (), callee)
        text = isa.text(instruction).replace("CONSTANT(", f"CONSTANT({symbol}, ")
        text = f"{text:<{_TAG_COLUMN}} /* {tags} */" if tags else text
        return ["", text] if instruction.form is NOTE else text.split("\n")

    body = [line for instruction in kernel.lowered.code for line in lines(instruction)]
    prototype = replace(contract, name=field.own(contract.name)).prototype(name, field.stem)
    if not routine.public:
        prototype = re.sub(r"\w+ \*", "limb *", prototype)
    return _Listing(
        symbol,
        routine.public,
        prototype,
        contract.summary,
        [(key, text) for key, text in facts if text],
        body if machine else [*_c_declarations(kernel, body), "", *body[body[0] == "" :]],
        pooled_constants(kernel.lowered.code),
    )


def _c_declarations(kernel: Kernel, body: list[str]) -> list[str]:
    variables = sorted(kernel.lowered.written, key=lambda name: (len(name), name))
    lines = [f"limb {', '.join(variables[i : i + 12])};" for i in range(0, len(variables), 12)]
    if words := kernel.lowered.routine.buffer_words:
        lines.append(f"limb buffer[{words}];")
    if any(line.startswith("t = ") for line in body):
        lines.append("wide t;")
    if DISCARDED in variables:
        lines += [f"{DISCARDED} = 0;", f"(void){DISCARDED};"]
    return lines
