"""The test of the prover itself: with words so small that every input can be run, no wrong
mutant of a kernel is ever proved."""

from dataclasses import replace
from itertools import product
from math import prod
from random import Random

import pytest

from interpreter import Interpreter
from limbsmith.build import Options, build_kernels
from limbsmith.isa.lookup import isa_for
from limbsmith.proof.machine import Machine
from limbsmith.proof.routines import Listing, prove_routine
from limbsmith.proof.walker import Line, Summary
from limbsmith.spec.targets import find_target
from mutations import mutants

MUTANTS_OF_A_KERNEL, MOST_INPUTS = 24, 1200


def tiny_kernels(target, bits, p, **options):
    core = replace(find_target(target), word_bits=bits)
    isa = isa_for(core)
    isa.word_bits = bits
    return build_kernels(p, core, Options(**options), isa=isa)


def outcome(kernels, kernel, code, callees):
    listing = Listing(kernel.contract.name, 0, [Line(i + 1, x) for i, x in enumerate(code)])
    machine = Machine(kernel.contract, kernels.isa, kernels.field.p, callees)
    return prove_routine(listing, kernel.lowered.routine.public, machine)


def first_wrong_input(machine, contract):
    """Run every input, under every aliasing of the first parameter."""
    first, names = contract.parameters[0], [x.name for x in contract.parameters if x.requires]
    twins = [x.name for x in contract.parameters if contract.may_alias(first, x)]
    ranges = [range(x.requires.below) for x in contract.parameters if x.requires]
    for values in product(*ranges):
        inputs = dict(zip(names, values, strict=True))
        for shared in [(), *((first.name, x) for x in twins), (first.name, *twins)]:
            if len({inputs[x] for x in shared if x in inputs}) > 1:
                continue
            try:
                outputs, returned = machine.call(contract, inputs, shared)
            except (KeyError, AssertionError, ValueError):
                return inputs
            right = all(x.accepts(outputs[x.name], inputs) for x in contract.outputs)
            if not right or (contract.verdict and returned != contract.verdict.holds(inputs)):
                return inputs
    return None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("target", "bits", "p", "reduction"),
    [
        ("x86-64", 2, 13, "montgomery"),
        pytest.param("x86-64", 2, 11, "barrett", marks=pytest.mark.long),
        ("x86-64-base", 2, 7, "sparse"),
        ("armv5", 2, 11, "montgomery"),
        ("cortex-m4", 3, 13, "montgomery"),
        pytest.param("cortex-m4", 2, 13, "sparse", marks=pytest.mark.long),
        ("cortex-m0plus", 4, 17, "montgomery"),  # halves of two bits
    ],
)
def test_no_wrong_mutant_is_proved(target, bits, p, reduction):
    kernels, random = tiny_kernels(target, bits, p, reduction=reduction), Random(p)
    assert kernels.field.limbs == 2
    refused_and_wrong = 0
    for kernel in kernels.kernels:
        contract, code = kernel.contract, list(kernel.lowered.code)
        if prod(x.requires.below for x in contract.parameters if x.requires) > MOST_INPUTS:
            continue

        def wrong_input(changed, contract=contract):
            return first_wrong_input(Interpreter(kernels.isa, {contract.name: changed}), contract)

        assert isinstance(outcome(kernels, kernel, code, {}), Summary), contract.name
        every = list(mutants(code, kernels.isa, kernels.target.registers, random))
        for position, new in random.sample(every, min(len(every), MUTANTS_OF_A_KERNEL)):
            changed = [*code[:position], *new, *code[position + 1 :]]
            if isinstance(outcome(kernels, kernel, changed, {}), Summary):
                described = contract.name, position, [kernels.isa.text(x) for x in new]
                assert wrong_input(changed) is None, described
            elif contract.name == "fp_mul":
                refused_and_wrong += wrong_input(changed) is not None
    # The mutants are real faults, and running every input does find them.
    assert refused_and_wrong > MUTANTS_OF_A_KERNEL // 2
