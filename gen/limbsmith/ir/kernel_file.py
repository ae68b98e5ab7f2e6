"""Which public kernels one source file holds."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from limbsmith.ir.contract import Contract
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.ir.fused_contracts import Structure, fused_contract
from limbsmith.maths.field import Field

UNIT_PRODUCTS = ("fp_mul", "fp_sqr", "fp_reduce")


@dataclass(frozen=True)
class KernelFile:
    stem: str  # of its name
    field: Field
    contracts: Mapping[str, Contract]
    driven: bool = False  # its kernels are programs for the driver of the drop-in unit
    serves_fused: bool = False  # it holds that driver, which then needs more steps

    def without(self, names: Collection[str]) -> "KernelFile":
        kept = {x: y for x, y in self.contracts.items() if self.field.own(x) not in names}
        return replace(self, contracts=kept)


def field_file(field: Field) -> KernelFile:
    return KernelFile(field.stem, field, field_contracts(field))


def split_for_unit(file: KernelFile, serves_fused: bool) -> tuple[KernelFile, KernelFile]:
    """Return the core's part of a field's file, and the drop-in unit's."""
    products = {x: file.contracts[x] for x in UNIT_PRODUCTS}
    driven = KernelFile(f"{file.stem}_unit", file.field, products, True, serves_fused)
    return file.without(list(map(file.field.own, products))), driven


def fused_file(
    names: Iterable[str], structure: Structure, field: Field, driven: bool = False
) -> KernelFile:
    contracts = {x: fused_contract(x, structure, field) for x in names}
    return KernelFile("fused", field, contracts, driven)
