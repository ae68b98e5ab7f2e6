"""Montgomery reduction (1985): in straight lines, by signed terms of a shaped p, or by calls."""

from dataclasses import dataclass
from typing import Literal

from limbsmith.ir.block_contracts import clear_contract
from limbsmith.ir.contract import Contract
from limbsmith.ir.program import Number, Pointer
from limbsmith.isa.base import Isa
from limbsmith.kernels.family import ROWS, Family, Tiling, strips
from limbsmith.kernels.halfword import Halfword
from limbsmith.kernels.multiples import Multiplier, add_multiples
from limbsmith.kernels.multiply_add import MultiplyAdd
from limbsmith.kernels.products import SHARED, block_tilings, block_widths, multiply
from limbsmith.kernels.reduction import Method
from limbsmith.kernels.workshop import Workshop
from limbsmith.maths.field import Field, digits
from limbsmith.maths.sparse import signed_terms

_MOST_TERMS = 8  # of a prime whose multiples are worth adding up instead of multiplying


@dataclass(frozen=True)
class MontgomeryPlan:
    style: Literal["tiles", "columns", "terms", "called strips", "shared products"]
    tiling: Tiling = ROWS

    def __str__(self) -> str:
        return (
            "Montgomery by "
            + {
                "tiles": str(self.tiling),
                "columns": "halfword columns",
                "terms": "the signed terms of p",
                "called strips": f"called {self.tiling}",
                "shared products": "two shared products",
            }[self.style]
        )

    def products(self, shop: Workshop) -> float:
        return shop.field.limbs**2

    def reduce(self, k: Family[Isa], t: Number, shop: Workshop, scratch: Pointer) -> Number:
        field, n = shop.field, shop.field.limbs
        if self.style in ("tiles", "columns"):
            return k.montgomery(t, n, field, self.tiling)
        bound = k.montgomery_bound(t.max, n, field)
        if self.style == "shared products":
            return _by_products(k, t, bound, shop)
        low, high = k.split(t, n)
        if self.style == "terms":
            low = _by_terms(k, low, shop)
        else:
            source = k.in_memory(low, n)
            for start in range(0, n, self.tiling.width):
                width = min(self.tiling.width, n - start)
                most = k.montgomery_bound(low.max, width, field) >> k.word_bits * width
                low, source = k.call(_shared_clear(shop, width), most, scratch, source), scratch
        k.note("Add the high half.")
        return k.claim(
            k.add(low, high, bound // field.radix), k.formula(low) + k.formula(high), "t"
        )


def _by_products(k: Family[Isa], t: Number, bound: int, shop: Workshop) -> Number:
    field, n = shop.field, shop.field.limbs
    k.note("m = t * -1/p modulo R.")
    factor = k.literal(-pow(field.p, -1, field.radix) % field.radix)
    low = k.split(t, n, defines_low=True)[0]
    m = k.split(multiply(k, low, factor, SHARED, shop), n, defines_low=True)[0]
    k.note("The low half of t + m * p is zero.")
    multiple = multiply(k, m, k.literal(field.p), SHARED, shop)
    total = k.claim(k.add(t, multiple, bound), k.formula(t) + k.formula(multiple), "t")
    high = k.number(total.words[n:], bound // field.radix)
    return k.claim(high, k.formula(total), "t", field.radix)


def _free_words(field: Field) -> tuple[int, int]:
    """Return (z, e) with the most words z for which p = e modulo W^z and e = ±1."""
    zeros = (((x & -x).bit_length() - 1, field.p - x) for x in (field.p + 1, field.p - 1))
    bits, residue = max(zeros)
    return bits // field.word_bits, residue


def _by_terms(k: Family[Isa], t: Number, shop: Workshop) -> Number:
    """Where p = ±1 modulo several words, their quotients need no product and clear at once."""
    field, summed = shop.field, Multiplier("shifts and sums")
    free, residue = _free_words(field)
    for strip in strips(field.limbs, free):
        k.note(f"Add the multiple of p that clears {len(strip)} more of the words.")
        size, whole = 1 << k.word_bits * len(strip), k.formula(t)
        m, above = k.number(t.words[: len(strip)]), k.number(t.words[len(strip) :])
        addends, factor = [above], (field.p - residue) // size
        if not free:
            m, addends, factor = k.number([k.quotient(x, field) for x in m.words]), [t], field.p
        elif residue == 1:  # m is minus the low words, and their sum is W^z unless both are zero
            m, borrow = k.subtract(k.literal(0), k.number(k.padded(m, len(strip))))
            addends.append(k.number([k.bit_and(k.mask(borrow), k.constant(1))]))
        bound = t.max + m.max * field.p
        value = whole + k.formula(m, "m") * field.p
        total = add_multiples(
            k, addends, [(m, factor)], bound // size if free else bound, summed, shop
        )[0]
        t = k.claim(k.number(total.words[0 if free else 1 :], bound // size), value, "t", size)
    return t


def _shared_clear(shop: Workshop, width: int) -> Contract:
    def write(k: Family[Isa], tiling: Tiling) -> None:
        k.output("r", k.montgomery(k.operand("a"), width, shop.field, tiling))

    contract = clear_contract(shop.field, width)
    shop.compete(contract, block_tilings(width), write, public=False)
    return contract


def _straight_plans(shop: Workshop) -> list[MontgomeryPlan]:
    field, widths = shop.field, shop.widths(shop.field.limbs)
    style: Literal["tiles", "columns"] = "columns" if shop.family is Halfword else "tiles"
    plans = [MontgomeryPlan(style, tiling) for tiling in shop.tilings(field.limbs)]
    zeros = digits(field.p, field.word_bits, field.limbs).count(0)
    if issubclass(shop.family, MultiplyAdd) and 0 < zeros < field.limbs / 3:
        plans += [MontgomeryPlan(style, Tiling(width, dense=True)) for width in widths[-2:]]
    if len(signed_terms(field.p, field.word_bits)) <= _MOST_TERMS:
        plans.append(MontgomeryPlan("terms"))
    return plans


def _called_plans(shop: Workshop) -> list[MontgomeryPlan]:
    widths = block_widths(shop, shop.field.limbs)
    plans = [MontgomeryPlan("called strips", Tiling(width)) for width in widths]
    return [*plans, MontgomeryPlan("shared products")]


MONTGOMERY = Method("montgomery", True, lambda _: "", _straight_plans, _called_plans)
