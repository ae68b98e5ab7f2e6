"""Writes a program as a kernel: as calls of its blocks, or with the blocks in one routine."""

from collections import defaultdict

from limbsmith.ir.program import Number, Pointer
from limbsmith.isa.base import Isa
from limbsmith.kernels.family import Family
from limbsmith.kernels.fused.foundry import Foundry
from limbsmith.kernels.fused.placement import place
from limbsmith.kernels.fused.program import Program, Slice, Variable


def write_calls(k: Family[Isa], program: Program, foundry: Foundry) -> None:
    placement = place(program, k.contract)
    frame, stored = k.buffer(placement.frame_words), set[Variable]()

    def pointer(x: Slice) -> Pointer:
        variable = x.variable
        if variable in placement.members:
            return k.place(placement.members[variable][x.start])[0]
        start = frame.plus(placement.offsets[variable])
        if variable.constant and variable not in stored:
            stored.add(variable)
            for i, value in enumerate(variable.constant):
                k.store(start.plus(i * variable.limbs), k.padded(k.literal(value), variable.limbs))
        return start.plus(x.start * variable.limbs)

    for block, output, inputs in placement.calls:
        k.invoke(foundry.contract(block), [pointer(x) for x in (output, *inputs)])


def write_inline(k: Family[Isa], program: Program, foundry: Foundry) -> None:
    numbers: defaultdict[Variable, dict[int, Number]] = defaultdict(dict)

    def parts(x: Slice) -> list[Number]:
        if x.variable not in numbers:
            numbers[x.variable] = dict(enumerate(map(k.operand, x.variable.member)))
        return [numbers[x.variable][x.start + i] for i in range(x.parts)]

    for block, output, inputs in program.calls:
        results = foundry.calculator(k, block).write(block, list(map(parts, inputs)))
        numbers[output.variable] |= enumerate(results, output.start)
    k.outputs(
        (name, numbers[variable][i])
        for member, variable in program.results.items()
        for i, name in enumerate(member)
    )
