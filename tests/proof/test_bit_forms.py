"""The binary prover's algebra, against truth tables: a few input bits, and every value of them."""

from functools import reduce
from operator import xor
from random import Random

import pytest

from limbsmith.ir.integers import IntegerAlu
from limbsmith.isa.lookup import isa_for
from limbsmith.proof.gf.bits import BitForms, Bits
from limbsmith.proof.gf.products import Products, ones
from limbsmith.spec.targets import find_target

INPUTS = 6
CASES = range(1 << INPUTS)


def truth_tables(products):
    """Return a function from a form to the mask of the cases in which it is 1."""
    tables = {0: (1 << len(CASES)) - 1}
    tables |= {i + 1: sum((case >> i & 1) << case for case in CASES) for i in range(INPUTS)}

    def table(form):
        return reduce(xor, (tables[i] for i in ones(form)), 0)

    rows = [list(map(table, row)) for row in products._rows]
    for x, y, variables in products._products:
        for k, variable in enumerate(variables):
            pairs = (
                (a, rows[y][k - i]) for i, a in enumerate(rows[x]) if 0 <= k - i < len(rows[y])
            )
            tables[variable] = reduce(xor, (a & b for a, b in pairs), 0)
    return table


def test_the_test_for_zero_is_exact():
    random, zeros = Random(1), 0
    for _ in range(150):
        products = Products()
        inputs = products.inputs(INPUTS)

        def piece(inputs=inputs):
            start, kept = random.randrange(INPUTS), random.choice((7, 7, 5, 1))
            row = [x * (kept >> i & 1) for i, x in enumerate(inputs[start : start + 3])]
            return random.choice([(*row, 0, 0)[:3], (0, *row, 0)[:3], (1, 0, 1)])

        a, b, c = piece(), piece(), piece()
        factors = (a, c), (c, b), (tuple(map(xor, a, b)), c), (a, b)
        rows = [(*products.multiply(x, y), 0, 0, 0, 0, 0)[:5] for x, y in factors]
        forms = [x ^ y ^ z for x, y, z in zip(*rows[:3], strict=True)]  # by the distributive law
        forms += [
            random.choice(rows[i % 4]) ^ random.choice((*rows[3], *inputs)) for i in range(20)
        ]
        table = truth_tables(products)
        assert products.nonzero(forms) == sum(bool(table(x)) << i for i, x in enumerate(forms))
        zeros += sum(x and not table(x) for x in forms)
    assert zeros > 100


@pytest.mark.slow
@pytest.mark.parametrize("target", ["x86-64", "armv7-a", "cortex-m0plus"])
def test_every_bit_that_an_instruction_is_said_to_give_is_right(target):
    isa, random = isa_for(find_target(target)), Random(1)
    forms = [*isa.forms(), *(isa.vectors.forms() if isa.vectors else ())]
    integers = IntegerAlu(isa.word_bits)
    for form in [x for x in forms if x.outputs and x.timing != "call"] * 2:
        alu = BitForms(isa.word_bits)
        inputs = alu.products.inputs(INPUTS)

        def drawn(operand, alu=alu, inputs=inputs):
            bits = 1 if operand.flag else operand.bits or isa.word_bits
            if not (operand.register or operand.memory or operand.flag):
                return alu.constant(random.randrange(1, 31))
            stride, choices = random.choice((1, 3, 8, 29)), random.choice([(0, 1), (1, *inputs)])
            row = [random.choice(choices) * (i % stride == 0) for i in range(bits)]
            return Bits(alu, tuple(row), random.choice((0, 0, 1 << random.randrange(bits))))

        operands = [drawn(x) for x in form.inputs]
        results, table = form.meaning(alu, *operands), truth_tables(alu.products)

        def value(x, case, table=table):
            return sum((table(bit) >> case & 1) << i for i, bit in enumerate(x.row))

        for case in random.sample(CASES, 2):
            given = [value(x, case) ^ x.unknown * random.randrange(2) for x in operands]
            for x, wanted in zip(results, form.meaning(integers, *given), strict=True):
                found = value(x, case) - ((table(x.sign) >> case & 1) << len(x.row))
                assert not (found ^ wanted) & ~x.unknown, form


@pytest.mark.parametrize(("stride", "bits", "wide_enough"), [(3, 21, True), (3, 24, False)])
def test_a_column_is_a_parity_only_where_no_carry_reaches_it(stride, bits, wide_enough):
    alu, kept = BitForms(64), sum(1 << i for i in range(0, 64, stride))
    x, y = (alu.bit_and(Bits(alu, alu.products.inputs(bits)), alu.constant(kept)) for _ in "xy")
    assert ((x * y).unknown & kept == 0) == wide_enough
