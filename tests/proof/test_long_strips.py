"""The top word of each row is bounded by that row alone, however many rows came before."""

import pytest

from limbsmith.backend.lower import lower
from limbsmith.ir.block_contracts import strip_contract
from limbsmith.isa.lookup import isa_for
from limbsmith.kernels.catalogue import family_for
from limbsmith.kernels.family import Tiling
from limbsmith.maths.field import Field
from limbsmith.proof.machine import Machine
from limbsmith.proof.routines import Listing, prove_routine
from limbsmith.proof.walker import Line, Summary
from limbsmith.spec.targets import find_target


@pytest.mark.parametrize("target", ["armv5", "x86-64", "x86-64-base"])
@pytest.mark.parametrize("width", [1, 2, 4, 8])
def test_a_strip_of_many_rows_is_proved(target, width):
    core = find_target(target)
    isa, contract = isa_for(core), strip_contract(Field(3, core.word_bits), 80, width)
    k = family_for(core)(contract, isa)
    r, a, b = map(k.operand, "rab")
    value = k.formula(r) + k.formula(a) * k.formula(b)
    k.output("r", k.claim(k.product(a, b, Tiling(width), addend=r), value, "z"))
    code = lower(k.finish(public=False), isa, core, {}).code
    listing = Listing(contract.name, 0, [Line(i, x) for i, x in enumerate(code, 1)])
    assert isinstance(prove_routine(listing, False, Machine(contract, isa, 3, {})), Summary)
