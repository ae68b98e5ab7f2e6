"""The emulator's multiply-accumulate extension, on machine code, against Python's integers."""

import struct
from random import Random

import pytest

from limbsmith.ir.integers import IntegerAlu
from limbsmith.isa.thumb1_mac import ACCUMULATE
from limbsmith.verify.arm.machine import Machine
from limbsmith.verify.building.image import Image, Section

pytestmark = pytest.mark.quick

MAC, MODE, ONES = "m0plus-mac", "the mode bit of CONTROL", 0xFFFFFFFF

# Each line has halfwords, the instruction, and its cycles. r0 points to r8, r9, r10, x and y.
LOAD = """
    6801       ldr r1, [r0]         2
    4688       mov r8, r1           1
    6841       ldr r1, [r0, #4]     2
    4689       mov r9, r1           1
    6881       ldr r1, [r0, #8]     2
    468a       mov r10, r1          1
    68c1       ldr r1, [r0, #12]    2
    6902       ldr r2, [r0, #16]    2
"""
STORE = """
    4641       mov r1, r8           1
    4652       mov r2, r10          1
    6001       str r1, [r0]         2
    4649       mov r1, r9           1
    6041       str r1, [r0, #4]     2
    6082       str r2, [r0, #8]     2
"""
ON = """
    2304       movs r3, #4          1
    f383,8814  msr control, r3      3
"""
OFF = """
    2300       movs r3, #0          1
    f383,8814  msr control, r3      3
"""
TST = "420a       tst r2, r1           1\n"
COMPARE = "4291       cmp r1, r2           1\n"
READ_FLAGS = "f3ef,8000  mrs r0, apsr         3\n"
READ_CONTROL = "f3ef,8014  mrs r0, control      3\n"
RETURN = "4770       bx lr                2\n"


def lines_of(parts):
    return [line.split() for line in "".join(parts).splitlines() if line.strip()]


def program(*parts, core=MAC, address=0x1000):
    units = [unit for line in lines_of(parts) for unit in line[0].split(",")]
    code = b"".join(bytes.fromhex(unit)[::-1] for unit in units)
    return Machine(Image([Section(address, code)], {"f": address}, {address: "f"}), core)


def operands(total, x, y):
    return total.to_bytes(12, "little") + struct.pack("<II", x, y)


def total_of(result):
    return int.from_bytes(result.buffers[0][:12], "little")


def cases():
    random = Random(1)
    for _ in range(150):
        *held, x, y = (random.choice((0, 1, ONES, ONES, random.getrandbits(32))) for _ in range(5))
        yield held, sum(word << 32 * i for i, word in enumerate(held)), x, y


@pytest.mark.parametrize("how", ["call", "run"])
def test_tst_adds_the_unsigned_product_modulo_2_to_the_96(how):
    call = getattr(program(LOAD, ON, TST, TST, OFF, STORE, RETURN), how)
    for _, total, x, y in cases():
        assert total_of(call("f", operands(total, x, y))) == (total + 2 * x * y) % 2**96


def test_the_provers_tst_means_the_same():
    for held, total, x, y in cases():
        words = ACCUMULATE.meaning(IntegerAlu(32), x, y, *held)
        assert sum(word << 32 * i for i, word in enumerate(words)) == (total + x * y) % 2**96


@pytest.mark.parametrize(
    ("parts", "core"),
    [((TST,), MAC), ((ON, OFF, TST), MAC), ((ON, TST, OFF), "m0plus")],
    ids=["never on", "off again", "no extension"],
)
def test_otherwise_tst_sets_flags_and_adds_nothing(parts, core):
    assert (
        total_of(program(LOAD, *parts, STORE, RETURN, core=core).call("f", operands(5, 6, 7))) == 5
    )
    machine = program(LOAD, *parts[: parts.index(TST) + 1], READ_FLAGS, RETURN, core=core)
    assert [machine.call("f", operands(0, 1, y)).returned >> 30 & 1 for y in (1, 2)] == [0, 1]


@pytest.mark.parametrize("before_page_end", [1024, 26, 28])
def test_the_flags_outlive_an_accumulation(before_page_end):
    """The emulator ends a block of code at the end of a page: here after either tst."""
    without = program(LOAD, ON, COMPARE, READ_FLAGS, RETURN)
    machine = program(
        LOAD, ON, COMPARE, TST, TST, READ_FLAGS, RETURN, address=0x2000 - before_page_end
    )
    for x, y in ((1, 1), (1, 2), (ONES, 1 << 31), (1 << 31, 1), (0, 0)):
        flags = without.call("f", operands(0, x, y)).returned
        assert machine.call("f", operands(0, x, y)).returned == flags


def test_control_reads_back_the_mode():
    reads = [program(*x, READ_CONTROL, RETURN).call("f").returned for x in ((), (ON,), (ON, OFF))]
    assert reads == [0, 4, 0]


def test_a_mode_left_on_is_reported_and_does_not_reach_the_next_call():
    machine = program(LOAD, TST, ON, STORE, RETURN)
    for _ in range(2):
        result = machine.call("f", operands(5, 6, 7))
        assert MODE in result.clobbered and total_of(result) == 5
    assert program(ON, OFF, RETURN).call("f").clobbered == ()


def test_cycles_are_those_that_the_manual_assumes():
    parts = LOAD, ON, TST, TST, OFF, STORE, READ_CONTROL, RETURN
    cycles = sum(int(line[-1]) for line in lines_of(parts))
    assert program(*parts).call("f", operands(0, ONES, ONES)).cycles == cycles
