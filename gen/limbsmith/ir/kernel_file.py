"""Which public kernels one source file holds."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from limbsmith.ir.contract import Contract
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.ir.fused_contracts import Structure, fused_contract
from limbsmith.maths.field import Field

UNIT_PRODUCTS, UNIT_SUMS = ("fp_mul", "fp_sqr", "fp_reduce"), ("fp_add", "fp_sub", "fp_neg")
# From here a program for a sum takes only about twice the core's time, in a sixth of the bytes.
_LEAST_LIMBS_FOR_UNIT_SUMS = 8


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


def split_for_unit(
    file: KernelFile, fused: Collection[str], small: bool
) -> tuple[KernelFile, KernelFile]:
    """Return the core's part of a field's file, and the drop-in unit's.

    A fused tower has few single sums left, so `small` may give the unit those too.
    """
    fused = fused if file.stem == "fp" else ()
    sums = small and "fp6_mul" in fused and file.field.limbs >= _LEAST_LIMBS_FOR_UNIT_SUMS
    contracts = {x: file.contracts[x] for x in UNIT_PRODUCTS + UNIT_SUMS * sums}
    driven = KernelFile(f"{file.stem}_unit", file.field, contracts, True, bool(fused))
    return file.without(list(map(file.field.own, contracts))), driven


def fused_file(
    names: Iterable[str], structure: Structure, field: Field, driven: bool = False
) -> KernelFile:
    contracts = {x: fused_contract(x, structure, field) for x in names}
    return KernelFile("fused", field, contracts, driven)
