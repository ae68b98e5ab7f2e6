"""The stored forms and the kernels of a generated folder, as `diff` describes any subject."""

from dataclasses import replace

from limbsmith.diff.galois.encoding import NONZERO_AND_SIGN, GfEncoding, Shape, gf_encoding
from limbsmith.diff.galois.function import GfFunction
from limbsmith.diff.subject import Aliasing, Operand
from limbsmith.ir.contract import Contract
from limbsmith.maths.gf.layout import GaloisField

_OPS = {"copy": "convert", "wide_add": "add_wide", "wide_sub": "sub_wide"}


def stored_form(field: GaloisField, *, wide: bool = False) -> GfEncoding:
    lane_limbs = field.lane_bits // field.word_bits
    shape = Shape(
        field.p,
        2 * field.m - 1 if wide else field.m,
        field.word_bits // 8,
        (1 + wide) * field.words * lane_limbs,
        lanes=field.lanes,
        lane_limbs=lane_limbs if field.lanes > 1 else 1,
    )
    return gf_encoding(replace(shape, digits=NONZERO_AND_SIGN) if field.p == 3 else shape)


def gf_kernel(
    symbol: str, contract: Contract, field: GaloisField, aliasings: tuple[Aliasing, ...]
) -> GfFunction:
    name = contract.name.removeprefix("fp_")
    result, *inputs = (stored_form(field, wide=x.limbs > field.limbs) for x in contract.parameters)
    return GfFunction(
        symbol,
        _OPS.get(name, name),
        field.p,
        tuple(inputs),
        result,
        tuple(Operand(x.name) for x in contract.parameters),
        aliasings=aliasings,
        terms=field.terms,
    )
