"""The emulator's drop-in unit, under a hand-written caller, against Python's integers."""

from random import Random

import pytest

from limbsmith.verify.arm.machine import Machine
from limbsmith.verify.building.image import AssistError, Image
from limbsmith.verify.building.toolchain import Platform, find_toolchain

pytestmark = pytest.mark.quick

ADD, SUB, MUL, ADD2, SUB2, MUL2, SQR2 = 0, 1, 2, 4, 5, 6, 7
WAIT = "1: ldr r5, [r4, #12]; lsrs r5, #1; bcs 1b"
# Each is f(a, b, r, control, p, scratch, inverse), and goes on so once it has started the unit.
AFTER_THE_START = {
    "waits": WAIT,
    "reads_a": f"{'ldr r5, [r0];' * 20} {WAIT}",
    "idles": f"{'nop; nop;' * 20} {WAIT}",
    "multiplies": f"muls r5, r5; push {{r0, r1}}; pop {{r0, r1}}; bl 2f; 2: b 3f; nop; 3: {WAIT}",
    "returns": "",
    "restarts": "str r3, [r4, #12]",
    "restarts_late": "movs r5, #200; 2: subs r5, #1; bne 2b; str r3, [r4, #12]",
    "moves_a": "str r1, [r4]",
    "reads_r": "ldrb r5, [r2, #19]",
    "reads_past_r": f"ldrb r5, [r2, #20]; {WAIT}",
    "writes_b": "str r5, [r1, #16]",
    "reads_scratch": "ldr r5, [sp, #24]; ldr r5, [r5]",
    "writes_p": "ldr r5, [sp, #20]; str r5, [r5]",
    "reads_a_byte_of_ctrl": "ldrb r5, [r4, #12]",
}
CALLER = """
    .thumb_func; .global {name}; {name}:
    push {{r4-r7, lr}}
    add r4, sp, #20; ldm r4!, {{r5-r7}}
    movs r4, #5; lsls r4, #28
    str r5, [r4, #16]; str r6, [r4, #20]; str r7, [r4, #24]
    stm r4!, {{r0-r3}}; subs r4, #16
    {rest}
    pop {{r4-r7, pc}}
"""


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    place, tools = (
        tmp_path_factory.mktemp("unit"),
        find_toolchain(Platform("thumb", "cortex-m0plus")),
    )
    callers = "".join(CALLER.format(name=x, rest=y) for x, y in AFTER_THE_START.items())
    (place / "f.S").write_text(f".syntax unified\n.thumb\n{callers}")
    tools.compile(place / "f.S", place / "f.o")
    tools.link_image([place / "f.o"], place / "f.elf", "0")
    return Machine(Image.from_elf(place / "f.elf"), "m0plus-dropin")


def call(machine, function, code, words=5, p=2**160 - 47, a=(1, 2), b=(3, 4), **changed):
    def row(*numbers):
        return bytearray(b"".join(x.to_bytes(4 * words, "little") for x in numbers))

    arguments = {
        **{"A": row(*a), "B": row(*b), "R": row(0, 0), "control": words - 1 << 3 | code},
        **{"P": row(p), "scratch": row(0, 0, 0), "inverse": pow(-p, -1, 2**32)},
    }
    arguments |= {x: arguments.get(y, y) for x, y in changed.items()}
    return machine.call(function, *arguments.values())


@pytest.mark.parametrize("words", range(1, 17))
def test_each_operation_at_each_size(machine, words):
    random, radix = Random(words), 1 << 32 * words
    for p in (radix - 1, radix // 2**31 + 1, random.randrange(radix // 2, radix) | 1):
        for draw in (lambda p=p: random.randrange(p), lambda p=p: random.choice((0, 1, p - 1))):
            a0, a1, b0, b1 = (draw() for _ in range(4))
            k = pow(radix, -1, p)
            expected = {
                **{ADD: [a0 + b0], SUB: [a0 - b0], MUL: [a0 * b0 * k]},
                **{ADD2: [a0 + b0, a1 + b1], SUB2: [a0 - b0, a1 - b1]},
                MUL2: [(a0 * b0 - a1 * b1) * k, (a0 * b1 + a1 * b0) * k],
                SQR2: [(a0 * a0 - a1 * a1) * k, 2 * a0 * a1 * k],
            }
            for code, parts in expected.items():
                place = random.choice("ABR")
                result = call(machine, "waits", code, words, p, (a0, a1), (b0, b1), R=place)
                found = int.from_bytes(result.buffers[2][: 4 * words * len(parts)], "little")
                assert found == sum(x % p * radix**i for i, x in enumerate(parts)), (p, code)


@pytest.mark.parametrize(("words", "add", "mul"), [(5, 56, 161), (8, 74, 335)])
def test_the_core_polls_for_as_long_as_the_fit_says(machine, words, add, mul):
    """The caller takes 24 cycles to the start and 9 after its last poll. It polls every 5."""
    times = {ADD: add, SUB2: 2 * add, MUL: mul, MUL2: 3 * mul + 5 * add, SQR2: 2 * mul + 3 * add}
    for code, cycles in times.items():
        result = call(machine, "waits", code, words)
        assert result.unit_cycles == cycles
        assert 0 <= result.cycles - (24 + cycles + 9) < 5


def test_an_access_to_ram_stalls_the_unit_and_other_work_does_not(machine):
    """So the model's clock also prices each instruction as the core's timing model does."""
    for function, accesses in (("idles", 0), ("reads_a", 20), ("multiplies", 4)):
        assert 0 <= call(machine, function, MUL).cycles - (24 + 161 + accesses + 9) < 5


@pytest.mark.parametrize(
    ("function", "words"),
    [
        ("returns", "it returns"),
        ("restarts", "writes the register CTRL"),
        ("restarts_late", "writes the register CTRL"),
        ("moves_a", "writes the register OPA"),
        ("reads_r", "reads .* where RES points"),
        ("writes_b", "writes .* where OPB points"),
        ("reads_scratch", "reads .* where SCRATCH points"),
        ("writes_p", "writes .* where MODULUS points"),
    ],
)
def test_a_missing_wait_is_reported_however_long_the_core_took(machine, function, words):
    with pytest.raises(AssistError, match=f"a wait is missing: .*{words}.* from {function}"):
        call(machine, function, MUL)
    assert call(machine, "reads_past_r", MUL).unit_cycles == 161


def test_other_misuse_is_reported(machine):
    p, ram = 2**160 - 47, 0x3F100000
    for words, code, changed in (
        ("OPB = .* only aligned words of RAM", MUL, {"B": machine.address("waits") & ~3}),
        ("OPA = .* only aligned words of RAM", MUL, {"A": ram + 2}),
        ("OPB = .* below sp", MUL, {"B": 0x3EFFF000}),
        ("OPA = .* overlaps", ADD2, {"R": ram + 20}),
        ("OPB = .* overlaps", MUL, {"scratch": "B"}),
        ("too large", ADD, {"a": (p, 0)}),
        ("too large", MUL2, {"b": (0, p)}),
        ("too large", MUL, {"a": (2**160 - 1, 0), "b": (2**160 - 1, 0)}),
        ("not -1 / p", MUL, {"inverse": 1}),
        ("no such operation", 3, {}),
        ("no such operation", MUL, {"control": 16 << 3}),
    ):
        with pytest.raises(AssistError, match=words):
            call(machine, "waits", code, **changed)
    with pytest.raises(AssistError, match="not as a whole register"):
        call(machine, "reads_a_byte_of_ctrl", MUL)
