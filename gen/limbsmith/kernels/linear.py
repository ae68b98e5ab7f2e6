"""Kernels without a product: sums, differences, halves, comparisons and selections."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from limbsmith.ir.contract import Contract
from limbsmith.ir.program import Number
from limbsmith.isa.base import Isa
from limbsmith.kernels.correction import Correction, add_if_borrowed, subtract_if_above
from limbsmith.kernels.family import Family
from limbsmith.kernels.workshop import Workshop
from limbsmith.maths.field import Field

K = Family[Isa]


def _upper_half(k: K, x: Number, field: Field) -> tuple[Number, int]:
    """Store what lies below the top `field.limbs` of the result; return the rest and its place.

    A double-width value is kept below p * radix, so only its upper half is ever corrected.
    """
    skipped = k.contract.parameters[0].limbs - field.limbs
    k.store(k.pointer("r"), k.padded(x, skipped))
    return k.split(x, skipped)[1], skipped


def add(k: K, field: Field, how: Correction) -> None:
    upper, skipped = _upper_half(k, k.add(k.operand("a"), k.operand("b")), field)
    output = k.pointer("r").plus(skipped)
    k.store(output, k.padded(subtract_if_above(k, upper, field.p, how, output), field.limbs))


def _difference(k: K, x: Number, y: Number, field: Field, how: Correction) -> None:
    difference, borrow = k.subtract(x, y)
    upper, skipped = _upper_half(k, difference, field)
    output = k.pointer("r").plus(skipped)
    upper = how.stage(k, upper, output, field.limbs)
    k.note("Add p if that went below zero.")
    k.store(output, k.padded(add_if_borrowed(k, upper, borrow, field.p, how), field.limbs))


def subtract(k: K, field: Field, how: Correction) -> None:
    _difference(k, k.operand("a"), k.operand("b"), field, how)


def negate(k: K, field: Field, how: Correction) -> None:
    _difference(k, k.literal(0), k.operand("a"), field, how)


def halve(k: K, field: Field, how: Correction) -> None:
    a = k.operand("a")
    k.note("Make a even by adding p if need be.")
    length = k.length(a.max + field.p)
    addend = k.masked(k.padded(k.literal(field.p), length), k.mask(k.is_odd(a.words[0])))
    even = k.number(k.add_chain(k.padded(a, length), addend)[0], a.max + field.p)
    even = how.stage(k, even, k.pointer("r"), k.contract.parameters[0].limbs)
    k.output("r", k.halved(even))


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
    below, above = k.mask(k.subtract(a, b)[1]), k.mask(k.subtract(b, a)[1])
    k.result(k.add_words(k.bit_xor(below, above), k.constant(1))[0])


def is_zero(k: K, field: Field, how: Correction) -> None:
    k.result(k.add_words(k.mask(k.subtract(k.literal(0), k.operand("a"))[1]), k.constant(1))[0])


def less(k: K, field: Field, how: Correction) -> None:
    k.result(k.bit_and(k.mask(k.subtract(k.operand("a"), k.operand("b"))[1]), k.constant(1)))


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
    return best([replace(winner, batch=batch) for batch in others]) or winner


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
