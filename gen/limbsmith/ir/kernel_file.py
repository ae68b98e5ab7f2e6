"""Which public kernels one source file holds."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from limbsmith.ir.contract import Contract
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.ir.fused_contracts import Structure, fused_contract
from limbsmith.maths.field import Field


@dataclass(frozen=True)
class KernelFile:
    stem: str  # of its name
    field: Field
    contracts: Mapping[str, Contract]

    def without(self, names: Collection[str]) -> "KernelFile":
        kept = {x: y for x, y in self.contracts.items() if self.field.own(x) not in names}
        return KernelFile(self.stem, self.field, kept)


def field_file(field: Field) -> KernelFile:
    return KernelFile(field.stem, field, field_contracts(field))


def fused_file(names: Iterable[str], structure: Structure, field: Field) -> KernelFile:
    return KernelFile("fused", field, {x: fused_contract(x, structure, field) for x in names})
