"""The timing models, on machine code whose cost is written after each instruction."""

import pytest

from limbsmith.verify.arm.machine import Machine
from limbsmith.verify.building.image import EmulationError, Image, Section

M0_LOOP = """
    b510       push {r4, lr}         3
    2403       movs r4, #3           1
    6801       1: ldr r1, [r0]       2 x 3
    4361       muls r1, r4           1 x 3
    6001       str r1, [r0]          2 x 3
    3c01       subs r4, #1           1 x 3
    d1fa       bne 1b                2 + 2 + 1
    f000,f801  bl 2f                 3
    bd10       pop {r4, pc}          4
    4770       2: bx lr              2
"""
M4_PIPELINE = """
    6801       ldr r1, [r0]          2
    6842       ldr r2, [r0, #4]      1 pipelined
    6002       str r2, [r0]          1
    1d03       adds r3, r0, #4       1
    681b       ldr r3, [r3]          3 address from the ALU
    fbe3,1263  umaal r1, r2, r3, r3  1
    e9c0,1200  strd r1, r2, [r0]     3
    ee00,1a10  vmov s0, r1           1
    2900       cmp r1, #0            1
    bf0c       ite eq                1
    2007       moveq r0, #7          1
    6800       ldrne r0, [r0]        3 charged even when skipped
    3001       adds r0, #1           1
    4770       bx lr                 3
"""
ARM9_INTERLOCKS = """
    e92d0030   push {r4, r5}           2
    e5901000   ldr r1, [r0]            1
    e0832191   umull r2, r3, r1, r1    4 load-use
    e0a32191   umlal r2, r3, r1, r1    3 accumulator forwarded
    e0834002   add r4, r3, r2          2 high word is late
    e0845111   add r5, r4, r1, lsl r1  2
    e3510000   cmp r1, #0              1
    012fff1e   bxeq lr                 1, or 3 when taken
    e1a00005   mov r0, r5              1
    e8bd0030   pop {r4, r5}            2
    e12fff1e   bx lr                   3
"""
LEAKY = """
    b090       sub sp, #64           reserved but never written
    2400       movs r4, #0           callee-saved
    2900       cmp r1, #0
    d000       beq 1f                branches on r1
    46c0       nop
    5c80       1: ldrb r0, [r0, r2]  indexes by r2
    b010       add sp, #64
    4770       bx lr
"""


def snippet(listing, core, address=0x1000):
    """Load halfwords (Thumb) or words (ARM), so that no toolchain is needed."""
    units = [u for line in listing.strip().splitlines() for u in line.split()[0].split(",")]
    code = b"".join(bytes.fromhex(unit)[::-1] for unit in units)
    return Machine(Image([Section(address, code)], {"f": address}, {address: "f"}), core)


def words(*values):
    return b"".join(value.to_bytes(4, "little") for value in values)


@pytest.mark.parametrize(("core", "cycles"), [("m0plus", 36), ("m0plus-mul32", 129), ("m0", 41)])
def test_armv6m_prices_a_loop_and_a_call_alike_on_every_run(core, cycles):
    machine = snippet(M0_LOOP, core)
    for _ in range(2):
        r = machine.call("f", words(7))
        assert (r.instructions, r.cycles, r.multiplies) == (20, cycles, 3)
        assert (r.buffers, r.stack_bytes, r.rom_bytes, r.clobbered) == ((words(42),), 8, 22, ())


@pytest.mark.parametrize("before_page_end", range(0, 36, 2))
def test_m4_pipeline_survives_a_block_cut_anywhere(before_page_end):
    machine = snippet(M4_PIPELINE, "m4", 0x2000 - before_page_end)
    for data, returned in ((words(2, 3), 15), (words(0, 0), 8)):
        for traced in (False, True):
            r = machine.call("f", data, trace_memory=traced)
            assert (r.instructions, r.cycles, r.returned) == (14, 23, returned)


def test_m4_loads_pipeline_across_the_longest_block():
    assert snippet("6801\n" * 700 + "4770", "m4").call("f", words(0)).cycles == 704


def test_arm9_interlocks_and_early_return():
    machine = snippet(ARM9_INTERLOCKS, "arm926")
    r = machine.call("f", words(2))
    assert (r.instructions, r.cycles, r.returned, r.clobbered) == (11, 22, 16, ())
    r = machine.call("f", words(0))
    assert (r.cycles, r.clobbered) == (18, ("r4", "r5", "sp"))


def test_hashes_follow_branches_and_addresses_but_not_data():
    machine = snippet(LEAKY, "m0plus")
    base, same, branch, index = (
        machine.call("f", *args, trace_memory=True)
        for args in ((b"ab", 0, 0), (b"cd", 0, 0), (b"ab", 1, 0), (b"ab", 0, 1))
    )
    assert (base.stack_bytes, base.clobbered) == (64, ("r4",))
    for other, equal in ((same, (True, True)), (branch, (False, True)), (index, (True, False))):
        assert (
            other.branch_hash == base.branch_hash,
            other.memory_hash == base.memory_hash,
        ) == equal


def test_arguments_past_the_fourth_go_on_the_stack():
    load_second_stack_word = "9801,4770"
    assert snippet(load_second_stack_word, "m0plus").call("f", 1, 2, 3, 4, 5, 6).returned == 6


def test_untraced_run_gives_the_results_and_leaves_no_mark_on_the_stack_figure():
    machine = snippet(M0_LOOP, "m0plus")
    assert machine.run("f", words(7)).buffers == (words(42),)
    store_below_sp_by_r0 = "4669,1a09,6008,4770"
    machine = snippet(store_below_sp_by_r0, "m0plus")
    machine.run("f", 9000)
    assert [machine.call("f", depth).stack_bytes for depth in (8, 20000, 16)] == [8, 20000, 16]


@pytest.mark.parametrize(
    ("listing", "core", "argument", "message"),
    [
        ("fbe3,1263,4770", "m0plus", 0, "not ARMv6-M|Invalid instruction"),
        ("e0421393,e12fff1e", "arm926", 0, "not ARMv5TE|Invalid instruction"),
        ("3001,6800,4770", "m0plus", bytes(8), "exception"),
        ("6800,4770", "m4", 0x50000000, "Invalid memory read"),
        ("e7fe", "m0plus", 0, "no return"),
    ],
    ids=["umaal on M0+", "umaal on ARMv5", "unaligned on M0+", "wild pointer", "endless loop"],
)
def test_what_the_core_cannot_do_is_an_error(listing, core, argument, message):
    with pytest.raises(EmulationError, match=message):
        snippet(listing, core).call("f", argument, max_blocks=1000)
