"""Small listings, each wrong in one way that lemmas and wrapped numbers could let through."""

import re

import pytest

from limbsmith.ir.form import HINT
from limbsmith.ir.kernel_file import KernelFile
from limbsmith.ir.lemmas import read_lemma
from limbsmith.isa.base import Instruction
from limbsmith.isa.lookup import isa_for
from limbsmith.isa.reader import Reader
from limbsmith.maths.field import Field
from limbsmith.proof.routines import Listing, prove_listings
from limbsmith.proof.walker import Line
from limbsmith.spec.targets import find_target

P = 2**61 - 1
ISA = isa_for(find_target("x86-64"))
READER = Reader(ISA)


def listing(name, text):
    """A line is a lemma, a hint, or an instruction with its tags after a #."""
    lines = []
    for number, line in enumerate(map(str.strip, text.strip().split("\n")), 1):
        code, _, tags = re.sub(r"call (.*)", r"call SYMBOL(\1)", line).partition(" # ")
        if line.startswith(("lemma ", "let ")):
            lines.append(Line(number, Instruction(HINT, (), (), line)))
        elif line:
            x = READER.read(code)
            lines.append(Line(number, Instruction(x.form, x.inputs, x.outputs, x.label, tags)))
    return Listing(name, 0, lines)


def refusal(*texts, name="fused_last", p=P, public=()):
    """Return why the last routine is not proved. It may call the others: fused_0 and so on."""
    listings = [listing(f"fused_{i}", x) for i, x in enumerate(texts[:-1])]
    file = KernelFile("fused", Field(p, 64), {x.name: x for x in public})
    *callees, last = (
        x for *_, x in prove_listings([*listings, listing(name, texts[-1])], file, ISA)
    )
    assert not any(callees)
    return last.reason if last else ""


def edited(text, old, new):
    assert old in text
    return text.replace(old, new)


DIFFERENCE = """
    lemma r: 1 x 1 fp
    lemma a: 1 x 1 fp, from 0 below p
    lemma b: 1 x 1 fp, from 0 below p
    lemma r = a - b
    movq (%rsi), %rax
    subq (%rdx), %rax # w[0]
    movq %rax, (%rdi)
    let s = w[0] mod 2^64; s = a - b
    ret
"""
LIFT = f"""
    lemma r: 1 x 1 fp
    lemma a: 1 x 1 fp, from - p below p
    lemma r = a mod p, below 2*p
    movq (%rsi), %rax
    addq CONSTANT(x, {P:#x}), %rax # w[0]
    movq %rax, (%rdi)
    let s = w[0]; s = a + p
    ret
"""
COPY = """
    lemma r: 1 x 1 fp
    lemma a: 1 x 1 fp, from 0 below 2^64
    lemma r = a
    movq (%rsi), %rax
    movq %rax, (%rdi)
    ret
"""
SQUARE = """
    lemma r: 1 x 1 fp
    lemma a: 1 x 1 fp, from - 2^9000 below 2^9000
    lemma r = a*a
    movq (%rsi), %rax
    imulq %rax, %rax # w[0]
    movq %rax, (%rdi)
    let s = w[0] mod 2^64; s = a*a
    ret
"""
PAIR = """
    lemma r: 2 x 1 fp2
    lemma a: 2 x 1 fp2, from 0 below p
    lemma r0 = a0
    lemma r1 = a1
    movq (%rsi), %rax
    movq %rax, (%rdi)
    movq 8(%rsi), %rax
    movq %rax, 8(%rdi)
    ret
"""
# Calls of private routines keep only the saved registers.
SUBTRACT = """
    lemma r: 1 x 1 fp
    lemma a: 1 x 1 fp, from 0 below p
    lemma b: 1 x 1 fp, from 0 below p
    lemma r = a - b mod p, below 2*p
    movq %rdi, %rbx
    call fused_0
    movq %rbx, %rdi
    movq %rbx, %rsi
    call fused_1
    ret
"""


def test_the_listings_are_proved_before_they_are_edited():
    assert not refusal(COPY, SQUARE, PAIR)
    assert not refusal(DIFFERENCE, LIFT, SUBTRACT)


@pytest.mark.parametrize(
    ("text", "old", "new", "reason"),
    [
        (DIFFERENCE, "r = a - b", "r = b - a", "is not shown"),
        (DIFFERENCE, "r = a - b", "r = a - b mod p, below 2^64", "is not shown"),
        (DIFFERENCE, " mod 2^64", "", "claimed here"),
        (DIFFERENCE, "mod 2^64", "mod 2^65", "claimed here"),
        (DIFFERENCE, "mod 2^64", "mod 2^63", "claimed here"),
        (DIFFERENCE, "r = a - b", "2*r = 2*a - 2*b", "start with an output"),
        (LIFT, "from - p", "from - p - 1", "claimed here"),
        (LIFT, "below 2*p", "below 2*p - 1", "r < .* is not shown"),
        (LIFT, "below 2*p", "below 0", "r < 0 is not shown"),
        (LIFT, "below 2*p", "below 2^65", "must fit"),
        (COPY, "from 0 below 2^64", "from 0 below 0", "must hold 0"),
        (COPY, "from 0", "from 1", "must hold 0"),
        (COPY, "2^64", "2^65", "must fit"),
        (COPY, "r = a", "r = r", "only the inputs"),
        (COPY, "lemma r = a", "lemma r = a\nlemma r = a + 1", "one equation"),
        (COPY, "lemma r = a", "", "one equation"),
        (COPY, "r: 1 x 1 fp", "r: 1 x 1 fp, from 0 below p", "and r none"),
        (COPY, "a: 1 x 1", "a: 1 x 2", "one size"),
        (COPY, "movq %rax, (%rdi)", "", "never written"),
        (PAIR, "movq %rax, 8(%rdi)", "", "never written"),
        (PAIR, "r1 = a1", "r1 = a0", "holds nothing yet"),
        (PAIR, "movq 8(%rsi)", "movq %rax, 8(%rdi)\nmovq 8(%rsi)", "may be the same object"),
        (PAIR, "ret", "movq %rax, 8(%rsi)\nret", "is an input"),
    ],
)
def test_a_block_is_held_to_its_lemma(text, old, new, reason):
    assert re.search(reason, refusal(edited(text, old, new)))


def test_a_wrapped_input_is_not_the_plain_value_of_its_words():
    signed = edited(COPY, "from 0", "from - 1")
    assert not refusal(signed)
    assert "is not shown" in refusal(edited(signed, "r = a", "r = a mod p, below 2^64"))


def test_a_wrapped_result_is_not_the_plain_value_of_its_words():
    plain = edited(COPY, "r = a", "r = a mod p, below 2^64")
    caller = edited(SUBTRACT, "below 2*p", "below 2^64")
    assert "is not shown" in refusal(DIFFERENCE, plain, caller)


@pytest.mark.parametrize("narrower", ["from - p + 2 below p", "from - p below p - 1"])
def test_both_ends_of_a_signed_range_bind_the_caller(narrower):
    lift = edited(LIFT, "from - p below p", narrower)
    assert "for this call" in refusal(DIFFERENCE, lift, SUBTRACT)


def test_a_zero_limb_does_not_extend_a_wrapped_number():
    wide = edited(LIFT, "a: 1 x 1 fp", "a: 1 x 2 limb")
    wide = edited(wide, "let s", "let t = a[0] mod 2^64; t = a\nlet s")
    caller = edited(SUBTRACT, "movq %rdi, %rbx", "movq %rdi, %rbx\nmovq $0, %rax\npushq %rax")
    caller = edited(caller, "call fused_0", "pushq %rax\nmovq %rsp, %rdi\ncall fused_0")
    caller = edited(caller, "movq %rbx, %rsi", "movq %rsp, %rsi")
    assert "for this call" in refusal(DIFFERENCE, wide, caller)


@pytest.mark.parametrize("scale", ["p", "2*p"])
def test_a_true_but_empty_lemma_tells_a_caller_nothing(scale):
    empty = edited(COPY, "r = a", f"{scale}*r = p*a mod p, below 2^64")
    caller = edited(COPY, "r = a", "r = a mod p, below 2^64")
    caller = edited(caller, "movq (%rsi), %rax\n    movq %rax, (%rdi)", "call fused_0")
    assert "is not shown" in refusal(empty, caller)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("leaq 8(%rsi), %rsi", "may overlap"),
        ("leaq 8(%rdi), %rdi", "may overlap"),
        ("leaq -8(%rsi), %rsi", "may overlap"),
        ("movq %rsi, %rdi", "is an input"),
        ("movq %rdi, %rsi", "holds nothing yet"),
        ("movq (%rsi), %rax\nmovq %rax, 8(%rdi)", "may be the same object"),
    ],
)
def test_every_part_of_an_operand_is_checked_at_a_call(moves, reason):
    lemma = PAIR[: PAIR.index("movq")]
    assert not refusal(PAIR, f"{lemma}call fused_0\nret")
    assert reason in refusal(PAIR, f"{lemma}{moves}\ncall fused_0\nret")


def test_what_a_callee_writes_may_be_the_input_of_its_caller():
    twice = "movq %rdi, %rbx\nmovq %rsi, %rbp\ncall fused_0\nmovq %rbx, %rdi\nmovq %rbp, %rsi"
    caller = f"{PAIR[: PAIR.index('movq')]}{twice}\ncall fused_0\nret"
    assert "may be the same object" in refusal(PAIR, caller)
    assert not refusal(PAIR, edited(caller, "a: 2 x 1 fp2", "a: 2 x 1 limb"))


@pytest.mark.parametrize("name", ["fp12_mul", "fp_add", "product_1"])
def test_a_lemma_cannot_give_a_known_name_another_meaning(name):
    assert refusal(COPY, name=name)


def test_a_public_kernel_cannot_choose_its_contract():
    lines = [x.strip() for x in edited(COPY, "r = a", "r = a + 1").split("\n") if "lemma" in x]
    assert "is not shown" in refusal(COPY, public=[read_lemma("fused_last", lines, P, 64)])


# Without its limit, each of these takes gigabytes or minutes.

ZERO = "lemma r: 1 x 1 fp\nlemma a: 1 x 1 fp, from 0 below 2\nlemma r = 0\n"


def test_wrapped_hints_cannot_square_a_number_without_end():
    hints = "let s = 0 mod 2^1; s = 2^9000\n" + "let s = 0 mod 2^1; s = s*s\n" * 40
    assert "too large" in refusal(ZERO + hints)


def test_calls_cannot_square_a_number_without_end():
    calls = "movq %rbx, %rdi\nmovq %rbx, %rsi\ncall fused_0\n" * 40
    assert not refusal(
        edited(SQUARE, "2^9000 below 2^9000", "1 below 2"),
        f"{edited(ZERO, 'r = 0', 'r = a')}movq %rdi, %rbx\ncall fused_0\n{calls}ret",
    )


@pytest.mark.parametrize(("limbs", "weight", "count"), [(12, "1", 90), (250, "2^19999", 2)])
def test_many_or_long_products_in_one_hint_are_refused(limbs, weight, count):
    wide = edited(ZERO, "1 fp, from 0 below 2", f"{limbs} limb, from 0 below 2^{64 * limbs}")
    words = "+".join(f"{weight}*a[{i}]" for i in range(limbs))
    names = "".join(f"let x{i} = {words}\n" for i in range(count))
    products = "+".join(f"x{i}*x{j}" for i in range(count) for j in range(i))
    assert "too large" in refusal(f"{wide}{names}let z = 0; z = {products}", p=2**4423 - 1)


def test_a_block_is_no_larger_than_its_field_can_use():
    assert "more limbs" in refusal("let z = a[0]; z = a*b", name="product_600")
    assert "more limbs" in refusal(edited(COPY, "1 x 1 fp", "1 x 600 fp"))


@pytest.mark.parametrize(
    "line",
    [
        f"lemma b: 1 x 1 fp, from {'0 below ' * 100_000},",
        f"lemma r = {'+'.join(['*'.join(['2^99999'] * 9)] * 20_000)}",
        f"let z = {'+'.join(['*'.join(['2^99999'] * 9)] * 20_000)}",
        f"let z = {'+'.join(['2^19999'] * 100_000)}",
    ],
    ids=["ranges", "lemma", "hint", "terms"],
)
def test_a_long_comment_is_refused_at_once(line):
    assert "cannot be read" in refusal(ZERO + line)
