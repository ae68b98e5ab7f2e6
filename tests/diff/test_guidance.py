"""The guide says which carries and conditions went one way only, and finds the other way."""

import math
from functools import cache

import pytest

from limbsmith.diff.adapters.adapter import subject_from_flags
from limbsmith.diff.building.program import build_program
from limbsmith.diff.cases.inputs import Inputs
from limbsmith.diff.cases.reference import build_reference
from limbsmith.diff.guide.guidance import Guide
from limbsmith.diff.hunt import Effort, hunt
from limbsmith.diff.running.runners import open_runner

P = 2**127 - 1
KEY = 0x6A09E667F3BCC909
# Each addition is right unless a word of some product equals KEY, which no pattern gives.
PLANTED = """
#include <stdint.h>
#if UINTPTR_MAX > UINT32_MAX
typedef uint64_t limb;
typedef unsigned __int128 pair;
#else
typedef uint32_t limb;
typedef uint64_t pair;
#endif
enum { BITS = 8 * sizeof(limb), N = 128 / BITS };

static void add(limb *r, const limb *a, const limb *b, limb trigger)
{
    static volatile limb error;
    limb sum[N];
    pair carry = 1;

    error = 0;
    if (trigger == (limb)KEY)
        error = 1;
    for (int i = 0; i < N; i++, carry >>= BITS)
        sum[i] = (limb)(carry += (pair)a[i] + b[i]);
    carry = 1 - (sum[N - 1] >> (BITS - 1));
    for (int i = 0; i < N; i++, carry = carry >> BITS & 1)
        r[i] = (limb)(carry = sum[i] - carry);
    r[N - 1] &= (limb)-1 >> 1;
    r[0] ^= error;
}

#define PLANT(name, trigger) \\
    void name(limb *r, const limb *a, const limb *b) { add(r, a, b, (limb)(trigger)); }
PLANT(low, a[0] * b[1] + a[1] * b[0] + 12345 * a[1])
PLANT(high, (pair)(a[0] ^ 0x55) * b[0] >> BITS)
PLANT(middle, ((pair)a[0] * (limb)0xB7E151628AED2A6B >> BITS) + a[0] * (limb)0x243F6A8885A308D3 +
        b[1] * b[1])
""".replace("KEY", hex(KEY))

# What they compute does not matter. Each line that is marked has one site.
X86 = """
    .text
    .globl f
    .type f, @function
f:  mov (%rsi), %rax
    xor %ecx, %ecx
    adcx (%rdx), %rax
    adcx 8(%rdx), %rcx  # both
    adc $0, %rcx        # never
    mov $3, %r8d
1:  dec %r8d
    jnz 1b
    cmp $-5, %rcx
    je 2f               # never
    lea g(%rip), %r8
    jmp *%r8
2:  add (%rsi), %rax
    setc %al            # unreached
    ret
    .type g, @function
g:  imul $12345, 8(%rdx), %rcx
    add (%rdx), %rcx
    add %rax, %rax
    adc $0, %rcx        # both
    sbb %rax, %rax      # rare
    ret
    .section .note.GNU-stack, "", @progbits
"""
ARM = """
    .syntax unified
    .text
    .globl f
    .type f, %function
f:  ldr r3, [r1]
    ldr r0, [r2]
    adds r3, r3, r0
    ldr r0, [r2, #12]
    adcs r0, r0, #0     @ both
    adc r0, r0, #0      @ never
    mov r12, #3
1:  subs r12, r12, #1
    bne 1b
    cmp r0, #0
    blt 2f              @ maybe
    ldr r12, =g
    bx r12
2:  bx lr
    .ltorg
    .type g, %function
g:  ldr r0, [r1, #4]
    adds r3, r3, r0, lsl #1
    ldr r3, [r2, #4]
    adcs r3, r3, #0     @ both
    sbc r3, r3, r3      @ rare
    bx lr
"""
TARGETS = ["x86-64", *(pytest.param(x, marks=pytest.mark.slow) for x in ("cortex-m4", "armv5"))]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    @cache
    def built(name, text, target, symbols):
        folder = tmp_path_factory.mktemp("guidance")
        (source := folder / name).write_text(text)
        first, *others = (
            subject_from_flags([source], P, target, "add", x, "plain") for x in symbols
        )
        functions = (*first.functions, *(x.functions[0] for x in others))
        return build_program(type(first)(first.files, first.target, functions), folder)

    return built


def guide_for(program, function, seed=1):
    inputs = Inputs(function, seed, program.subject.target.word_bits)
    return Guide(program, function, inputs), inputs


@pytest.mark.parametrize(
    "target", [*TARGETS, pytest.param("cortex-m0plus", marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("index", range(3), ids=["low", "high", "middle"])
def test_a_fault_behind_a_word_equal_to_a_constant_is_found_only_by_steering(build, target, index):
    program = build("planted.c", PLANTED, target, ("low", "high", "middle"))
    function = program.subject.functions[index]
    reference = build_reference(function)

    with open_runner(program) as runner:
        blind, guided = (
            hunt(program, function, reference, runner, Effort(cases=n, guided=x, first_only=True))
            for x, n in ((False, 3_000), (True, 30_000))
        )

    assert not blind.findings
    assert [x.kind for x in guided.findings] == ["result"]


@pytest.mark.parametrize("target", TARGETS)
def test_coverage_lists_the_ways_not_seen_and_steering_leaves_only_the_impossible(build, target):
    text = X86 if target == "x86-64" else ARM
    program = build("sites.S", text, target, ("f",))
    marks = {n: x.split()[-1] for n, x in enumerate(text.split("\n"), 1) if "# " in x or "@ " in x}
    (function,) = program.subject.functions
    guide, inputs = guide_for(program, function)

    def unseen():
        return sorted((marks[x.place.line], x.always is None) for x in guide.coverage().unseen)

    guide.observe(inputs.uniform(100))
    before = unseen()
    found = guide.steer(math.inf, 3000)

    assert guide.coverage().sites == len(marks)
    assert before == sorted((x, x == "unreached") for x in marks.values() if x != "both")
    assert unseen() == [x for x in before if x[0] in ("never", "unreached")]
    assert all(map(function.admits, function.cases(found)))

    again, _ = guide_for(program, function)
    again.observe(b"".join(guide.witnesses()))
    assert again.coverage() == guide.coverage()


def test_a_seed_fixes_the_cases(build):
    program = build("sites.S", X86, "x86-64", ("f",))
    (function,) = program.subject.functions

    first, same, other = (
        guide_for(program, function, x)[0].steer(math.inf, 500) for x in (1, 1, 2)
    )

    assert first == same != other
