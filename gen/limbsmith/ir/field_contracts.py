"""The contract of every public kernel, from the field alone. All speak of stored limbs."""

from dataclasses import replace

from limbsmith.ir.contract import Contract, Output, Parameter, Range, SumOfProducts, Verdict
from limbsmith.ir.equations import DIFFERENCE, NEGATIVE, OPERAND, PRODUCT, SUM
from limbsmith.ir.gf_contracts import gf_contracts
from limbsmith.maths.field import Field
from limbsmith.maths.gf.layout import GaloisField

_SQUARE: SumOfProducts = ((1, ("a", "a")),)
_CHOICE: SumOfProducts = (*OPERAND, (1, ("c", "b")), (-1, ("c", "a")))
_OTHER_CHOICE: SumOfProducts = ((1, ("b",)), (1, ("c", "a")), (-1, ("c", "b")))


def field_contracts(field: Field) -> dict[str, Contract]:
    """Return the contracts by name. Without headroom, each lazy kernel is its reducing twin."""
    if isinstance(field, GaloisField):
        return gf_contracts(field)
    p, n, bits = field.p, field.limbs, field.limbs * field.word_bits
    reduced, any_limbs = Range(p, "p"), Range(field.radix, f"2^{bits}")
    loose = Range(2 * p, "2p") if field.lazy else reduced
    wide, any_wide = Range(p * field.radix, f"p * 2^{bits}"), Range(1 << 2 * bits, f"2^{2 * bits}")
    over_factor = f" / 2^{bits}" if field.montgomery else ""

    def parameter(name: str, values: Range, read: bool) -> Parameter:
        double = values.below > field.radix
        return Parameter(
            name, "fp_wide" if double else "fp", 2 * n if double else n, values if read else None
        )

    def inputs(value: SumOfProducts, values: Range) -> tuple[Parameter, ...]:
        names = sorted({name for _, factors in value for name in factors})
        return tuple(
            Parameter(x, "bool", 0, Range(2, "2")) if x == "c" else parameter(x, values, True)
            for x in names
        )

    def kernel(
        name: str,
        text: str,
        value: SumOfProducts,
        given: Range,
        result: Range,
        modulus: int = p,
        scale: int = 1,
    ) -> Contract:
        parameters = (parameter("r", result, False), *inputs(value, given))
        summary = f"r = {text}{' mod p' if modulus == p else ''}"
        return Contract(name, summary, parameters, (Output("r", result, value, scale, modulus),))

    def test(name: str, text: str, verdict: Verdict) -> Contract:
        return Contract(name, f"whether {text}", inputs(verdict.value, any_limbs), (), verdict)

    contracts = [
        kernel("fp_mul", f"a * b{over_factor}", PRODUCT, loose, reduced, scale=field.factor),
        kernel("fp_sqr", f"a^2{over_factor}", _SQUARE, loose, reduced, scale=field.factor),
        kernel("fp_mul_wide", "a * b", PRODUCT, loose, wide, modulus=0),
        kernel("fp_sqr_wide", "a^2", _SQUARE, loose, wide, modulus=0),
        kernel("fp_reduce", f"a{over_factor}", OPERAND, wide, reduced, scale=field.factor),
    ]
    for prefix, values in (("fp", reduced), ("fp_wide", wide)):
        contracts += [
            kernel(f"{prefix}_add", "a + b", SUM, values, values),
            kernel(f"{prefix}_sub", "a - b", DIFFERENCE, values, values),
            kernel(f"{prefix}_neg", "-a", NEGATIVE, values, values),
            kernel(f"{prefix}_half", "a / 2", OPERAND, values, values, scale=2),
        ]
    wraps, wrap = f" mod {any_wide.text}", any_wide.below
    lazy = [
        kernel("fp_add_lazy", "a + b", SUM, reduced, loose, modulus=0),
        kernel("fp_sub_lazy", "a - b + p", (*DIFFERENCE, (p, ())), reduced, loose, modulus=0),
        kernel("fp_neg_lazy", "p - a", (*NEGATIVE, (p, ())), reduced, loose, modulus=0),
        kernel("fp_half_lazy", "a / 2", OPERAND, loose, loose, scale=2),
        kernel("fp_wide_add_lazy", f"a + b{wraps}", SUM, any_wide, any_wide, wrap),
        kernel("fp_wide_sub_lazy", f"a - b{wraps}", DIFFERENCE, any_wide, any_wide, wrap),
    ]
    by_name = {contract.name: contract for contract in contracts}
    for contract in lazy:
        twin = by_name[contract.name.removesuffix("_lazy")]
        contracts.append(contract if field.lazy else replace(twin, name=contract.name))
    swapped = (Output("a", any_limbs, _CHOICE), Output("b", any_limbs, _OTHER_CHOICE))
    contracts += [
        test("fp_equal", "a = b", Verdict(DIFFERENCE, "zero")),
        test("fp_is_zero", "a = 0", Verdict(OPERAND, "zero")),
        test("fp_less", "a < b, as stored", Verdict(DIFFERENCE, "negative")),
        kernel("fp_copy", "a", OPERAND, any_limbs, any_limbs, modulus=0),
        kernel("fp_select", "c ? b : a", _CHOICE, any_limbs, any_limbs, modulus=0),
        Contract("fp_swap", "exchange a and b if c", inputs(_CHOICE, any_limbs), swapped),
    ]
    return {contract.name: contract for contract in contracts}
