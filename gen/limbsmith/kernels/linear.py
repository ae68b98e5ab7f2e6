"""Kernels without a product: sums, differences, halves, comparisons and selections."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from limbsmith.ir.contract import Contract
from limbsmith.ir.program import Number
from limbsmith.isa.base import Isa
from limbsmith.kernels.correction import Correction, add_if_borrowed, fully_reduced
from limbsmith.kernels.family import Family
from limbsmith.kernels.workshop import Workshop
from limbsmith.maths.field import Field

K = Family[Isa]


def _uncorrected_limbs(k: K, field: Field) -> int:
    """A double-width value is kept below p * radix, so only its upper half is ever corrected."""
    return k.contract.parameters[0].limbs - field.limbs


def add(k: K, field: Field, how: Correction) -> None:
    a, b, skipped = k.operand("a"), k.operand("b"), _uncorrected_limbs(k, field)
    lower, upper = k.split(k.claim(k.add(a, b), k.formula(a) + k.formula(b), "t"), skipped)
    k.store(k.pointer("r"), k.padded(lower, skipped))
    output = k.pointer("r").plus(skipped)
    upper = fully_reduced(k, upper, field.p, how, output)
    k.store(output, k.padded(upper, field.limbs))
    if skipped:
        whole = k.joined(lower, upper, skipped)
        k.claim(whole, k.formula(whole), "r")


def _difference(k: K, x: Number, y: Number, field: Field, how: Correction) -> None:
    difference, skipped = k.difference(x, y), _uncorrected_limbs(k, field)
    lower, output = k.padded(difference.wrapped, skipped), k.pointer("r").plus(skipped)
    k.store(k.pointer("r"), lower)
    upper = how.stage(k, k.number(difference.wrapped.words[skipped:]), output, field.limbs)
    k.note("Add p if that went below zero.")
    words = add_if_borrowed(k, upper, difference.borrow, field.p, how)
    k.store(output, words)
    modulus = field.p << k.word_bits * skipped
    k.claim(k.number((*lower, *words)), difference.modulo(modulus), "r")


def subtract(k: K, field: Field, how: Correction) -> None:
    _difference(k, k.operand("a"), k.operand("b"), field, how)


def negate(k: K, field: Field, how: Correction) -> None:
    _difference(k, k.literal(0), k.operand("a"), field, how)


def made_even(k: K, a: Number, p: int) -> Number:
    k.note("Make it even by adding p if need be.")
    length = k.length(a.max + p)
    odd = k.is_odd(a.words[0])
    value = k.formula(a) + k.borrowed(odd) * p
    addend = k.masked(k.padded(k.literal(p), length), k.mask(odd))
    return k.claim(k.number(k.add_chain(k.padded(a, length), addend)[0], a.max + p), value, "t")


def halve(k: K, field: Field, how: Correction) -> None:
    even = made_even(k, k.operand("a"), field.p)
    even = how.stage(k, even, k.pointer("r"), k.contract.parameters[0].limbs)
    k.output("r", k.claim(k.moved_down(even, 1), k.formula(even), "r", 2))


def add_lazy(k: K, field: Field, how: Correction) -> None:
    k.output("r", k.add(k.operand("a"), k.operand("b")))


def subtract_lazy(k: K, field: Field, how: Correction) -> None:
    n = field.limbs
    difference = how.stage(k, k.subtract(k.operand("a"), k.operand("b"))[0], k.pointer("r"), n)
    k.store(k.pointer("r"), k.add_chain(k.padded(difference, n), k.literal(field.p).words)[0])


def subtract_wrapping(k: K, field: Field, how: Correction) -> None:
    k.output("r", k.subtract(k.operand("a"), k.operand("b"))[0])


def negate_lazy(k: K, field: Field, how: Correction) -> None:
    k.output("r", k.subtract(k.literal(field.p), k.operand("a"))[0])


def equal(k: K, field: Field, how: Correction) -> None:
    a, b = k.operand("a"), k.operand("b")
    k.note("They are equal if neither is below the other.")
    below, above = k.mask(k.difference(a, b).borrow), k.mask(k.difference(b, a).borrow)
    k.result(k.add_words(k.bit_xor(below, above), k.constant(1))[0])


def is_zero(k: K, field: Field, how: Correction) -> None:
    nonzero = k.mask(k.difference(k.literal(0), k.operand("a")).borrow)
    k.result(k.add_words(nonzero, k.constant(1))[0])


def less(k: K, field: Field, how: Correction) -> None:
    k.result(k.bit_and(k.mask(k.difference(k.operand("a"), k.operand("b")).borrow), k.constant(1)))


def copy(k: K, field: Field, how: Correction) -> None:
    k.store(k.pointer("r"), k.batched(k.operand("a").words))


def select(k: K, field: Field, how: Correction) -> None:
    pairs = list(zip(k.operand("a").words, k.operand("b").words, strict=True))
    k.store(k.pointer("r"), k.select(k.is_odd(k.argument("c")), pairs))


def swap(k: K, field: Field, how: Correction) -> None:
    a, b = k.operand("a").words, k.operand("b").words
    pairs = [pair for x, y in zip(a, b, strict=True) for pair in ((x, y), (y, x))]
    words = k.select(k.is_odd(k.argument("c")), pairs)
    for i in range(len(a)):
        k.store(k.pointer("a").plus(i), [words[2 * i]])
        k.store(k.pointer("b").plus(i), [words[2 * i + 1]])


Writer = Callable[[K, Field, Correction], None]

WRITERS: dict[str, Writer] = {
    "fp_add": add,
    "fp_sub": subtract,
    "fp_neg": negate,
    "fp_half": halve,
    "fp_wide_add": add,
    "fp_wide_sub": subtract,
    "fp_wide_neg": negate,
    "fp_wide_half": halve,
    "fp_add_lazy": add_lazy,
    "fp_sub_lazy": subtract_lazy,
    "fp_neg_lazy": negate_lazy,
    "fp_half_lazy": halve,
    "fp_wide_add_lazy": add_lazy,
    "fp_wide_sub_lazy": subtract_wrapping,
    "fp_equal": equal,
    "fp_is_zero": is_zero,
    "fp_less": less,
    "fp_copy": copy,
    "fp_select": select,
    "fp_swap": swap,
}


@dataclass(frozen=True)
class LinearPlan:
    correction: Correction
    batch: int


def compete(
    shop: Workshop, contract: Contract, writer: Writer, known: LinearPlan | None
) -> LinearPlan:
    """Find the best correction, then the best batch; or repeat a plan `known` to be best."""

    def write(k: K, plan: LinearPlan) -> None:
        k.batch = plan.batch
        writer(k, shop.field, plan.correction)

    def best(plans: list[LinearPlan]) -> LinearPlan | None:
        return shop.compete(contract, [(_describe(writer, plan), plan) for plan in plans], write)

    if known:
        return best([known]) or known
    first, *others = shop.batches if writer not in (select, swap) else [0]
    plans = [LinearPlan(how, first) for how in shop.corrections if _allows(writer, how)]
    winner = best(plans) or plans[0]
    return best([winner, *(replace(winner, batch=batch) for batch in others)]) or winner


def _allows(writer: Writer, how: Correction) -> bool:
    return writer not in (subtract, negate) or how.style.endswith("back")


def _describe(writer: Writer, plan: LinearPlan) -> str:
    """Plans that make no difference to a writer read the same, and so are tried once."""
    if writer in (add, subtract, negate):
        text = f"{'add' if writer is add else 'subtract'}, then {plan.correction}"
    elif writer in (halve, subtract_lazy):
        text = "two passes" + ", through the output" * plan.correction.staged
    else:
        text = "word by word"
    return f"{text}, loading {plan.batch} at a time" if plan.batch else text
