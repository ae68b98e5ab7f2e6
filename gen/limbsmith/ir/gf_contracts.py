"""The contracts of the kernels of GF(2^m) and GF(3^m). Each holds in every lane.

A range bounds each plane of a polynomial, so it bounds the degree.
"""

import re
from dataclasses import dataclass, replace

from limbsmith.ir.contract import Contract, Output, Parameter, Range, SumOfProducts
from limbsmith.ir.equations import DIFFERENCE, NEGATIVE, OPERAND, PRODUCT, SUM
from limbsmith.maths.gf.layout import GaloisField


@dataclass(frozen=True)
class PolynomialOutput(Output):
    """On return, name^power = value in GF(p)[x]: modulo f if `reduced`, and otherwise exactly."""

    power: int = 1
    reduced: bool = False


class _Degrees(Range):
    def said_of(self, name: str) -> str:
        return f"deg {name} < {self.below.bit_length() - 1}"


def _coefficients(count: int) -> Range:
    return _Degrees(1 << count, f"x^{count}")


def gf_contracts(field: GaloisField) -> dict[str, Contract]:
    """Return the contracts by name. As in every field, `own` gives the names their stem."""
    p, ranges = field.p, {"fp": _coefficients(field.m), "fp_wide": _coefficients(2 * field.m - 1)}

    def kernel(
        name: str, text: str, value: SumOfProducts, given: str, result: str, power: int = 1
    ) -> Contract:
        def parameter(name: str, type: str) -> Parameter:
            limbs = field.limbs * (1 if type == "fp" else 2)
            return Parameter(name, type, limbs, None if name == "r" else ranges[type])

        names = sorted({name for _, factors in value for name in factors})
        linear = given == result and power == 1 and len(value[0][1]) == 1
        reduced = result == "fp" and not linear
        return Contract(
            name,
            f"r = {text}{' mod f' * reduced}",
            (parameter("r", result), *(parameter(x, given) for x in names)),
            (PolynomialOutput("r", ranges[result], value, power=power, reduced=reduced),),
        )

    frobenius, root = ("fp_sqr", "fp_sqrt") if p == 2 else ("fp_cube", "fp_cbrt")
    contracts = [
        kernel("fp_mul", "a * b", PRODUCT, "fp", "fp"),
        kernel("fp_mul_wide", "a * b", PRODUCT, "fp", "fp_wide"),
        kernel("fp_reduce", "a", OPERAND, "fp_wide", "fp"),
        kernel(frobenius, f"a^{p}", ((1, ("a",) * p),), "fp", "fp"),
        kernel(root, f"a^(1/{p})", OPERAND, "fp", "fp", power=p),
        kernel("fp_neg", "-a", NEGATIVE, "fp", "fp"),
        kernel("fp_copy", "a", OPERAND, "fp", "fp"),
    ]
    for type in ranges:
        contracts += [
            kernel(f"{type}_add", "a + b", SUM, type, type),
            kernel(f"{type}_sub", "a - b", DIFFERENCE, type, type),
        ]
    return {contract.name: contract for contract in contracts}


def gf_product_contract(field: GaloisField, limbs: int) -> Contract:
    """Each plane of a factor takes `limbs` limbs, of which every bit may be used."""
    count = limbs * field.word_bits // field.lanes
    factors = (Parameter(x, "limb", field.planes * limbs, _coefficients(count)) for x in "ab")
    return Contract(
        f"product_{limbs}",
        "r = a * b",
        (Parameter("r", "limb", 2 * field.planes * limbs, None), *factors),
        (PolynomialOutput("r", _coefficients(2 * count - 1), PRODUCT),),
    )


def private_twin(contract: Contract) -> Contract:
    """A public kernel cannot be called from its file, so kernels share such a routine."""
    return replace(contract, name=f"shared_{contract.name.removeprefix('fp_')}")


def gf_block_contract(field: GaloisField, name: str) -> Contract | None:
    """Return the contract of the private routine with this name, if it has one."""
    if match := re.fullmatch(r"product_([1-9][0-9]{0,3})", name):
        return gf_product_contract(field, int(match[1]))
    twins = map(private_twin, gf_contracts(field).values())
    return next((x for x in twins if x.name == name), None)
