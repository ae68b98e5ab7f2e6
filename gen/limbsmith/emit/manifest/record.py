"""What a folder holds, and how to make it again."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from limbsmith.build import Options
from limbsmith.emit.tailoring import UNTAILORED, Tailoring
from limbsmith.ir.fused_contracts import Structure
from limbsmith.ir.kernel_file import KernelFile, field_file, fused_file, split_for_unit
from limbsmith.kernels.gf.choice import GfChoice
from limbsmith.maths.field import Field
from limbsmith.maths.gf.derive import eta_curve
from limbsmith.maths.gf.eta_curve import EtaCurve
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.maths.isogeny.derive import isogeny_parameters
from limbsmith.maths.isogeny.parameters import IsogenyParameters
from limbsmith.maths.ordinary.curve import OrdinaryCurve, WeierstrassCurve
from limbsmith.maths.ordinary.derive import ordinary_curve
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.spec.curve import Curve
from limbsmith.spec.families import ETA_FAMILIES, ISOGENY_FAMILIES, ORDINARY_FAMILIES
from limbsmith.spec.target import Target
from limbsmith.version import VERSION

_COMB_CAUTION = (
    "The comb is not constant time: it indexes a table by its operand, and so does everything "
    "here that multiplies."
)


@dataclass(frozen=True)
class KernelEntry:
    name: str  # without the folder's prefix
    algorithm: str
    cost: float  # modelled, in the unit of the target's timing table
    code_bytes: int | None  # None in portable C, where the compiler decides
    stack_bytes: int | None
    proved: bool  # when it was generated; `prove` does not rely on this


@dataclass(frozen=True)
class Manifest:
    name: str
    target: Target
    options: Options
    curve: Curve
    field: Field
    method: str  # of reduction, as chosen
    command: str  # makes the folder again when it is run inside it
    sources: tuple[str, ...]  # the files to compile
    files: Mapping[str, str]  # the SHA-256 of every file but the manifest
    kernels: tuple[KernelEntry, ...]
    version: str = VERSION
    scalar_field: Field | None = None  # None: the folder holds one field, and no curve
    scalar_method: str | None = None
    fused: tuple[str, ...] = ()  # the kernels that stand in for functions in C
    has_isogenies: bool = False
    has_key_agreement: bool = False
    tailoring: Tailoring = UNTAILORED
    # The functions and kernels that --only took out. `kernels` still prices those among them.
    left_out: tuple[str, ...] = ()
    gf: GfChoice | None = None  # None: the field is prime. Otherwise it is a GaloisField
    lanes_field: GaloisField | None = None  # in the vertical form
    has_eta: bool = False

    @property
    def profile(self) -> str:
        return self.options.profile

    @property
    def proved(self) -> bool:
        return all(kernel.proved for kernel in self.kernels)

    @property
    def met_the_prover(self) -> bool:
        """With the drop-in unit that proves only the programs of some kernels, not their driver."""
        return any(kernel.proved for kernel in self.kernels)

    @property
    def fields(self) -> tuple[Field, ...]:
        return tuple(x for x in (self.field, self.scalar_field, self.lanes_field) if x)

    @property
    def constant_time(self) -> bool:
        """Whether the kernels are."""
        return not self.gf or self.gf.constant_time

    @property
    def lacks_its_eta(self) -> bool:
        return self.curve.family in ETA_FAMILIES and not self.has_eta

    @property
    def security(self) -> str:
        return "" if self.lacks_its_eta else self.curve.security

    @property
    def caution(self) -> str:
        """What every user of the folder should know. A broken pairing leaves its field sound."""
        text = self.curve.caution
        if self.lacks_its_eta:
            text = text.removeprefix(ETA_FAMILIES[self.curve.family].caution)
        return f"{text} {_COMB_CAUTION * (not self.constant_time)}".strip()

    @property
    def kernel_files(self) -> list[KernelFile]:
        files, unit = list(map(field_file, self.fields)), self.target.has_unit
        if unit:
            small = self.profile == "small"
            files = [y for x in files for y in split_for_unit(x, self.fused, small)]
        # `prove` may have been given another prime, which has no such curve.
        if self.fused and self.structure and self.structure.p == self.field.p:
            files.append(fused_file(self.fused, self.structure, self.field, unit))
        return [x for file in files if (x := file.without(self.left_out)).contracts]

    @cached_property
    def pairing(self) -> PairingCurve | None:
        return pairing_curve(self.curve) if self.scalar_field and self.curve.u else None

    @cached_property
    def ordinary(self) -> OrdinaryCurve | None:
        return ordinary_curve(self.curve) if self.has_key_agreement else None

    @cached_property
    def isogeny(self) -> IsogenyParameters | None:
        return isogeny_parameters(self.curve) if self.has_isogenies else None

    @cached_property
    def eta(self) -> EtaCurve | None:
        return eta_curve(self.curve) if self.has_eta else None

    @property
    def structure(self) -> Structure | None:
        """What the folder builds over a prime field."""
        return self.pairing or self.isogeny or self.ordinary


def structure_of(curve: Curve) -> Structure | None:
    """Return what a whole folder builds over the curve's field, if that is prime."""
    if curve.m:
        return None
    if curve.family in ISOGENY_FAMILIES:
        return isogeny_parameters(curve)
    if curve.family in ORDINARY_FAMILIES:
        return ordinary_curve(curve)
    return pairing_curve(curve) if curve.r else None


def has_scalar_field(structure: Structure | None) -> bool:
    return isinstance(structure, PairingCurve | WeierstrassCurve)
