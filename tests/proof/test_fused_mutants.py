"""Changes one instruction or one line of a lemma in the fused kernels of the curve over F_19.

Words have 4 bits, so random inputs reach every carry. What is proved must compute what its
contract says, whether that is a public one or the changed lemma.
"""

import re
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import pytest

from interpreter import OPERANDS, SPACING, STACK_TOP, Interpreter
from limbsmith import api
from limbsmith.build import Options, build_kernels
from limbsmith.ir.contract import evaluate
from limbsmith.ir.form import HINT
from limbsmith.ir.lemmas import LEMMA, read_lemma
from limbsmith.isa.base import Instruction
from limbsmith.isa.lookup import isa_for
from limbsmith.kernels.fused import catalogue
from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.proof.machine import Machine
from limbsmith.proof.routines import Listing, prove_routine
from limbsmith.proof.walker import Line, Summary
from limbsmith.spec.targets import find_target
from mutations import mutants

BITS, P = 4, 19
# One routine, a partial output, an operand that is also written, and a formula of degree 13.
KERNELS = ("fp2_mul", "fp12_compressed_sqr", "tangent_and_double", "g1_jacobian_add_quick")
MUTANTS_OF_A_ROUTINE, CASES = 6, 30
LEMMA_EDITS = [
    (r" \+ ", " - "),
    (r" - ", " + "),
    (r"a0", "a1"),
    (r"\bb\b(?!:)", "a"),
    (r"= ", "= p + "),
    (r"= ", "= 2^8 + "),
    (r"below ", "below 1 + "),
    (r"below ", "below - 1 + "),
    (r"below (.*)", r"below \1 + \1"),
    (r"from [^w]* below", "from 0 below"),
    (r"from ", "from - 1 "),
    (r"from 0", "from - 2^8"),
    (r" mod p.*", ""),
    (r"^(lemma r\d? = [^m]*)$", r"\1 mod p, below 2^8"),
    (r"fp2?", "limb"),
    (r"x (\d) limb", r"x \1 fp"),
    (r"x 4", "x 3"),
    (r"1 x", "2 x"),
]


class File(NamedTuple):
    kernels: object
    code: dict
    summaries: dict

    def outcome(self, name, code, summaries):
        """Return the routine's summary, if it is proved."""
        contract = public = self.kernels.file.contracts.get(name)
        try:
            lemma = [x.label for x in code if x.label.startswith(LEMMA)]
            contract = contract or read_lemma(name, lemma, P, BITS)
        except ValueError:
            return None
        listing = Listing(name, 0, [Line(*x) for x in enumerate(code, 1)])
        machine = Machine(contract, self.kernels.isa, P, summaries)
        outcome = prove_routine(listing, bool(public), machine)
        return outcome if isinstance(outcome, Summary) else None

    def is_right(self, contract, changed):
        machine, random = Interpreter(self.kernels.isa, self.code | changed), Random(0)
        try:
            return all(runs_right(machine, contract, random) for _ in range(CASES))
        except (KeyError, ValueError):
            return False


@cache
def fused():
    curve = pairing_curve(api.derive_curve(family="bn", u=-1))
    core = replace(find_target("x86-64"), word_bits=BITS)
    isa = isa_for(core)
    isa.word_bits = BITS
    with patch.object(catalogue, "fusable", lambda _: KERNELS):
        kernels = build_kernels(P, core, Options(reduction="montgomery"), isa=isa, fuse=curve).fused
    code = {x.contract.name: list(x.lowered.code) for x in (*kernels.helpers, *kernels.kernels)}
    file = File(kernels, code, {})
    for name in code:
        file.summaries[name] = file.outcome(name, code[name], file.summaries)
        assert file.summaries[name], name
    return file


def runs_right(machine, contract, random):
    """One run, in which the first parameter may share its address with a twin."""
    isa, first = machine.isa, contract.parameters[0]
    twin = random.choice([first, *(x for x in contract.parameters if contract.may_alias(first, x))])
    machine.registers = dict.fromkeys(isa.saved, 0) | {isa.stack_pointer: STACK_TOP}
    machine.memory, inputs, cells = {}, {}, {}
    for i, (x, register) in enumerate(zip(contract.parameters, isa.arguments, strict=False)):
        start = machine.registers[register] = OPERANDS + SPACING * (x is not twin) * i
        for part, name in enumerate(x.names):
            cells[name] = [start + isa.word_bytes * (part * x.limbs + j) for j in range(x.limbs)]
        for _, name in contract.read_parts(x):
            least, below = x.requires.least, x.requires.below
            value = random.choice([least, below - 1, *[random.randrange(least, below)] * 3])
            inputs[name] = value
            machine.memory |= {y: (value >> BITS * j) % 2**BITS for j, y in enumerate(cells[name])}
    before = dict(machine.memory)
    machine.execute(machine.routines[contract.name])

    for output in contract.outputs:
        limbs = [machine.memory.pop(x) for x in cells[output.name]]
        result = sum(limb << BITS * j for j, limb in enumerate(limbs))
        if output.wraps and result != evaluate(output.value, inputs) % 2 ** (BITS * len(limbs)):
            return False
        if not output.wraps and not output.accepts(result, inputs):
            return False
    return all(before.get(x) == y for x, y in machine.memory.items() if x < STACK_TOP // 2)


def other_callees(code, blocks, random):
    for position, x in enumerate(code):
        if x.form.timing == "call":
            alike = [y for y in blocks if y.split("_")[1] == x.label.split("_")[1]]
            yield position, [Instruction(x.form, x.inputs, x.outputs, random.choice(alike))]


@pytest.mark.slow
def test_no_wrong_instruction_is_proved():
    file, random, proved, wrong = fused(), Random(1), 0, 0
    kernels, blocks = file.kernels, [x.contract.name for x in file.kernels.helpers]
    for name, code in file.code.items():
        every = list(mutants(code, kernels.isa, kernels.target.registers, random))
        calls = list(other_callees(code, blocks, random))
        chosen = random.sample(every, MUTANTS_OF_A_ROUTINE) + random.sample(calls, bool(calls))
        for position, new in chosen:
            changed = [*code[:position], *new, *code[position + 1 :]]
            right = file.is_right(file.summaries[name].contract, {name: changed})
            if file.outcome(name, changed, file.summaries):
                assert right, (name, position, [kernels.isa.text(x) for x in new])
                proved += 1
            wrong += not right
    # Both kinds occur, so the runs can tell them apart.
    assert proved > 10 and wrong > 100


def lemma_mutants(code):
    for position, x in enumerate(code):
        for pattern, replacement in LEMMA_EDITS if x.label.startswith(LEMMA) else ():
            if (text := re.sub(pattern, replacement, x.label, count=1)) != x.label:
                yield (
                    text,
                    [*code[:position], Instruction(HINT, (), (), text), *code[position + 1 :]],
                )


def test_no_false_lemma_is_proved():
    file, random, proved, refused = fused(), Random(2), 0, 0
    for name in (x.contract.name for x in file.kernels.helpers):
        for text, changed in random.sample(
            list(lemma_mutants(file.code[name])), MUTANTS_OF_A_ROUTINE
        ):
            if not (summary := file.outcome(name, changed, file.summaries)):
                refused += 1
                continue
            proved += 1
            assert file.is_right(summary.contract, {name: changed}), (name, text)
    assert proved > 10 and refused > 50
