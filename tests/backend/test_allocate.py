"""The allocator on programs that no kernel writes: random ones, and wrong ones."""

from dataclasses import replace
from random import Random

import pytest

from interpreter import Interpreter
from limbsmith.backend.lower import lower
from limbsmith.backend.pools import pooled_constants
from limbsmith.errors import InternalError
from limbsmith.ir.contract import Contract, Output, Parameter, Range
from limbsmith.isa.lookup import isa_for
from limbsmith.kernels.arithmetic import Arithmetic
from limbsmith.spec.target_limits import limited
from limbsmith.spec.targets import find_target

TARGETS = ["x86-64", "armv5", "cortex-m4f", "cortex-m0plus"]


def builder(isa, limbs):
    anything = Range(1 << isa.word_bits * limbs, "")
    parameters = (Parameter("r", "limb", limbs, None), Parameter("a", "limb", limbs, anything))
    return Arithmetic(Contract("f", "", parameters, (Output("r", anything, ()),)), isa)


@pytest.mark.parametrize(
    ("target", "limbs", "steps", "execute_only"),
    [
        *((x, *size, False) for x in TARGETS for size in [(3, 40), (20, 200), (40, 1500)]),
        ("cortex-m0plus", 40, 400, True),
    ],
)
def test_a_random_program_computes_the_same_after_allocation(target, limbs, steps, execute_only):
    """The longest keeps so many words alive that Thumb-1's loads cannot reach their slots."""
    core, random = limited(find_target(target), (), execute_only, None), Random(steps)
    isa = isa_for(core)
    k, bits = builder(isa, limbs), isa.word_bits
    ones, a = (1 << bits) - 1, random.getrandbits(bits * limbs)
    pool = [(word, a >> bits * i & ones) for i, word in enumerate(k.operand("a").words)]
    pool += [(k.constant(x), x) for x in (0, 3, 200, ones, random.getrandbits(bits))]
    for _ in range(steps):
        (x, x_value), (y, y_value), (z, z_value) = (random.choice(pool) for _ in range(3))
        total, carry = k.add_words(x, y)
        carried = (x_value + y_value >> bits) + z_value + x_value
        made = [
            (total, x_value + y_value),
            (k.add_words(z, x, carry)[0], carried),
            (k.multiply_low(x, z), x_value * z_value),
            (k.subtract_words(y, z)[0], y_value - z_value),
        ]
        pool += [(word, value & ones) for word, value in random.sample(made, 2)]
    results = [(k.zero, 0)] * limbs
    for i, (word, value) in enumerate(pool):
        results[i % limbs] = k.bit_xor(results[i % limbs][0], word), results[i % limbs][1] ^ value
    k.store(k.pointer("r"), [word for word, _ in results])

    code = lower(k.finish(public=True), isa, core, {}).code
    if execute_only:  # far slots are reached by way of r12
        assert not pooled_constants(code) and any("r12" in x.writes() for x in code)
    outputs, _ = Interpreter(isa, {"f": code}).call(k.contract, {"a": a})
    assert outputs["r"] == sum(value << bits * i for i, (_, value) in enumerate(results))


@pytest.mark.parametrize("target", TARGETS)
def test_a_carry_that_was_overwritten_is_reported(target):
    core = find_target(target)
    k = builder(isa_for(core), 2)
    x, y = k.operand("a").words
    low, carry = k.add_words(x, y)
    between = k.add_words(low, x)[0]
    k.store(k.pointer("r"), [between, k.add_words(x, y, carry)[0]])
    with pytest.raises(InternalError, match="overwritten"):
        lower(k.finish(public=True), k.isa, core, {})


def test_reading_an_input_after_storing_to_its_possible_alias_is_reported():
    k = builder(isa_for(find_target("cortex-m4")), 1)
    aliased = tuple(replace(x, type="fp") for x in k.contract.parameters)
    k = Arithmetic(replace(k.contract, parameters=aliased), k.isa)
    (x,) = k.operand("a").words
    k.store(k.pointer("r"), [k.add_words(x, x)[0]])
    k.store(k.pointer("r"), [x])
    with pytest.raises(InternalError, match="overwritten"):
        k.finish(public=True)
