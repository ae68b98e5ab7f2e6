"""Contracts of the private routines that large or small kernels call. A name says everything."""

import re
from dataclasses import replace

from limbsmith.ir.contract import Contract, Output, Parameter, Range
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.maths.field import Field


def _any(limbs: int, field: Field) -> Range:
    return Range(1 << limbs * field.word_bits, f"2^{limbs * field.word_bits}")


def _input(name: str, limbs: int, field: Field) -> Parameter:
    return Parameter(name, "limb", limbs, _any(limbs, field))


def product_contract(field: Field, limbs: int, square: bool) -> Contract:
    names = ("a", "a") if square else ("a", "b")
    inputs = (_input(name, limbs, field) for name in dict.fromkeys(names))
    return Contract(
        f"{'square' if square else 'product'}_{limbs}",
        "r = a^2" if square else "r = a * b",
        (Parameter("r", "limb", 2 * limbs, None), *inputs),
        (Output("r", _any(2 * limbs, field), ((1, names),)),),
    )


def strip_contract(field: Field, limbs: int, width: int) -> Contract:
    total = Parameter("r", "limb", limbs + width, _any(limbs, field), unread=width)
    return Contract(
        f"strip_{limbs}_{width}",
        "r += a * b",
        (total, _input("a", limbs, field), _input("b", width, field)),
        (Output("r", _any(limbs + width, field), ((1, ("r",)), (1, ("a", "b")))),),
    )


def clear_contract(field: Field, width: int) -> Contract:
    n, bits = field.limbs, width * field.word_bits
    return Contract(
        f"clear_{width}",
        f"r = (a + m * p) / 2^{bits}, for some m < 2^{bits}",
        (Parameter("r", "fp", n, None), Parameter("a", "fp", n, _any(n, field))),
        (Output("r", _any(n, field), ((1, ("a",)),), 1 << bits, field.p, 1 << bits),),
    )


def method_contract(field: Field, operation: str, method: str) -> Contract:
    """Return that of fp_reduce or fp_mul, for a private routine that does the same."""
    return replace(field_contracts(field)[f"fp_{operation}"], name=f"{operation}_by_{method}")


def block_contract(field: Field, name: str) -> Contract | None:
    """Return the contract of the private routine with this name, if there can be one."""
    kind, *rest = name.split("_")
    if match := re.fullmatch(r"(reduce|mul)_by_([a-z]+)", name):
        return method_contract(field, match[1], match[2])
    if not all(re.fullmatch(r"[1-9][0-9]{0,2}", size) for size in rest):
        return None
    match kind, [int(size) for size in rest]:
        case "product" | "square", [limbs]:
            return product_contract(field, limbs, kind == "square")
        case "strip", [limbs, width]:
            return strip_contract(field, limbs, width)
        case "clear", [width]:
            return clear_contract(field, width)
    return None
