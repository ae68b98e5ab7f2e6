"""Every candidate is right, not only the winners: another core's table may pick any of them."""

from dataclasses import replace

import gmpy2
import pytest

from awkward import awkward_prime
from interpreter import Interpreter, assert_meets_contract, interpreter_for
from limbsmith.build import Options, build_kernels
from limbsmith.contest import judge
from limbsmith.spec.curves import find_curve
from limbsmith.spec.targets import find_target, load_targets

# Cores that differ only in their timing are offered the same candidates.
KINDS = {}
for each in load_targets().values():
    KINDS.setdefault((each.isa, each.multiplier, each.registers, each.parking), each.id)
MACHINES = [id for (isa, *_), id in KINDS.items() if isa != "c"]


@pytest.mark.parametrize("target", MACHINES)
@pytest.mark.parametrize("profile", ["fast", "small"])
def test_each_candidate_meets_its_contract(target, profile, monkeypatch):
    offered, lower = [], judge.lower

    def recording(routine, isa, core, known):
        lowered = lower(routine, isa, core, known)
        code = {name: x.code for name, x in known.items()}
        offered.append((routine, Interpreter(isa, code | {routine.contract.name: lowered.code})))
        return lowered

    monkeypatch.setattr(judge, "lower", recording)
    core = find_target(target)
    p = awkward_prime(MACHINES.index(target) + 7 * (profile == "small"), 8 * core.word_bits)
    build_kernels(p, core, Options(profile=profile))
    public = [(routine, machine) for routine, machine in offered if routine.public]
    assert len(public) > 25
    for routine, machine in public:
        assert_meets_contract(machine, routine.contract, 6)


@pytest.mark.parametrize(
    ("target", "registers"), [("cortex-m0plus", 7), ("cortex-m4", 8), ("armv5", 8), ("x86-64", 9)]
)
def test_a_core_with_few_registers_still_gets_right_kernels(target, registers):
    core = find_target(target)
    core = replace(core, registers=core.registers[:registers], parking=())
    kernels = build_kernels(find_curve("secp160r1_n").p, core, Options())
    for kernel in kernels.kernels:
        assert_meets_contract(interpreter_for(kernels), kernel.contract, 4)


@pytest.mark.parametrize("target", ["x86-64", "cortex-m4", "cortex-m0plus"])
def test_kernels_past_the_budget_call_blocks_and_stay_within_it(target):
    core = replace(find_target(target), size_budget=3000)
    kernels = build_kernels(int(gmpy2.next_prime(3 << 1055)), core, Options())
    products = [x for x in kernels.kernels if x.contract.name in ("fp_mul", "fp_sqr", "fp_reduce")]
    assert all(x.lowered.routine.callees for x in products)
    assert all(x.lowered.own_bytes <= 3000 for x in products)
    for kernel in kernels.kernels:
        assert_meets_contract(interpreter_for(kernels), kernel.contract, 2)


def test_full_unrolling_calls_nothing_even_under_the_small_profile():
    options = Options(profile="small", unroll="full")
    kernels = build_kernels(find_curve("p192").p, find_target("cortex-m0plus"), options)
    assert not kernels.helpers


@pytest.mark.parametrize("target", ["x86-64", "armv5", "cortex-m4f", "cortex-m0plus"])
def test_small_is_smaller_and_fast_is_faster_and_squares_are_dedicated(target):
    p, core = find_curve("bn254_p").p, find_target(target)
    fast, small = (build_kernels(p, core, Options(profile=x)) for x in ("fast", "small"))

    def total(kernels):
        return sum(x.lowered.own_bytes for x in (*kernels.kernels, *kernels.helpers))

    product, square = fast.kernels[:2]
    assert (product.contract.name, square.contract.name) == ("fp_mul", "fp_sqr")
    assert square.score.cost < product.score.cost < small.kernels[0].score.cost
    assert total(small) < total(fast)
    assert not fast.helpers and small.helpers
