"""Which public kernels one source file holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from limbsmith.ir.contract import Contract
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.ir.tower_contracts import tower_contract
from limbsmith.maths.field import Field
from limbsmith.maths.pairing_curve import PairingCurve


@dataclass(frozen=True)
class KernelFile:
    stem: str  # of its name
    field: Field
    contracts: Mapping[str, Contract]


def field_file(field: Field) -> KernelFile:
    return KernelFile(field.stem, field, field_contracts(field))


def fused_file(names: Iterable[str], curve: PairingCurve, field: Field) -> KernelFile:
    return KernelFile("fused", field, {x: tower_contract(x, curve, field) for x in names})
